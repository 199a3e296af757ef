import { showPredict } from "../predict/predict-dialog.js";
import { whichModel } from "./common/which-model.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Predict for new rows",
  help: "A row that you type, or a whole file.",
  order: 2.5,
  run: async (controller) => showPredict(controller, await whichModel(controller)),
};
