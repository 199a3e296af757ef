import { EmbedDialog } from "../embed/dialog.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Copy figure block",
  help: "These charts as Markdown for a lesson.",
  order: 7,
  needsModel: false,
  run: (controller) => new EmbedDialog(controller, "block").open(),
};
