import { KERNEL_SHAPE, SVM_PRICES } from "../usual-grids.js";
import { classesSchema, layout, SupportVectorClassifier } from "./classifier.js";
import { svmInPython } from "./python.js";
import { priceParam, solverSchema, svmKernelSchema } from "./schemas.js";

/** @import { Definition } from "../../core/estimator.js" */

const schema = { ...svmKernelSchema, C: priceParam, ...classesSchema, ...solverSchema };

/**
 * The support vector classifier. With more than two classes, a machine for each pair of them casts a vote.
 * @extends {SupportVectorClassifier<typeof schema>}
 */
export class SVC extends SupportVectorClassifier {
  /** @type {Definition} */
  static _definition = {
    type: "SVC",
    title: "SVM",
    role: "classifier",
    schema,
    layout,
    pathParams: ["C"],
    tags: { kernel: true, margin: true, weights: true },
    counterpart: "SVR",
    usualGrid: { shape: KERNEL_SHAPE, penalty: SVM_PRICES },
    // Scores rank each class against the rest, whatever the shape.
    python: { ...svmInPython, substitute: "AnyKernelSVC", keywords: { decision_function_shape: false } },
  };
}
