// What an exported script does besides its search, because a chart of the experiment shows it.
import { chartsOf } from "./format/chart-options.js";
import { isTuned } from "./format/searched.js";
import { sharedFolds } from "./stages/compare.js";
import { splitData } from "./stages/split.js";

/**
 * @param {import("./format/index.js").Experiment} experiment
 * @param {import("./stages/load.js").Dataset} dataset
 */
export function closerLooks(experiment, dataset) {
  const { search, view } = experiment;
  const charts = Array.isArray(view.charts) ? chartsOf(experiment).map(({ entry }) => entry?.kind) : [];
  const kinds = search ? [charts, view.unfolded].flat() : [];
  const isPaired = kinds.includes("paired-settings") && isTuned(search);
  return {
    /** Whether to report on the answers about held-out rows. */
    reports: kinds.includes("fold-confusion") && Boolean(dataset.classes),
    /** Whether the search's folds test each row once, as `crossValPredict` needs. */
    testsEachOnce: /^(?!Repeated).*KFold$|^Leave/.test(search?.cv.type ?? ""),
    /** The folds on which to set the winner against the model as it is set, if that is wanted. */
    pairedFolds: isPaired
      ? sharedFolds(search?.cv, dataset, splitData(dataset, experiment).development)
      : null,
  };
}
