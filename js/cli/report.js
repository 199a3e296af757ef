// An experiment's result as lines for a terminal.
import { counted, show } from "../core/errors.js";
import { METRICS, SCORED_PARTS } from "../experiment/stages/score.js";
import { DOUBTS } from "../selection/doubts.js";
import { NO_TARGET } from "../tables/no-target.js";
import { sentenceOf } from "./advice.js";
import { aligned, short } from "./terminal.js";

/**
 * @import { ExperimentResult } from "../experiment/run.js"
 * @typedef {NonNullable<ExperimentResult["search"]>} Search
 */

const LISTED_CANDIDATES = 5;
const LISTED_COMPONENTS = 5;

/** @param {number | undefined} score */
export function fixed(score) {
  if (score === undefined || Number.isNaN(score)) return "-";
  const size = Math.abs(score);
  return size >= 1e7 || (size > 0 && size < 1e-3) ? score.toExponential(3) : score.toFixed(4);
}

/** A whole step goes by its type. @param {any} value */
const valueText = (value) => (value === undefined ? "" : (value?.type ?? short(value)));

/** @param {Record<string, unknown>} params */
const settings = (params) =>
  Object.entries(params)
    .map(([name, value]) => `${name} = ${valueText(value)}`)
    .join(", ");

/** @param {ExperimentResult["fit"]} fit */
const settingsOf = ({ calibration, threshold, targetTransform }) => [
  ...(calibration ? [`${calibration} calibration`] : []),
  ...(threshold === undefined ? [] : [`threshold ${short(threshold)}`]),
  ...(targetTransform
    ? [`fitted on the target${targetTransform === "log" ? "'s logarithm," : ""} standardised`]
    : []),
];

/** @param {ExperimentResult} result */
function overview({ data, split, fit }) {
  const positive = data.positiveClass === null ? "" : `, positive ${show(data.positiveClass)}`;
  const kind = data.classes ? `${data.classes.length} classes${positive}` : "regression";
  const target = data.target === NO_TARGET ? "no target" : `target ${show(data.target)} (${kind})`;
  const sizes = Object.entries(split).flatMap(([name, rows]) => (rows > 0 ? `${short(rows)} ${name}` : []));
  const shape = `${counted(data.rows, "row")}, ${counted(data.features.length, "feature")}`;
  return aligned(
    [
      ["Data", `${data.title}: ${shape}; ${target}`],
      ...(data.weight === undefined ? [] : [["Weights", `${show(data.weight)}, in every fit and score`]]),
      ["Split", sizes.join(", ")],
      ["Model", [fit.steps.join(" > "), ...settingsOf(fit)].join(", ")],
    ],
    2,
  );
}

/**
 * What is wrong with a candidate, in a few words.
 * @param {Search["results"][number]} candidate
 */
const markOf = ({ error, doubt }) => (error ? "failed" : doubt ? DOUBTS[doubt.code] : "");

/** @param {Search} search */
function doubtLines({ results, bestIndex, bestSoundIndex }) {
  const doubtful = results.filter(({ doubt }) => doubt).length;
  if (doubtful === 0) return [];
  const count = `  Doubtful: ${doubtful} of ${counted(results.length, "candidate")}`;
  if (bestSoundIndex === bestIndex) return [`${count}, but not the best`];
  const sound = bestSoundIndex === null ? null : results[bestSoundIndex];
  return [
    `${count}, the best among them: its fit ${markOf(results[bestIndex])}`,
    ...(sound ? [`  Best sound setting: ${settings(sound.params)}, with ${fixed(sound.meanScore)}`] : []),
  ];
}

/** @param {Search} search */
function ranking(search) {
  const { results, bestParams, bestScore, bestIndex, stdScore, foldScores, scoring, tied } = search;
  const basis =
    foldScores.length > 1 ? `± ${fixed(stdScore)} over ${foldScores.length} folds` : "on the validation rows";
  const summary = `${scoring} ${fixed(bestScore)} ${basis}`;
  const best = results[bestIndex];
  /** @type {[string, (result: typeof best) => string][]} */
  const others = Object.keys(best.metrics ?? {}).flatMap((name) =>
    name === scoring ? [] : [[name, ({ metrics }) => fixed(metrics?.[name].meanScore)]],
  );
  if (best.trainScores) others.push(["Training", ({ meanTrainScore }) => fixed(meanTrainScore)]);
  if (results.length === 1 && Object.keys(bestParams).length === 0) {
    const also = others.map(([title, read]) => `  ${title}: ${read(best)}`);
    return [`  Cross-validation: ${summary}`, `  Folds: ${foldScores.map(fixed).join("  ")}`, ...also];
  }
  if (best.iter !== undefined) others.push(["Rows", ({ nResources }) => short(nResources)]);
  const top = [best, ...results.filter((one) => one !== best).sort((a, b) => a.rank - b.rank)].slice(
    0,
    LISTED_CANDIDATES,
  );
  const names = [...new Set(top.flatMap(({ params }) => Object.keys(params)))];
  const rows = top.map((result) => [
    String(result.rank),
    ...names.map((name) => valueText(result.params[name])),
    fixed(result.meanScore),
    fixed(result.stdScore),
    ...others.map(([, read]) => read(result)),
  ]);
  const marks = ["", ...top.map(markOf)];
  const candidates = counted(results.filter(({ iter }) => !iter).length, "candidate");
  const tie = tied.length > 1 ? ` (the first of ${tied.length} that tie)` : "";
  return [
    `  Best of ${candidates}${best.iter ? `, in ${best.iter + 1} rounds` : ""}: ${settings(bestParams)}` +
      (bestIndex === tied[0] ? tie : " (the simplest within one standard error of the top score)"),
    `  Cross-validation: ${summary}`,
    ...doubtLines(search),
    "",
    ...aligned([["Rank", ...names, "Mean", "Std", ...others.map(([title]) => title)], ...rows]).map(
      (line, at) => `${line}  ${marks[at]}`.trimEnd(),
    ),
  ];
}

/** @param {Search} search */
function honesty({ nested, permutations }) {
  const lines = [];
  if (nested) {
    lines.push(
      `  Nested cross-validation: ${fixed(nested.meanScore)} ± ${fixed(nested.stdScore)}, on rows that the search never saw`,
    );
  }
  if (permutations) {
    const { scores, meanScore, pValue } = permutations;
    lines.push(
      `  On shuffled labels: ${fixed(meanScore)} on average over ${counted(scores.length, "shuffle")}; p = ${short(pValue)}`,
    );
  }
  return lines;
}

/** @param {ExperimentResult} result */
function unlabelledNotes({ task, data, fit: { explainedVarianceRatio: shares = [], supportVectors = 0 } }) {
  if (task === "detection") {
    const sought = `The fit saw no labels; the scores count the ${show(data.positiveClass)} rows as the true outliers.`;
    return [
      `  ${counted(supportVectors, "support vector")}.${data.positiveClass === null ? "" : ` ${sought}`}`,
    ];
  }
  /** @param {number} share */
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const first = [
    ...shares.slice(0, LISTED_COMPONENTS).map(percent),
    ...(shares.length > LISTED_COMPONENTS ? ["..."] : []),
  ];
  const total = percent(shares.reduce((sum, share) => sum + share, 0));
  return [
    `  ${counted(shares.length, "component holds", "components hold")} ${total} of the training rows' variance in feature space: ${first.join(", ")}`,
  ];
}

/** @param {ExperimentResult} result */
function scoreTable(result) {
  const { task, scores, baseline } = result;
  const parts = SCORED_PARTS.filter((part) => scores[part]);
  const heldOut =
    /** @type {const} */ (["test", "validation", "fresh"]).find((part) => scores[part]) ?? "train";
  const rows = Object.entries(METRICS[task])
    .filter(([metric]) => scores.train?.[metric] !== undefined)
    .map(([metric, title]) => [
      title,
      ...parts.map((part) => fixed(scores[part]?.[metric])),
      fixed(baseline[heldOut]?.[metric]),
    ]);
  if (baseline.strategy === "none")
    return [...aligned([["", ...parts], ...rows.map((row) => row.slice(0, -1))]), ...unlabelledNotes(result)];
  return [
    ...aligned([["", ...parts, "baseline"], ...rows]),
    `  The baseline always answers ${short(baseline.prediction)}, and is scored on the ${heldOut} rows.`,
  ];
}

/** @param {ExperimentResult} result */
function comparison(result) {
  const all = [result, ...result.variants];
  const parts = SCORED_PARTS.filter((part) => all.some(({ scores }) => scores[part]));
  const hasSearch = all.some(({ search }) => search);
  const rows = all.map(({ label, task, scores, search }) => {
    const [[metric, title]] = Object.entries(METRICS[task]);
    return [
      label || "(the experiment)",
      title,
      ...parts.map((part) => fixed(scores[part]?.[metric])),
      ...(hasSearch ? [search ? `${fixed(search.bestScore)} ${search.scoring}` : "-"] : []),
      ...(hasSearch ? [settings(search?.bestParams ?? {})] : []),
    ];
  });
  return aligned(
    [["Variant", "Metric", ...parts, ...(hasSearch ? ["cross-validation", "best"] : [])], ...rows],
    2,
  );
}

/**
 * The variants' too, unless it only repeats the experiment's own.
 * @param {ExperimentResult} result
 */
const adviceLines = (result) =>
  [result, ...result.variants].flatMap((owner) => {
    const isOwn = owner === result;
    return owner.advice
      .filter(({ message }) => isOwn || !result.advice.some((known) => known.message === message))
      .map((one) => `  Advice${isOwn ? "" : ` for ${owner.label}`} (${one.code}): ${sentenceOf(one)}`);
  });

/**
 * @param {string} file
 * @param {ExperimentResult} result
 */
export function reportLines(file, result) {
  const { label, search, variants } = result;
  const checks = [result, ...variants].flatMap((owner) =>
    owner.checks.map(
      ({ passed, message }) =>
        `  ${passed ? "ok  " : "FAIL"}  ${owner === result ? "" : `${owner.label}: `}${message}`,
    ),
  );
  const blocks = [
    [label ? `${file}: ${label}` : file, ...overview(result)],
    search ? ranking(search) : [],
    search ? honesty(search) : [],
    scoreTable(result),
    variants.length > 0 ? comparison(result) : [],
    adviceLines(result),
    checks,
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block) => [...block, ""]);
}
