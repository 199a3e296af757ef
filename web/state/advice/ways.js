// A warning's remedies as things to do on this screen. One that cannot be done here has no way.
import { changeFor, definitionOf, scorers, traitsOf, valueAt } from "../../../js/inspect/index.js";
import { balanceClasses, leaveOutFeature } from "../acts/cures.js";
import { useSetting } from "../acts/grids.js";
import { approximateKernel, scaleToUnitRange, setScaling, setSteps } from "../acts/model.js";
import { changeSearch } from "../acts/search.js";
import { setSplit } from "../acts/variants.js";
import { valueName } from "../labels.js";
import { settingOf } from "./problems.js";
import { quoted } from "./screen.js";

/**
 * @import { Remedy } from "../../../js/inspect/index.js"
 * @import { Control } from "../labels.js"
 * @import { Place } from "../params.js"
 * @import { Screen } from "./screen.js"
 *
 * @typedef {{ label: string, follow: () => void }} Cure A button, and the act behind it.
 * @typedef {object} Way
 * @property {string} words What to do, to begin a sentence with.
 * @property {boolean} [isInFigure] Whether a figure's reader can do it too.
 * @property {Cure} [cure]
 *
 * @typedef {Remedy | { action: "in-words", words: string } | { action: "unit-range" }} PageRemedy
 * @typedef {{ [Action in PageRemedy["action"]]:
 *   (remedy: PageRemedy & { action: Action }, screen: Screen, values: Record<string, any>) => Way | undefined | false
 * }} Ways
 */

const SCALING = quoted("Scale the features first");
export const COLUMNS = quoted("Columns…");

/** @type {(type: string) => string} */
const titleOf = (type) => definitionOf({ type }).title;

/**
 * @param {Control} control
 * @param {any} value
 */
const offers = ({ choices, min = -Infinity, max = Infinity }, value) =>
  choices ? choices.includes(value) : !(value < min || value > max);

/**
 * Moving one control. The button does just what the control would.
 * @param {Screen} screen
 * @param {Place} place
 * @param {string} words
 * @param {unknown} [to]
 * @returns {Way}
 */
function moving(screen, place, words, to) {
  const { controller, variant = null } = screen;
  const control = screen.control(place);
  const way = { words, isInFigure: Boolean(control) };
  const isOneChange = to !== undefined && to !== valueAt(place.owner, place.name) && place.param.accepts(to);
  if (!isOneChange || (control && !offers(control, to))) return way;
  const name = screen.label(place);
  const label =
    typeof to === "boolean" ? `Turn ${name} ${to ? "on" : "off"}` : `Set ${name} to ${valueName(to)}`;
  const follow = () => controller.setParams({ [control?.name ?? place.key]: to }, control ? {} : { variant });
  return { ...way, cure: { label, follow } };
}

/** @type {(verb: string, side: string) => Ways["raise"]} */
const move =
  (verb, side) =>
  ({ param, from, to }, screen) => {
    const place = screen.place(param, from);
    if (!place) return undefined;
    if (screen.isSearched(place)) return { words: `search ${side} values of ${quoted(screen.label(place))}` };
    return moving(screen, place, `${verb} ${screen.signpost(place)}`, to);
  };

/** @type {Ways["set"]} */
function set({ param, to }, screen, values) {
  const place = screen.place(param, values[param]);
  if (!place) return undefined;
  if (screen.isSearched(place)) return { words: `search other values of ${quoted(screen.label(place))}` };
  if (valueAt(place.owner, place.name) === to) return undefined;
  const name = screen.signpost(place);
  const words =
    typeof to === "boolean" ? `${to ? "tick" : "untick"} ${name}` : `set ${name} to ${valueName(to)}`;
  return moving(screen, place, words, to);
}

/** @type {(screen: Screen, verb: string) => Way | undefined} */
function changingRows(screen, verb) {
  const place = screen.place("data.nSamples");
  return place && moving(screen, place, `${verb} ${screen.signpost(place)}`);
}

/**
 * A remedy that the library can turn into one change.
 * @param {Remedy} remedy
 * @param {Screen} screen
 * @param {string} words
 * @param {string} label
 * @returns {Way}
 */
function changing(remedy, { controller, experiment, variant }, words, label) {
  const { steps, split, search } = changeFor(experiment, remedy) ?? {};
  if (steps) return { words, cure: { label, follow: () => setSteps(controller, steps, variant) } };
  if (search) return { words, cure: { label, follow: () => changeSearch(controller, search, variant) } };
  return split ? { words, cure: { label, follow: () => setSplit(controller, split, variant) } } : { words };
}

/** @type {Ways} */
export const WAYS = {
  raise: move("raise", "higher"),
  lower: /** @type {any} */ (move("lower", "lower")),
  set,
  change: ({ param }, screen) => {
    const place = screen.place(param);
    return place && moving(screen, place, `change ${screen.signpost(place)}`);
  },
  "use-model": (remedy, screen) => {
    const title = titleOf(remedy.type);
    const suited = remedy.params ? ", with settings that suit these rows" : "";
    return changing(remedy, screen, `choose the model ${quoted(title)}${suited}`, `Use ${title}`);
  },
  "remove-step": (remedy, screen) =>
    changing(remedy, screen, "remove that step", `Remove ${titleOf(remedy.type)}`),
  "approximate-kernel": (_, { controller, variant }) => ({
    words: "approximate the kernel",
    cure: {
      label: `Use ${titleOf("Nystroem")}`,
      follow: () => approximateKernel(controller, "Nystroem", variant),
    },
  }),
  "use-setting": ({ params }, screen) => ({
    words: "use that one",
    // A click on a figure's map does the same.
    isInFigure: true,
    cure: {
      label: `Use ${settingOf(params, screen)}`,
      follow: () => useSetting(screen.controller, params, screen.variant),
    },
  }),
  "use-scoring": (remedy, screen) => {
    const { title } = scorers[remedy.to];
    return changing(remedy, screen, `choose the metric ${quoted(title)}`, `Search by ${title}`);
  },
  "fewer-folds": (remedy, screen) =>
    Boolean(screen.experiment.search) &&
    changing(remedy, screen, "use fewer folds", `Use ${remedy.to} folds`),
  "shuffle-folds": (remedy, screen) =>
    screen.experiment.search?.cv.shuffle !== undefined &&
    changing(remedy, screen, `tick ${quoted("shuffled")}`, "Shuffle the folds"),
  "shuffle-split": (remedy, screen) =>
    changing(remedy, screen, `tick ${quoted("shuffle")} in the Data panel`, "Shuffle the split"),
  "keep-order": (remedy, screen) =>
    changing(remedy, screen, `untick ${quoted("shuffle")} in the Data panel`, "Keep the rows in order"),
  "add-to-grid": (remedy, screen) => {
    const setting = settingOf({ [remedy.key]: remedy.value }, screen);
    return changing(remedy, screen, `search ${setting} too`, `Search ${setting} too`);
  },
  "leave-out-feature": ({ feature }, { controller }) => ({
    words: `leave it out under ${COLUMNS}`,
    cure: { label: "Leave it out", follow: () => leaveOutFeature(controller, feature) },
  }),
  "balance-classes": ({ type }, { controller, experiment }) => ({
    words: `give every class the same weight${type ? `, which the model ${quoted(titleOf(type))} can` : ""}`,
    cure: { label: "Balance the classes", follow: () => balanceClasses(controller, experiment.search, type) },
  }),
  "remove-from-grid": (remedy, screen) =>
    changing(remedy, screen, "stop searching it", `Stop searching ${screen.nameOf(remedy.key)}`),
  "rename-in-grid": (remedy, screen) => {
    const owner = titleOf(screen.place(remedy.to)?.owner.type);
    return changing(remedy, screen, `search that of ${quoted(owner)} instead`, `Search that of ${owner}`);
  },
  stratify: ({ to }, screen) => {
    const way = set({ action: "set", param: "split.stratify", to }, screen, {});
    // It needs a shuffle too, and only classes can be balanced.
    if (!way || !to || screen.experiment.split.shuffle) return way;
    const words = `tick ${quoted("shuffle")} and ${quoted("stratify")}`;
    return changing({ action: "stratify", to }, screen, words, "Shuffle and stratify");
  },
  "scale-features": (_, { controller, experiment, variant }) =>
    // That scaler makes features negative.
    !experiment.steps.some((step) => step.kernel && traitsOf(step).needsNonNegative) && {
      words: `tick ${SCALING}`,
      cure: { label: "Scale the features", follow: () => setScaling(controller, true, variant) },
    },
  "unit-range": (_, { controller, variant }) => ({
    words: "scale them to lie from 0 to 1",
    cure: { label: `Add ${titleOf("MinMaxScaler")}`, follow: () => scaleToUnitRange(controller, variant) },
  }),
  "scale-target": (remedy, screen) =>
    screen.experiment.data.task === "regression" &&
    changing(remedy, screen, "standardise the target", "Standardise the target"),
  "scale-features-and-target": (remedy, screen) =>
    changing(remedy, screen, `tick ${SCALING} and standardise the target`, "Scale both"),
  "no-logarithm": (remedy, screen) =>
    changing(remedy, screen, "standardise the target instead", "Standardise the target"),
  "remove-threshold": (remedy, screen) => changing(remedy, screen, "do without it", "Remove the threshold"),
  "more-rows": (_, screen) =>
    changingRows(screen, "raise") ??
    (Boolean(screen.experiment.data.table) && { words: "add rows to the data" }),
  "less-data": (_, screen) =>
    changingRows(screen, "lower") ??
    (Boolean(screen.experiment.data.table) && { words: "open a table with fewer rows" }),
  "fewer-features": (_, { experiment }) =>
    Boolean(experiment.data.table) && { words: `leave out irrelevant features under ${COLUMNS}` },
  "merge-classes": (_, { experiment }) =>
    Boolean(experiment.data.table) && { words: "merge or remove the rare classes in your table" },
  "free-memory": () => ({ words: "close other tabs and programs", isInFigure: true }),
  "resize-split": (_, screen) => {
    const place = ["split.testSize", "split.validationSize"]
      .flatMap((key) => screen.place(key) ?? [])
      .find((one) => screen.control(one));
    return place
      ? moving(screen, place, `change ${screen.signpost(place)}`)
      : { words: `change the size of ${quoted("test")} or ${quoted("validation")} in the Data panel` };
  },
  "fit-on-training-rows": (remedy, screen) =>
    changing(remedy, screen, "fit it on the training rows only", "Fit on training rows"),
  "reseed-fresh": (remedy, screen) =>
    changing(remedy, screen, "draw them with another seed", "Draw new points"),
  "in-words": ({ words }) => ({ words }),
};
