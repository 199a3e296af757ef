// The slips of someone who knows scikit-learn. Each is refused with the way to write it here.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  accuracyScore,
  crossValScore,
  GridSearchCV,
  KFold,
  LogisticRegression,
  Matrix,
  Nystroem,
  OneHotEncoder,
  PCA,
  Pipeline,
  Ridge,
  SVC,
} from "../../js/index.js";

const X = [[0], [1], [2], [3]];
const y = [0, 0, 1, 1];
const column = y.map((label) => [label]);

const slips = {
  "a positional option": [() => new PCA(2), /\{ nComponents: \.\.\. \}/],
  "a positional number of folds": [() => new KFold(5), /\{ nSplits: \.\.\. \}/],
  "a positional scoring": [() => crossValScore(new SVC(), X, y, "f1"), /\{ scoring: \.\.\. \}/],
  snake_case: [() => new Nystroem({ random_state: 0 }), /Did you mean "randomState"/],
  "a seed for a model without chance": [() => new SVC({ random_state: 0 }), /no random numbers/],
  "an SVM's probabilities": [() => new SVC({ probability: true }), /CalibratedClassifierCV/],
  "an L1 penalty": [() => new LogisticRegression({ penalty: "l1" }), /DescentLogisticRegression/],
  n_jobs: [() => new GridSearchCV(new SVC(), { C: [1] }, { n_jobs: -1 }), /fitAsync/],
  "workers for fit": [() => new GridSearchCV(new SVC(), { C: [1] }).fit(X, y, { workers: 2 }), /fitAsync/],
  "named steps": [() => new Pipeline([["svc", new SVC()]]), /without a name/],
  "a metric as the scoring": [() => crossValScore(new SVC(), X, y, { scoring: accuracyScore }), /"accuracy"/],
  "a spread from a model that has none": [
    () => new Pipeline([new Ridge()]).fit(X, y).predict(X, { returnStd: true }),
    /Ridge's predict has no option "returnStd"/,
  ],
  "a column of labels": [() => new SVC().fit(X, column), /\[1, 2\], not \[\[1\], \[2\]\]/],
  "a column of amounts": [() => new Ridge().fit(X, column), /\[1, 2\], not \[\[1\], \[2\]\]/],
  "a Matrix as y": [() => new Ridge().fit(X, new Matrix(4, 1, y)), /Matrix of 4 x 1\. Give its data/],
  "numbers as strings": [() => new Ridge().fit(X, y.map(String)), /"0"\. Convert each string with Number/],
  "an empty cell": [() => new Ridge().fit(X.with(1, [""]), y), /X\[1\]\[0\] is ""\. Write a missing value/],
  "boolean labels": [() => new SVC().fit(X, y.map(Boolean)), /y\.map\(Number\)/],
  "categories as words": [() => new OneHotEncoder().fit([["red"]]), /"red"\. Write a category as a number/],
};

for (const [slip, [call, message]] of Object.entries(slips)) {
  test(slip, () => assert.throws(call, { name: "KernelscopeError", message }));
}
