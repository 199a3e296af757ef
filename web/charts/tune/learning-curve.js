// The training and cross-validated scores of the model as it is set, fitted on more and more rows.
import { TraceChart } from "../../drawing/trace-chart.js";
import { withBands } from "./common/bands.js";

export default class LearningCurve extends withBands(TraceChart) {
  static title = "Learning curve";
  static slow = true;

  /** There is no setting to mark or drag. */
  over() {}
}
