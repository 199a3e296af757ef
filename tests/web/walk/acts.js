// All that a person can do in the walk. To add an act, add a line: `name: [arbitrary, (tab, value) => ...]`.
// The group says what the rules expect of it. An act may be refused with a KernelscopeError.
import fc from "fast-check";
import { editableForm, isEditable } from "../../../web/engine/worker/editable.js";
import { Run } from "../../../web/engine/worker/run.js";
import { isBlank, pointsIn } from "../../../web/shared/drawn-points.js";
import { changeColumns, chooseData, importTable, startDrawing } from "../../../web/state/acts/data.js";
import { setSteps, setTargetTransform } from "../../../web/state/acts/model.js";
import { addPoint, clearPoints, editOf, erasePoint } from "../../../web/state/acts/points.js";
import { addVariant, adoptVariant, removeVariant } from "../../../web/state/acts/variants.js";
import { setCalibration, setThresholdAim } from "../../../web/state/acts/wrappers.js";
import { adoptFirstModel } from "../../../web/state/first-model.js";
import {
  deleteExperiment,
  duplicateExperiment,
  listExperiments,
  renameExperiment,
} from "../../../web/state/keeping/list.js";
import {
  modelsFor,
  newStep,
  OPENING,
  SOURCES,
  splitFor,
  unlabelledModels,
} from "../../../web/state/presets.js";
import { FORMULA_EDITS } from "./formulas.js";
import { TUNE_EDITS, TUNE_LOOKS, withLabels } from "./tuning.js";

const nothing = fc.constant(null);
const index = fc.nat(20);
const amount = fc.constantFrom(0.01, 0.3, 2, 50);
const pick = (list, at) => list[at % list.length];
const modelType = ({ experiment }, at) => pick(modelsFor(experiment.data.task), at).type;
const SMALL_SOURCES = SOURCES.filter(({ name }) => ["moons", "blobs", "curve", "iris"].includes(name));

/** With `isWide`, it is large enough to be stored apart from its experiment. */
export function tableOf(seed, isWide) {
  const unused = Array.from({ length: isWide ? 130 : 1 }, (_, j) => `unused ${j}`);
  const rows = Array.from({ length: 40 }, (_, i) => [
    (i * 7 + seed) % 11,
    (i % 2) + i / 50,
    i % 2 ? "yes" : "no",
    Math.floor(i / 4),
    1 + (i % 3),
    ...unused.map(() => i),
  ]);
  const table = { columns: ["a", "b", "answer", "group", "weight", ...unused], rows };
  const data = { table, target: "answer", features: ["a", "b"], task: "classification" };
  return {
    data,
    split: splitFor(data.task, rows.length, { count: 2, smallest: 20 }),
    label: `table ${seed}`,
  };
}

/** @returns {Promise<string | undefined>} */
const listed = async ({ session }, at) => pick(await listExperiments(session), at)?.key;

/** What an edit of the points starts from, if they can be edited. */
function editFor({ experiment }) {
  if (isBlank(experiment.data)) return editOf(experiment);
  const run = new Run(experiment, false);
  return isEditable(run) && editOf(experiment, editableForm(run));
}

/** These may change the experiment in hand, or put another in its place. */
export const EDITS = {
  setParam: [
    fc.tuple(fc.constantFrom("gamma", "alpha", "C"), amount),
    ({ controller }, [name, value]) => controller.setParams({ [name]: value }, { variant: null }),
  ],
  drag: [
    amount,
    ({ controller }, gamma) => controller.setParams({ gamma }, { variant: null, gesture: "gamma" }),
  ],
  reseed: [index, ({ controller }, seed) => controller.setParams({ "split.randomState": seed })],
  chooseModel: [
    index,
    ({ controller }, at) =>
      setSteps(
        controller,
        controller.experiment.steps.with(-1, newStep(modelType(controller, at), controller.experiment.data)),
      ),
  ],
  chooseUnlabelled: [
    index,
    ({ controller }, at) => {
      const { steps, data } = controller.experiment;
      setSteps(controller, steps.with(-1, newStep(pick(unlabelledModels(), at).type, data, steps.at(-1))));
    },
  ],
  addStep: [
    fc.tuple(fc.constantFrom("SelectKBest", "KernelPCA"), fc.constantFrom("training-rows", "all-rows")),
    ({ controller }, [type, fitOn]) => {
      const { steps, data } = controller.experiment;
      setSteps(controller, steps.toSpliced(-1, 0, { ...newStep(type, data), fitOn }));
    },
  ],
  toggleRole: [
    fc.constantFrom("group", "weight"),
    ({ controller }, role) => {
      const { data, split } = controller.experiment;
      const { [role]: column, ...without } = data;
      const at = data.table?.columns.indexOf(role) ?? -1;
      // The dialog refuses a column with gaps, such as a drawn point leaves.
      if (at >= 0 && data.table.rows.every((row) => row[at] !== null))
        changeColumns(controller, { data: column ? without : { ...data, [role]: role }, split });
    },
  ],
  chooseData: [index, ({ controller }, at) => chooseData(controller, pick(SMALL_SOURCES, at).data)],
  dropColumn: [
    nothing,
    ({ controller }) => {
      const { data, split } = controller.experiment;
      if (data.features?.includes("b") && !isBlank(data))
        changeColumns(controller, { data: { ...data, features: ["a"] }, split });
    },
  ],
  transformTarget: [
    fc.constantFrom(undefined, "standardize", "log"),
    ({ controller }, transform) => setTargetTransform(controller, transform),
  ],
  calibrate: [
    fc.constantFrom(undefined, "sigmoid", "isotonic"),
    ({ controller }, method) => setCalibration(controller, method),
  ],
  tuneThreshold: [
    fc.constantFrom(undefined, { scoring: "f1" }, { costs: { falsePositive: 1, falseNegative: 5 } }),
    ({ controller }, aim) => setThresholdAim(controller, aim),
  ],
  endFirstSearch: [
    amount,
    ({ controller }, C) => adoptFirstModel(controller, { steps: [{ type: "SVC", C }], sentence: "Tried." }),
  ],
  ...TUNE_EDITS,
  ...FORMULA_EDITS,
  ...withLabels({
    addVariant: [index, ({ controller }, at) => addVariant(controller, modelType(controller, at))],
    removeVariant: [
      index,
      ({ controller }, at) => removeVariant(controller, at % controller.variants.length),
    ],
    adoptVariant: [index, ({ controller }, at) => adoptVariant(controller, at % controller.variants.length)],
  }),
  drawPoint: [
    index,
    ({ controller }, at) => {
      const edit = editFor(controller);
      if (!edit) return;
      const label = isBlank(edit.data) ? pick("AB", at) : pick(pointsIn(edit.data), at).label;
      addPoint(controller, edit, { x: at / 10, y: at % 3, label });
    },
  ],
  erasePoint: [
    index,
    ({ controller }, at) => {
      const edit = editFor(controller);
      if (edit && at < pointsIn(edit.data).length) erasePoint(controller, edit, at);
    },
  ],
  clearPoints: [
    nothing,
    ({ controller }) => editFor(controller) && clearPoints(controller, editFor(controller)),
  ],
  undo: [nothing, ({ session }) => session.history.undo()],
  redo: [nothing, ({ session }) => session.history.redo()],
};

/** These put another experiment in hand, and must leave the one before as it was. */
export const OPENINGS = {
  importTable: [
    fc.tuple(index, fc.boolean()),
    ({ controller }, table) => importTable(controller, tableOf(...table)),
  ],
  draw: [nothing, ({ controller }) => startDrawing(controller)],
  openLink: [amount, ({ session }, C) => session.open({ ...OPENING, steps: [{ type: "SVC", C }] })],
  startOver: [nothing, ({ session }) => session.startOver()],
  openListed: [index, async (tab, at) => tab.session.openStored((await listed(tab, at)) ?? "none")],
};

/** These must leave the experiment in hand computing what it did. */
export const LOOKS = {
  ...TUNE_LOOKS,
  visit: [
    fc.constantFrom("fit", "data", "tune", "compare", "inside"),
    ({ controller }, tab) => {
      controller.setView({ tab }, { minor: true });
      return [controller.tuning(), controller.variants];
    },
  ],
  reveal: [
    fc.constantFrom({}, { model: "best" }, { variant: 0 }),
    ({ controller }, subject) => controller.reveal(subject),
  ],
  rename: [
    index,
    async (tab, at) => renameExperiment(tab.session, (await listed(tab, at)) ?? "none", `name ${at}`),
  ],
  duplicate: [index, async (tab, at) => duplicateExperiment(tab.session, (await listed(tab, at)) ?? "none")],
  deleteAndUndo: [
    index,
    async (tab, at) => {
      const key = await listed(tab, at);
      if (key && !tab.browser.isFull) await (await deleteExperiment(tab.session, key))();
    },
  ],
  fillOrFreeStorage: [
    fc.constantFrom(true, false, false),
    ({ browser }, isFull) => Object.assign(browser, { isFull }),
  ],
};

/** These give the key of the experiment that the person asked to lose. */
export const DELETIONS = {
  delete: [
    index,
    async (tab, at) => {
      const key = await listed(tab, at);
      if (key) await deleteExperiment(tab.session, key);
      return key;
    },
  ],
};

export const RELOADS = {
  reload: [nothing, (tab) => tab.reload()],
  reloadTwice: [nothing, async (tab) => (await tab.reload()).reload()],
};
