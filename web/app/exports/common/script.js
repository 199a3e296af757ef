import { html } from "lit";
import { copyable, showDialog } from "../elements/dialog.js";
import { FIT_KEYS } from "../runtime/controller.js";
import { withoutRows } from "../runtime/format.js";

/**
 * Shows the lab's model as a script, which the module of web/compute named after the language writes.
 * @param {import("../runtime/controller.js").Controller} controller
 * @param {{ language: string, fileName: string, needs: string }} script
 */
export async function showScript(controller, { language, fileName, needs }) {
  const keys = ["kernelscope", ...FIT_KEYS, "search"];
  const text = await controller.compute(language.toLowerCase(), {}, { needs: keys });
  const notes = [
    `It needs ${needs}, and it prints the test score too.`,
    controller.experiment.search && "It runs the search of the Tune view, and scores the winner.",
    controller.view.threshold !== undefined && "It uses the model's usual threshold.",
  ];
  showDialog(
    `This experiment in ${language}`,
    html`<p>${notes.filter(Boolean).join(" ")}</p>${copyable(text, { label: "Script", fileName, shown: withoutRows(text) })}`,
  );
}
