// Compiled strictly, never run. Each @ts-expect-error also shows that the type beside it has not decayed to any.
import {
  accuracyScore,
  crossValScore,
  decisionSurface,
  GridSearchCV,
  geomspace,
  KernelRidge,
  KernelscopeError,
  kernelMatrix,
  LogisticRegression,
  loadDataset,
  Matrix,
  makeMoons,
  modelFromJSON,
  Pipeline,
  RandomizedSearchCV,
  readTable,
  rocCurve,
  runExperiment,
  StandardScaler,
  StratifiedKFold,
  SVC,
  toPython,
  trainTestSplit,
} from "kernelscope";
import "kernelscope/embed";
import widget, { type WidgetModel } from "kernelscope/widget";

const { X, y } = loadDataset("breast-cancer");
const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.2, randomState: 42 });
const model = new Pipeline([new StandardScaler(), new SVC({ kernel: "rbf" })]);
const search = new GridSearchCV(model, { C: geomspace(0.1, 100, 4), gamma: [0.001, 0.01] }, { cv: 5 });
await search.fitAsync(XTrain, yTrain, {
  workers: 2,
  signal: new AbortController().signal,
  onProgress: ({ done, total }) => console.log(done.toFixed(), total.toFixed()),
});

export const numbers: number[] = [
  search.bestScore,
  search.results[0].meanScore,
  search.score(XTest, yTest),
  accuracyScore(yTest, search.predict(XTest)),
  accuracyScore(yTest, modelFromJSON(search.toJSON()).predict(XTest)),
  new RandomizedSearchCV(model, { C: { loguniform: [0.1, 10] } }, { nIter: 3 }).fit(X, y).bestScore,
  (await readTable("a,b\n1,2\n")).rowCount,
];

const moons = makeMoons({ noise: 0.2 });
const ridge = new KernelRidge({ kernel: "rbf", gamma: 1 }).fit(
  [
    [0, 1],
    [1, 0],
  ],
  [0.5, 1.5],
);
export const vectors: Float64Array[] = [
  ridge.predict(moons.X),
  crossValScore(model, X, y, { cv: new StratifiedKFold({ nSplits: 3 }), scoring: "roc_auc" }),
  rocCurve([0, 1], [0.2, 0.7]).fpr,
];
export const matrices: Matrix[] = [
  new Matrix(1, 2, [3, 4]),
  kernelMatrix(X, null, { kernel: "laplacian" }),
  new LogisticRegression({ C: 10 }).fit(X, y).predictProba(X),
];
export const surface: Matrix | Matrix[] = decisionSurface(ridge, {
  x: [0, 1],
  y: [0, 1],
  width: 9,
  height: 9,
});

const experiment = { kernelscope: 1, data: { dataset: "iris" }, steps: [{ type: "SVC" }] };
export const accuracy = (await runExperiment(experiment)).scores.test?.accuracy;
export const script: string = await toPython(experiment);
export const codeOf = (error: unknown): string => (error instanceof KernelscopeError ? error.code : "");
export const ownKernel = new SVC({ kernel: "a * RBF(l)", kernelParams: { a: 2, l: [1, 3] } });

// @ts-expect-error: a kernel is a name, a formula or a function
new SVC({ kernel: 3 });
// @ts-expect-error: a formula's parameters are numbers
new SVC({ kernel: "RBF(l)", kernelParams: { l: "1" } });
// @ts-expect-error: there is no such parameter
new KernelRidge({ C: 1 });
// @ts-expect-error: C is a number
new LogisticRegression({ C: "1" });
// @ts-expect-error: an SVC gives no probabilities
new SVC().predictProba(X);
// @ts-expect-error: rows hold numbers
ridge.predict([["a"]]);
// @ts-expect-error: workers is a number
search.fitAsync(X, y, { workers: "two" });
// @ts-expect-error: a score is a number
search.bestScore.toUpperCase();
// @ts-expect-error: a result has no such part
(await runExperiment(experiment)).scroes;

const figure = document.createElement("kernelscope-figure");
figure.experiment = experiment;
figure.addEventListener("kernelscope-result", ({ detail }) => detail.search?.bestScore.toFixed(2));
declare const widgetModel: WidgetModel;
widget.render({ model: widgetModel, el: figure })();
// @ts-expect-error: there is no such theme
figure.theme = "blue";
// @ts-expect-error: a score is a number
document.addEventListener("kernelscope-result", ({ detail }) => detail.scores?.train.accuracy.toUpperCase());
// @ts-expect-error: a widget needs its model
widget.render({ el: figure });
