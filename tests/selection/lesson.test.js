// The first lesson's numbers, from ordinary options.
import * as ks from "../../js/index.js";
import { descentOptions } from "../support/logistic.js";
import { plain, testReference } from "../support/reference.js";
import { searchResults, splitterOf } from "../support/search.js";

/** The development and test rows, and a model that scales as the recipe says. */
function setUp({ X, y }, scalerRows, options) {
  const descent = new ks.DescentLogisticRegression(descentOptions(options));
  const leaks = scalerRows === "all";
  const rows = leaks ? new ks.StandardScaler().fitTransform(X) : X;
  return {
    ...ks.trainTestSplit(rows, y, { testSize: 0.2, randomState: 42 }),
    model: leaks ? descent : new ks.Pipeline([new ks.StandardScaler(), descent]),
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const take = (values, rows) => Array.from(rows, (row) => values[row]);

testReference("lesson_cross_validation", ({ scalerRows, model: options, cv }, data) => {
  const { model, XTrain, yTrain, XTest, yTest } = setUp(data, scalerRows, options);
  const search = new ks.GridSearchCV(model, {}, { cv: splitterOf(cv) }).fit(XTrain, yTrain);
  const folds = [...splitterOf(cv).split(XTrain, yTrain)];
  const { train } = folds.at(-1);
  const last = model.clone().fit(take(plain(XTrain), train), take(yTrain, train));
  return {
    train_positive_fraction: folds.map((fold) => mean(take(yTrain, fold.train))),
    validation_positive_fraction: folds.map((fold) => mean(take(yTrain, fold.test))),
    fold_accuracy: ks.crossValScore(model, XTrain, yTrain, { cv: splitterOf(cv) }),
    mean: search.bestScore,
    std: search.results[0].stdScore,
    last_fold_test_accuracy: last.score(XTest, yTest),
    refit_test_accuracy: search.score(XTest, yTest),
  };
});

testReference("lesson_grid_search", ({ scalerRows, fixed, cv }, data) => {
  const { model, XTrain, yTrain, XTest, yTest } = setUp(data, scalerRows, fixed);
  // The classic recipe divides the summed loss by the number of all rows, whatever it trains on.
  const lossDivisor = fixed.reduction === "sum" ? data.y.length : null;
  const grid = { learningRate: ks.geomspace(1e-3, 1, 5), l1: ks.geomspace(1e-4, 1, 5) };
  const search = new ks.GridSearchCV(model.clone({ lossDivisor }), grid, { cv: splitterOf(cv) });
  search.fit(XTrain, yTrain);
  return {
    ...searchResults(search),
    best_nominal: Object.values(search.bestParams),
    refit_test_accuracy: search.score(XTest, yTest),
  };
});
