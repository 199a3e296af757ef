// What a kernel expects before it sees any target: random functions that have it as their covariance.
import { AlongFeatureChart } from "../../drawing/along-feature-chart.js";

export default class Prior extends AlongFeatureChart {
  static title = "Draws from its prior";

  legend() {
    return [];
  }
}
