import { RankingChart } from "../../drawing/ranking-chart.js";
import { ROC_TITLES } from "../../drawing/unit-square.js";

export default class Roc extends RankingChart {
  static title = "ROC";

  titles = ROC_TITLES;
  areaName = "AUC";
}
