import { html } from "lit";
import { taskOf, valueAt } from "../../../../js/inspect/index.js";
import { axesOf } from "../../../engine/tuning.js";
import { listed } from "../../../shared/format.js";
import { valueName } from "../../../state/labels.js";
import { locate, modelName } from "../../../state/params.js";
import { showDialog } from "../../../ui/dialog.js";

/**
 * Such as "SVM, RBF, with gamma 100 and C 0.01": the values that the search would replace.
 * @param {import("../../../state/controller.js").Experiment} tuning
 */
function settingOf(tuning) {
  const values = axesOf(tuning).flatMap(({ key, name }) => {
    const place = locate(tuning, key);
    return place ? `${name} ${valueName(valueAt(place.owner, place.name))}` : [];
  });
  return [modelName(tuning.steps), listed([...new Set(values)])].filter(Boolean).join(", with ");
}

/**
 * Which model an export is of. It asks if the experiment has a search, or if one is on show.
 * @param {import("../../../state/controller.js").Controller} controller
 * @returns {Promise<"steps" | "best">} It stays pending if the question is dismissed.
 */
export async function whichModel(controller) {
  const { search, steps } = controller.experiment;
  if (!taskOf(steps) || (!search && controller.view.tab !== "tune")) return "steps";
  return new Promise((answer) => {
    /** @type {(model: "steps" | "best", label: string, help: string) => unknown} */
    const choice = (model, label, help) => {
      const choose = () => {
        dialog.close();
        answer(model);
      };
      return html`<div><button aria-describedby=${model} @click=${choose}>${label}</button><p class="help" style="margin-top:4px" id=${model}>${help}</p></div>`;
    };
    const dialog = showDialog("Which model?", [
      choice(
        "steps",
        "The model as it is set",
        `${settingOf(controller.tuning())}, as in the Fit view. The search is left out.`,
      ),
      choice(
        "best",
        "The search's best",
        "The winner of the Tune view's search, refitted on the training and validation rows.",
      ),
    ]);
    dialog.style.setProperty("--dialog-width", "460px");
  });
}
