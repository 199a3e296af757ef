// The type of each task, by its name. The build finds a task by itself; tsc refuses a name that is not here.
export interface Tasks {
  balance: typeof import("../charts/data/balance.task.js").default;
  boundary: typeof import("../charts/fit/boundary.task.js").default;
  bumps: typeof import("../charts/lesson/bumps.task.js").default;
  "coefficient-path": typeof import("../charts/fit/coefficient-path.task.js").default;
  "component-map": typeof import("../charts/unlabelled/component-map.task.js").default;
  "component-shares": typeof import("../charts/unlabelled/component-shares.task.js").default;
  components: typeof import("../charts/unlabelled/components.task.js").default;
  confusion: typeof import("../charts/fit/confusion.task.js").default;
  contributions: typeof import("../charts/inside/contributions.task.js").default;
  correlation: typeof import("../charts/data/correlation.task.js").default;
  costs: typeof import("../charts/tune/costs.task.js").default;
  curve: typeof import("../charts/fit/curve.task.js").default;
  denoising: typeof import("../charts/unlabelled/denoising.task.js").default;
  diagnosis: typeof import("../app/views/common/diagnosis.task.js").default;
  difference: typeof import("../charts/lesson/difference.task.js").default;
  errors: typeof import("../charts/fit/errors.task.js").default;
  evidence: typeof import("../app/lab/evidence.task.js").default;
  explain: typeof import("../charts/inside/explain.task.js").default;
  "feature-scores": typeof import("../charts/fit/feature-scores.task.js").default;
  "first-model": typeof import("../app/lab/first-model.task.js").default;
  "fold-confusion": typeof import("../charts/tune/fold-confusion.task.js").default;
  "fold-roc": typeof import("../charts/tune/fold-roc.task.js").default;
  folds: typeof import("../charts/tune/folds.task.js").default;
  function: typeof import("../charts/lesson/function.task.js").default;
  gram: typeof import("../charts/inside/gram.task.js").default;
  "has-kernel": typeof import("../app/views/has-kernel.task.js").default;
  honesty: typeof import("../charts/tune/honesty.task.js").default;
  javascript: typeof import("../app/exports/javascript.task.js").default;
  "kernel-check": typeof import("../engine/tasks/kernel-check.task.js").default;
  "kernel-profile": typeof import("../charts/lesson/kernel-profile.task.js").default;
  "learning-curve": typeof import("../charts/tune/learning-curve.task.js").default;
  "leave-one-out": typeof import("../charts/inside/leave-one-out.task.js").default;
  lift: typeof import("../charts/lesson/lift.task.js").default;
  likelihood: typeof import("../charts/inside/likelihood.task.js").default;
  loss: typeof import("../charts/fit/loss.task.js").default;
  "loss-path": typeof import("../charts/fit/loss-path.task.js").default;
  "margin-losses": typeof import("../charts/lesson/margin-losses.task.js").default;
  model: typeof import("../engine/tasks/model.task.js").default;
  "paired-models": typeof import("../charts/compare/paired-models.task.js").default;
  "paired-settings": typeof import("../charts/tune/paired-settings.task.js").default;
  posterior: typeof import("../charts/lesson/posterior.task.js").default;
  outcome: typeof import("../app/reader/outcome.task.js").default;
  "outlier-scores": typeof import("../charts/unlabelled/outlier-scores.task.js").default;
  outliers: typeof import("../charts/unlabelled/outliers.task.js").default;
  "predict-file": typeof import("../app/predict/predict-file.task.js").default;
  "predict-row": typeof import("../app/predict/predict-row.task.js").default;
  predictions: typeof import("../app/exports/predictions.task.js").default;
  prior: typeof import("../charts/lesson/prior.task.js").default;
  python: typeof import("../app/exports/python.task.js").default;
  race: typeof import("../charts/tune/race.task.js").default;
  ranking: typeof import("../charts/fit/ranking.task.js").default;
  "read-table": typeof import("../app/import/read-table.task.js").default;
  reliability: typeof import("../charts/fit/reliability.task.js").default;
  reconstruction: typeof import("../charts/unlabelled/reconstruction.task.js").default;
  result: typeof import("../figure/embed/result.task.js").default;
  "roc-overlay": typeof import("../charts/compare/roc-overlay.task.js").default;
  scatter: typeof import("../charts/data/scatter.task.js").default;
  "score-table": typeof import("../charts/compare/score-table.task.js").default;
  scores: typeof import("../charts/fit/scores.task.js").default;
  search: typeof import("../charts/tune/search.task.js").default;
  "singular-values": typeof import("../charts/lesson/singular-values.task.js").default;
  spectrum: typeof import("../charts/inside/spectrum.task.js").default;
  summary: typeof import("../engine/tasks/summary.task.js").default;
  surrogate: typeof import("../charts/tune/surrogate.task.js").default;
  table: typeof import("../charts/data/table.task.js").default;
  threshold: typeof import("../charts/fit/threshold.task.js").default;
  "threshold-curve": typeof import("../charts/fit/threshold-curve.task.js").default;
  "test-score": typeof import("../charts/tune/test-score.task.js").default;
  thumbnails: typeof import("../app/lab/thumbnails.task.js").default;
  "validation-curve": typeof import("../charts/tune/validation-curve.task.js").default;
  warnings: typeof import("../engine/tasks/warnings.task.js").default;
  weights: typeof import("../charts/fit/weights.task.js").default;
  "whole-table": typeof import("../app/import/whole-table.task.js").default;
}

export type TaskName = keyof Tasks;

/** What a task is asked, besides which model is meant. */
export type Request<Name extends TaskName> = Subject &
  (Tasks[Name] extends (run: never, options: infer Options, work: never) => unknown ? Options : never);

export type Answer<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** A task's answer, kept up to date. */
export type Watch<Name extends TaskName> = import("../engine/scheduler.js").Watch<Answer<Name>>;

/** Which of an experiment's models is meant. */
export interface Subject {
  /** An index into `variants`. */
  variant?: number;
  /** The steps as they are set, or the search's winner. */
  model?: "steps" | "best";
  /** Values to try in place of the steps' own. The test rows stay sealed. */
  params?: Record<string, unknown>;
  /** Stop the training here. */
  epoch?: number;
}
