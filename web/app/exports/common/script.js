import { html } from "lit";
import { withoutRows } from "../../../shared/format.js";
import { FIT_KEYS } from "../../../state/controller.js";
import { copyable, showDialog } from "../../../ui/dialog.js";
import { whichModel } from "./which-model.js";

/**
 * Shows the lab's model as a script.
 * @param {import("../../../state/controller.js").Controller} controller
 * @param {{ task: "python" | "javascript", language: string, fileName: string, needs: string }} script
 */
export async function showScript(controller, { task, language, fileName, needs }) {
  const searches = (await whichModel(controller)) === "best";
  const keys = /** @type {const} */ ([
    "kernelscope",
    ...FIT_KEYS,
    ...(searches ? /** @type {const} */ (["search"]) : []),
  ]);
  const { steps, view } = controller.experiment;
  const looks = searches && view.unfolded ? { steps, view: { unfolded: view.unfolded } } : undefined;
  const text = await controller.compute(task, { looks }, { needs: keys });
  const notes = [
    `It needs ${needs}, and it prints the test score too.`,
    searches
      ? "It runs the search of the Tune view, and scores the winner."
      : "It fits the model as the lab shows it.",
    searches && controller.viewOf().threshold !== undefined && "It uses the model's usual threshold.",
  ];
  showDialog(
    `This experiment in ${language}`,
    html`<p>${notes.filter(Boolean).join(" ")}</p>${copyable(text, { label: "Script", fileName, shown: withoutRows(text) })}`,
  );
}
