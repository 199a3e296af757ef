import { traitsOf } from "../kernels/index.js";

/** @type {import("../../core/definition.js").PythonForm} What the SVMs share. */
export const svmInPython = {
  module: "sklearn.svm",
  lacks: (params) => !traitsOf(params).isInLibsvm,
  valueCode: (name, value) =>
    name === "gamma" && (value === null || value === "auto") ? '"auto"' : undefined,
};
