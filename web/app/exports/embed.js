import { EmbedDialog } from "../embed/dialog.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Copy embed",
  help: "These charts as a live figure for your own page.",
  order: 6,
  needsModel: false,
  run: (controller) => new EmbedDialog(controller).open(),
};
