import { counted } from "../../../js/inspect/index.js";
import { say } from "../../state/notices.js";
import { downloadCsv } from "../../ui/download.js";
import { whichModel } from "./common/which-model.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Predictions",
  help: "Each row with what the model says of it, as CSV.",
  order: 2,
  async run(controller) {
    const model = await whichModel(controller);
    const table = await controller.compute("predictions", { model }, { slow: model === "best" });
    downloadCsv("predictions", table);
    if (table.sealedRows > 0)
      say(
        `The file leaves out ${counted(table.sealedRows, "sealed test row")}. Reveal the test score to include them.`,
      );
  },
};
