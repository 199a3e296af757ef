import { download } from "../../ui/download.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Fitted model",
  help: "For “kernelscope predict” or modelFromJSON.",
  order: 3,
  run: async (controller) => download("model.json", await controller.compute("model", {})),
};
