import { RankingChart } from "../../drawing/ranking-chart.js";

export default class PrecisionRecall extends RankingChart {
  static title = "Precision and recall";

  isRoc = false;
  titles = ["Recall", "Precision"];
  areaName = "average precision";

  chance(/** @type {import("../../drawing/ranking-chart.js").Data} */ { cut, curves, part }) {
    const y = curves.find((curve) => curve.part === part)?.prevalence ?? 0;
    return cut ? [0, 1].map((x) => ({ x, y })) : [];
  }
}
