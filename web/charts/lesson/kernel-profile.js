// A kernel as a measure of likeness: the model's own, among those of other gammas.
import { LinesChart } from "../../drawing/lines-chart.js";

export default class KernelProfile extends LinesChart {
  static title = "The kernel";
}
