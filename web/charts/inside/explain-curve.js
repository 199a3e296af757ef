import Curve from "../fit/curve.js";
import { explaining } from "./common/explaining.js";

export default explaining(Curve);
