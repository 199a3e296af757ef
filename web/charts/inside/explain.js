import { explaining } from "../inside/explaining.js";
import Boundary from "./boundary.js";

export default explaining(Boundary);
