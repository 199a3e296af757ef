import { RankingChart } from "../../drawing/ranking-chart.js";

export default class Roc extends RankingChart {
  static title = "ROC";

  titles = ["False positive rate", "True positive rate"];
  areaName = "AUC";

  chance() {
    return [0, 1].map((rate) => ({ x: rate, y: rate }));
  }
}
