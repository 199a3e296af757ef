import { showScript } from "./common/script.js";

/** @type {import("../lab/toolbar.js").Export} */
export default {
  title: "JavaScript",
  help: "The same experiment as a script for Node.",
  order: 5,
  run: (controller) =>
    showScript(controller, {
      task: "javascript",
      language: "JavaScript",
      fileName: "experiment.mjs",
      needs: "the kernelscope package",
    }),
};
