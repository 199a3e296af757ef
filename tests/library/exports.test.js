// What is exported stays for good, so a name joins this list on purpose and never leaves it.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";

const PROMISED = `
  LinearRegression Ridge RidgeClassifier ElasticNet LogisticRegression DescentLogisticRegression
  KernelRidge KernelRidgeClassifier KernelLogisticRegression SVC SVR GaussianProcessRegressor
  NuSVC NuSVR OneClassSVM
  GaussianProcessClassifier
  StandardScaler PolynomialFeatures PCA KernelPCA KernelFeatures SimpleImputer OneHotEncoder Nystroem RBFSampler
  MinMaxScaler FixedThresholdClassifier TransformedTargetRegressor
  LinearSVC SelectKBest CalibratedClassifierCV TunedThresholdClassifierCV calibrationCurve
  ColumnTransformer Pipeline modelFromJSON kernelMatrix checkKernel decisionSurface Matrix KernelscopeError
  trainTestSplit KFold StratifiedKFold GroupKFold StratifiedGroupKFold PredefinedSplit crossValScore GridSearchCV RandomizedSearchCV
  HalvingGridSearchCV HalvingRandomSearchCV BayesSearchCV
  validationCurve learningCurve permutationTestScore
  accuracyScore confusionMatrix precisionScore recallScore f1Score logLoss hingeLoss rocCurve rocAucScore
  precisionRecallCurve meanSquaredError meanAbsoluteError r2Score balancedAccuracyScore matthewsCorrcoef
  averagePrecisionScore brierScoreLoss correlationMatrix classificationReport correctedTTest crossValidate crossValPredict
  ShuffleSplit StratifiedShuffleSplit GroupShuffleSplit RepeatedKFold RepeatedStratifiedKFold LeaveOneOut
  LeaveOneGroupOut TimeSeriesSplit
  loadDataset makeMoons makeCircles makeBlobs makeXor makeCheckerboard makeSpiral makeCurve makeFormula
  RandomState linspace geomspace readTable tableToXy predictRecords runExperiment toPython fitAsync predictAsync`;

test("the library exports what it promises, and nothing else", () => {
  assert.deepEqual(Object.keys(ks), PROMISED.trim().split(/\s+/).sort());
});
