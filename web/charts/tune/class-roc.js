import { formatScore } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";
import { HeldOutRoc } from "./common/held-out-roc.js";

/** @import { Data } from "./common/held-out-roc.js" */

const MOST_NAMED = 12;

export default class ClassRoc extends HeldOutRoc {
  static title = "ROC of each class";

  detail(/** @type {Data} */ { byClass }) {
    return `mean AUC ${formatScore(sum(byClass.map(({ area }) => area.meanScore)) / byClass.length)}`;
  }

  legend(/** @type {Data} */ { byClass }) {
    return byClass.slice(0, MOST_NAMED).map(({ label, code, area }) => ({
      label: `${label}: ${formatScore(area.meanScore)}`,
      line: this.theme.classColour(code),
    }));
  }

  curves(/** @type {Data} */ { byClass }) {
    return byClass.map(({ label, code, means }) => ({
      name: `${label} against the rest`,
      heights: means,
      colour: this.theme.classColour(code),
    }));
  }
}
