// A warning or an error as the page tells it: the problem, then what can be done about it on this screen.
import { suitedTo } from "../../../js/inspect/index.js";
import { capitalised, listed } from "../../shared/format.js";
import { kindOf, problemOf } from "./problems.js";
import { quoted, Screen } from "./screen.js";
import { COLUMNS, WAYS } from "./ways.js";

/**
 * @import { Warning } from "../../../js/inspect/index.js"
 * @import { Controller, Experiment } from "../controller.js"
 * @import { Whose } from "./screen.js"
 * @import { Cure, PageRemedy, Way } from "./ways.js"
 */

/** @type {(words: string) => PageRemedy} */
const inWords = (words) => ({ action: "in-words", words });
/** @type {(words: string) => (experiment: Experiment) => PageRemedy[]} */
const underColumns =
  (words) =>
  ({ data }) =>
    data.table ? [inWords(`${words} under ${COLUMNS}`)] : [];
const fewerFits = () => [inWords("search fewer values"), inWords("use fewer folds")];

/** @type {Record<string, (experiment: Experiment) => PageRemedy[]>} Where the page knows better what can be done. */
const OWN_REMEDIES = {
  "one-class": ({ data, split }) =>
    data.table && split.testSize + split.validationSize === 0
      ? [inWords("add rows of another class")]
      : [{ action: "stratify", to: true }, { action: "resize-split" }, { action: "more-rows" }],
  "too-many-classes": underColumns(`say that it holds ${quoted("an amount")}`),
  "undefined-metric/in-folds": () => [
    { action: "fewer-folds" },
    { action: "shuffle-folds" },
    { action: "more-rows" },
  ],
  "invalid-input/negative-features": () => [{ action: "unit-range" }, { action: "change", param: "kernel" }],
  "too-large/levels": () => [{ action: "remove-step", type: "OneHotEncoder" }],
  "too-large/fits": fewerFits,
  "invalid-experiment/too-many-fits": fewerFits,
  "invalid-experiment/too-many-candidates": () => [
    inWords("search fewer values"),
    inWords(`choose ${quoted("Random")} in place of ${quoted("Grid")}`),
  ],
  "invalid-experiment/unshuffled": ({ split }) => [
    { action: "set", param: split.shuffle ? "split.stratify" : "split.shuffle", to: !split.shuffle },
  ],
  "invalid-experiment/searched-leak": () => [{ action: "fit-on-training-rows" }],
  "guessed-target": underColumns("choose another"),
  "left-out": underColumns("choose for yourself"),
};

/** @param {Way[]} ways */
const either = (ways) =>
  listed(
    ways.map(({ words }) => words),
    "or",
    ",",
  );

/**
 * @param {Warning} report
 * @param {Controller} controller
 * @param {Whose} [whose]
 * @returns {{ text: string, cures: Cure[] }}
 */
export function adviceOn(report, controller, whose) {
  const screen = new Screen(controller, whose);
  const { experiment, isLab } = screen;
  const own = /** @type {Warning["remedies"]} */ (OWN_REMEDIES[kindOf(report) ?? ""]?.(experiment));
  const { remedies = [], values = {} } = suitedTo(
    { ...report, remedies: own ?? report.remedies },
    experiment,
  );
  const all = remedies.flatMap(
    (remedy) => /** @type {any} */ (WAYS[remedy.action])?.(remedy, screen, values) || [],
  );
  /** @type {Way[]} */
  const ways = all.filter((way, i) => all.findIndex(({ words }) => words === way.words) === i);
  const here = ways.filter((way) => isLab || way.isInFigure);
  const sentences = [problemOf(report, screen)];
  if (here.length > 0) sentences.push(`${capitalised(either(here))}.`);
  else if (ways.length > 0) sentences.push(`After ${quoted("Open in lab")} you can ${either(ways)}.`);
  return { text: sentences.join(" "), cures: here.flatMap(({ cure }) => cure ?? []) };
}

/**
 * A formula that is no kernel is said to be so once, without what follows from it. Where its box is on screen, the
 * verdict under the box says it.
 * @param {readonly Warning[]} reports
 * @param {Controller} controller
 * @param {Whose} [whose]
 */
export function withoutEchoes(reports, controller, whose) {
  const cause = reports.find(({ code, values }) => code === "indefinite-kernel" && !values?.fits);
  if (!cause) return reports;
  const { showsFormula } = new Screen(controller, whose);
  return reports.filter((one) => (one === cause ? !showsFormula : one.code !== "not-positive-definite"));
}

/**
 * For a place that has no room for a button.
 * @param {Warning} report
 * @param {Controller} controller
 * @param {Whose} [whose]
 */
export const sentenceFor = (report, controller, whose) => adviceOn(report, controller, whose).text;
