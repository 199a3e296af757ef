// A kernel as a measure of likeness: the model's own, among those of other gammas, or a formula along a feature.
import { AlongFeatureChart } from "../../drawing/along-feature-chart.js";

export default class KernelProfile extends AlongFeatureChart {
  static title = "The kernel";
}
