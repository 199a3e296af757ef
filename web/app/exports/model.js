import { download } from "../../ui/download.js";
import { whichModel } from "./common/which-model.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Fitted model",
  help: "For “kernelscope predict” or modelFromJSON.",
  order: 3,
  async run(controller) {
    const model = await whichModel(controller);
    download("model.json", await controller.compute("model", { model }, { slow: model === "best" }));
  },
};
