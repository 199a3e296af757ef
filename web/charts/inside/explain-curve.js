import { explaining } from "../inside/explaining.js";
import Curve from "./curve.js";

export default explaining(Curve);
