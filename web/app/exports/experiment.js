import { withSearch } from "../../state/carried.js";
import { downloadExperiment } from "../session/experiment-file.js";
import { whichModel } from "./common/which-model.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Experiment",
  help: "With its data, to open here or run from the command line.",
  order: 1,
  needsModel: false,
  async run(controller) {
    const model = await whichModel(controller);
    const { experiment } = controller;
    const search = model === "best" ? controller.tuning().search : null;
    // What is expected of the one model does not hold for the other.
    downloadExperiment(
      search === experiment.search
        ? experiment
        : { ...experiment, ...withSearch(experiment, search), expect: {} },
    );
  },
};
