import Boundary from "../fit/boundary.js";
import { explaining } from "./common/explaining.js";

export default explaining(Boundary);
