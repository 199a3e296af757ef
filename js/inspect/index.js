// The page's one door to the library: all that web/ uses of it, public or not. The package does not export this
// module, so its names may change with the page. To let the page use another name, add it here.

export { FEWEST_TO_SHARE } from "../background/fit.js";
export { isLongAnswer } from "../background/predict.js";
export { counted, formatCount, KernelscopeError, show, suggest, toError, toWarning } from "../core/errors.js";
export { bareName, valueAt } from "../core/keys.js";
export { encodeLabels } from "../core/labels.js";
export { Matrix, rowOf, takeColumns, takeRows } from "../core/matrix.js";
export { RandomState } from "../core/random-state.js";
export { applies, integer, number } from "../core/schema.js";
export { capitalised, wordsOf } from "../core/words.js";
export { experimentOf } from "../course/course.js";
export { handInOf, readHandIn } from "../course/hand-in.js";
export { writeValue } from "../course/number-format.js";
export { isBlank as isBlankAnswer, markAnswer, takesAnswer } from "../course/questions.js";
export { attemptAt } from "../course/tasks.js";
export { nameOfValue } from "../course/value-names.js";
export { datasets, loadDataset } from "../data/datasets.js";
export { generators } from "../data/generators.js";
export { linspace } from "../data/index.js";
export { offers } from "../estimators/compose/delegate.js";
export { inTargetUnits, isCalibrated, levelOf, splitAtExpansion } from "../estimators/compose/unpack.js";
export {
  likelihoodGrid,
  likelihoodParams,
  posteriorDraws,
  priorDraws,
} from "../estimators/gaussian-process/inside.js";
export { PCA, Pipeline, SimpleImputer, StandardScaler } from "../estimators/index.js";
export {
  checkKernelOf,
  contributions,
  gramOf,
  hasKernel,
  hasLeaveOneOut,
  leaveOneOut,
  spectrumOf,
} from "../estimators/inside.js";
export { asFormula, missingNames, mistakeIn } from "../estimators/kernels/editing.js";
export { isFormula, usedNames } from "../estimators/kernels/formula.js";
export { checkKernel, gram, isPrecomputed, traitsOf } from "../estimators/kernels/index.js";
export { surfacesOf } from "../estimators/surface.js";
export { lookUp, runChecks } from "../experiment/checks.js";
export { diagnose } from "../experiment/diagnoses/index.js";
export { searchFirstModel } from "../experiment/first-model/search.js";
export { MANY_ROWS, soundSteps, splitFor, usualSplit } from "../experiment/first-model/start.js";
export { optionWarnings, VALUES } from "../experiment/format/chart-options.js";
export { parse, text } from "../experiment/format/check.js";
export { filesOf, hasSource, normalizeData, settingsFor } from "../experiment/format/data.js";
export { normalizeFigure } from "../experiment/format/figure.js";
export {
  canKeepGroups,
  changedFolds,
  foldCount,
  foldsSchema,
  testsSingleRows,
} from "../experiment/format/folds.js";
export { valuesOf } from "../experiment/format/grid.js";
export { normalizeExperiment, parseJson } from "../experiment/format/index.js";
export { methodOf, SEARCH_METHODS, withoutMethod } from "../experiment/format/methods.js";
export { locate, placesOf, sectionsWith, sweepable } from "../experiment/format/places.js";
export { inScene } from "../experiment/format/scenes.js";
export {
  candidateCount,
  fitCount,
  normalizeSearch,
  withGrid,
} from "../experiment/format/search.js";
export {
  isTuned,
  keyAt,
  mayApply,
  resolveGrid,
  rewriteGrids,
  searchedOf,
  spaceOf,
  stepChoices,
} from "../experiment/format/searched.js";
export {
  definitionOf,
  goalOf,
  leakingCount,
  pipelineKey,
  resolveKey,
  schemaOf,
  stepClasses,
  stepNames,
  tagsOf,
  taskOf,
  withParams,
} from "../experiment/format/steps.js";
export { THRESHOLD_SCORINGS } from "../experiment/format/wrappers.js";
export { toJavaScript } from "../experiment/javascript/index.js";
export { LIMITS } from "../experiment/limits.js";
export { decodeLink, encodeLink, isLink } from "../experiment/link.js";
export {
  answerColumns,
  idPositions,
  readRowsFor,
  recordRowsFor,
  scoreRows,
  verbatimColumns,
} from "../experiment/predict.js";
export { pythonScript } from "../experiment/python/index.js";
export { changeFor, suitedTo } from "../experiment/remedies.js";
export { runExperiment } from "../experiment/run.js";
export { openModel, savedModel } from "../experiment/saved-model.js";
export { answersAsync, fitModelAsync } from "../experiment/stages/background.js";
export { bayesSteps } from "../experiment/stages/bayes-steps.js";
export { columnSteps } from "../experiment/stages/columns.js";
export { comparePair } from "../experiment/stages/compare.js";
export { describeFit, fitModel, stageModel, withThreshold } from "../experiment/stages/fit.js";
export { foldsOf, sizeOf, splitterOf } from "../experiment/stages/folds.js";
export { nestedScore, shuffledScores } from "../experiment/stages/honesty.js";
export { loadDataSync } from "../experiment/stages/load.js";
export { heldOutAnswers } from "../experiment/stages/out-of-fold.js";
export { RACERS, runRacer } from "../experiment/stages/race.js";
export {
  answersOf,
  evidenceFor,
  METRICS,
  noBaseline,
  SCORED_PARTS,
  scoreAnswers,
  scoreBaseline,
  scoreModel,
} from "../experiment/stages/score.js";
export { examineSettings, scoringFor, searchModel } from "../experiment/stages/search.js";
export { splitData, take, withoutValidation } from "../experiment/stages/split.js";
export { inheritedOptions, inlineTables, readerLike, readOptionsFor } from "../experiment/stages/tables.js";
export { curveNames, curveOf } from "../formula/curve.js";
export { parseFormula } from "../formula/parse.js";
export { needsBrackets } from "../formula/print.js";
export { calibrationCurve, indicatorOf } from "../metrics/calibration.js";
export {
  accuracyScore,
  averagePrecisionScore,
  brierScoreLoss,
  classificationReport,
  confusionMatrix,
  correlationMatrix,
  hingeLoss,
  logLoss,
  meanSquaredError,
  precisionRecallCurve,
  rocAucScore,
  rocCurve,
} from "../metrics/index.js";
export { nextTask } from "../parallel/run.js";
export { MOST_TRIALS } from "../selection/bayes.js";
export { TunedThresholdClassifierCV } from "../selection/calibration/index.js";
export { learningCurveAsync, validationCurveAsync } from "../selection/curves.js";
export { DOUBTS } from "../selection/doubts.js";
export { gridsOf } from "../selection/grids.js";
export { JOURNAL, Journal } from "../selection/journal.js";
export { summarise, TIE } from "../selection/score-table.js";
export { resolveScoring, scoreModel as scoreWith, scorers } from "../selection/scoring.js";
export { ONE_STANDARD_ERROR } from "../selection/simplest.js";
export { isMissingNumber, parseNumber } from "../tables/cells.js";
export { toCsv } from "../tables/csv.js";
export { inlineToTable, tableToNumberedInline } from "../tables/inline.js";
export { checkBytes } from "../tables/limits.js";
export { NO_TARGET } from "../tables/no-target.js";
export { READ_OPTIONS } from "../tables/options.js";
export { HELD_OUT, tableToProblem } from "../tables/problem.js";
export { identifyingColumns, REASONS } from "../tables/profile.js";
export { readTable } from "../tables/read-table.js";
export { CHOICES, suggestProblem } from "../tables/suggest.js";
export { isMissing, nameFinder, tally } from "../tables/table.js";
export { compiledCore } from "../wasm/instance.js";
export { serveTasks } from "../worker/serve.js";
export { generatedData } from "./generated.js";
export { expansionOf, isAffine, lastStep, namesAfter, predictedBy, standardErrorAt } from "./members.js";

/**
 * @typedef {import("../experiment/stages/score.js").Answers} Answers
 * @typedef {import("../experiment/stages/search.js").Candidate} Candidate
 * @typedef {import("../experiment/format/chart-options.js").ChartKind} ChartKind
 * @typedef {import("../experiment/format/chart-options.js").ChartKinds} ChartKinds
 * @typedef {import("../experiment/format/chart-options.js").ChartOption} ChartOption
 * @typedef {import("../tables/suggest.js").Choices} Choices
 * @typedef {import("../course/course.js").Course} Course
 * @typedef {import("../selection/curves.js").Curve} Curve
 * @typedef {import("../experiment/stages/load.js").Dataset} Dataset
 * @typedef {import("../experiment/format/data.js").Data} Data
 * @typedef {import("../experiment/format/index.js").Experiment} Experiment
 * @typedef {import("../course/hand-in.js").HandIn} HandIn
 * @typedef {import("../course/course.js").Item} Item
 * @typedef {import("../course/course.js").Lesson} Lesson
 * @typedef {import("../course/tasks.js").Task} LessonTask
 * @typedef {import("../course/questions.js").Question} Question
 * @typedef {import("../course/questions.js").Answer} QuestionAnswer
 * @typedef {import("../core/labels.js").Label} Label
 * @typedef {import("../estimators/compose/delegate.js").Model} Model
 * @typedef {import("../experiment/stages/honesty.js").Nested} Nested
 * @typedef {import("../experiment/stages/split.js").Parts} Parts
 * @typedef {import("../experiment/format/places.js").Place} Place
 * @typedef {import("../experiment/format/scenes.js").Scene} Scene
 * @typedef {import("../tables/inline.js").InlineTable} InlineTable
 * @typedef {import("../tables/options.js").ReadOptions} ReadOptions
 * @typedef {import("../core/remedies.js").Remedy} Remedy
 * @typedef {import("../experiment/format/grid.js").Grid} Grid
 * @typedef {import("../experiment/format/search.js").Search} Search
 * @typedef {import("../experiment/format/searched.js").Searched} Searched
 * @typedef {import("../experiment/stages/honesty.js").Shuffled} Shuffled
 * @typedef {import("../parallel/pool.js").Spawn} Spawn
 * @typedef {import("../estimators/index.js").SelectKBest} SelectKBest
 * @typedef {import("../experiment/format/steps.js").Step} Step
 * @typedef {import("../tables/table.js").Table} Table
 * @typedef {import("../experiment/format/steps.js").Task} Task
 * @typedef {import("../experiment/format/wrappers.js").ThresholdAim} ThresholdAim
 * @typedef {import("../experiment/stages/search.js").Tuning} Tuning
 * @typedef {import("../core/errors.js").Warning} Warning
 */

/**
 * @template [Value=any]
 * @typedef {import("../core/schema.js").Param<Value>} Param
 */
