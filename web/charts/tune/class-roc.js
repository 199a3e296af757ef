import { namedLegend } from "../../drawing/legend.js";
import { formatScore } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";
import { HeldOutRoc } from "./common/held-out-roc.js";

/** @import { Data } from "./common/held-out-roc.js" */

export default class ClassRoc extends HeldOutRoc {
  static title = "ROC of each class";

  detail(/** @type {Data} */ { byClass }) {
    return `mean AUC ${formatScore(sum(byClass.map(({ area }) => area.meanScore)) / byClass.length)}`;
  }

  legend(/** @type {Data} */ { byClass }) {
    return namedLegend(
      byClass.map(({ label }) => label),
      (at, name) => ({
        label: `${name}: ${formatScore(byClass[at].area.meanScore)}`,
        line: this.theme.classColour(byClass[at].code),
      }),
    );
  }

  curves(/** @type {Data} */ { byClass }) {
    return byClass.map(({ label, code, means }) => ({
      name: `${label} against the rest`,
      heights: means,
      colour: this.theme.classColour(code),
    }));
  }
}
