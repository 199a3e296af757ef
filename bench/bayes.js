// `node bench/bayes.js [FIRST_SEED] [SEEDS]`: the best cross-validated score of 25 Bayes trials, against that of 50
// random ones. It prints the table in docs/tuning.md. No time is measured, so every machine prints the same.
import * as ks from "../js/index.js";
import { table } from "../scripts/lib/markdown.js";

const [first = 0, count = 20] = process.argv.slice(2).map(Number);
const TRIALS = 25;
const TIE = 1e-12;

/** @type {(low: number, high: number) => { loguniform: [number, number] }} */
const log = (low, high) => ({ loguniform: [low, high] });
const SVM = { C: log(0.01, 1000), gamma: log(1e-4, 10) };
const RIDGE = { alpha: log(1e-4, 100), gamma: log(1e-4, 10) };

/** @type {[string, { X: ks.Matrix, y: any }, any, Record<string, any>][]} */
const PROBLEMS = [
  ["Wine, SVC", ks.loadDataset("wine"), new ks.SVC(), SVM],
  ["Breast cancer, SVC", ks.loadDataset("breast-cancer"), new ks.SVC(), SVM],
  ["Moons, SVC", ks.makeMoons({ nSamples: 200, noise: 0.3, randomState: 0 }), new ks.SVC(), SVM],
  [
    "Iris, kernel ridge of 3 kernels",
    ks.loadDataset("iris"),
    new ks.KernelRidgeClassifier(),
    { ...RIDGE, kernel: ["rbf", "laplacian", "poly"] },
  ],
  ["Diabetes, kernel ridge", ks.loadDataset("diabetes"), new ks.KernelRidge({ kernel: "rbf" }), RIDGE],
  [
    "Curve, SVR",
    ks.makeCurve({ nSamples: 80, randomState: 0 }),
    new ks.SVR(),
    { ...SVM, gamma: log(0.01, 100), epsilon: log(0.01, 10) },
  ],
];

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

const rows = PROBLEMS.map(([name, { X, y }, last, space]) => {
  const model = new ks.Pipeline([new ks.StandardScaler(), last]);
  const Folds = "classes" in last ? ks.StratifiedKFold : ks.KFold;
  const runs = Array.from({ length: count }, (_, k) => {
    const randomState = first + k;
    const options = { cv: new Folds({ nSplits: 3, shuffle: true, randomState }), randomState, refit: false };
    const bayes = new ks.BayesSearchCV(model, space, { ...options, nIter: TRIALS }).fit(X, y);
    const random = new ks.RandomizedSearchCV(model, space, { ...options, nIter: 2 * TRIALS }).fit(X, y);
    const half = Math.max(
      ...random.results
        .slice(0, TRIALS)
        .map(({ meanScore }) => meanScore)
        .filter(Number.isFinite),
    );
    return { bayes: bayes.bestScore, random: random.bestScore, half };
  });
  const leads = runs.map(({ bayes, random }) => bayes - random);
  const [won, lost] = [1, -1].map((sign) => leads.filter((lead) => sign * lead > TIE).length);
  const means = /** @type {const} */ (["half", "random", "bayes"]).map((way) =>
    mean(runs.map((run) => run[way])).toFixed(4),
  );
  return [name, ...means, `${won} / ${count - won - lost} / ${lost}`];
});

console.log(table(["Problem", "25 random", "50 random", "25 Bayes", "Won / tied / lost"], rows));
