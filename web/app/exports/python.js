import { showScript } from "./common/script.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "Python",
  help: "The same experiment as a scikit-learn script.",
  order: 4,
  run: (controller) =>
    showScript(controller, {
      task: "python",
      language: "Python",
      fileName: "experiment.py",
      needs: "scikit-learn",
    }),
};
