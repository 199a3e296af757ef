// The lab with a model that learns without labels, and with rows that are pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Run } from "../../web/engine/worker/run.js";
import { Mark } from "../../web/shared/marks.js";
import { chooseData, importTable } from "../../web/state/acts/data.js";
import { learnToDenoise, setSteps } from "../../web/state/acts/model.js";
import { LabController } from "../../web/state/lab-controller.js";
import { MORE_SOURCES, newStep, OPENING, splitFor, unlabelledModels } from "../../web/state/presets.js";
import { mixedTable } from "../experiment/support.js";
import { assertClose } from "../support/reference.js";
import { tasks } from "./tasks.js";

const [CO2, DIGITS] = MORE_SOURCES.map(({ data }) => data);
const ask = (name, lab, options = {}) =>
  tasks.get(name)(new Run(lab.experiment, false), { aspect: 1, ...options });

function labWith(type, changes) {
  const lab = new LabController({ ...OPENING, ...changes });
  const { steps, data } = lab.experiment;
  setSteps(lab, steps.with(-1, newStep(type, data, steps.at(-1))));
  return lab;
}

test("such a model drops the search, is offered none, and stays when the data change", () => {
  for (const { type } of unlabelledModels()) {
    const lab = labWith(type, { search: { grid: { gamma: [1, 2] } } });
    assert.deepEqual([lab.experiment.search, lab.tuning().search, lab.variants], [null, null, []]);
    chooseData(lab, CO2);
    assert.equal(lab.experiment.steps.at(-1).type, type);
    assert.equal(ask("scores", lab).parts[0].baseline, null);
  }
});

test("the detector's pictures count the same outliers as its score", () => {
  const lab = labWith("OneClassSVM", { split: { testSize: 0 } });
  const { outlierShare } = ask("scores", lab).parts[0].model;
  const { points, outlierCount } = ask("outliers", lab);
  assert.equal(points.marks.filter((mark) => mark & Mark.wrong).length, outlierCount);
  const { edges, parts } = ask("outlier-scores", lab);
  const outside = parts[0].shares.reduce((sum, share, bin) => sum + (edges[bin] < 0 ? share : 0), 0);
  assertClose([outlierCount / 300, outside], [outlierShare, outlierShare], 1e-12);
});

test("a table with no target opens on kernel PCA, and shows no column that it lacks", () => {
  const lab = new LabController(OPENING);
  importTable(lab, {
    data: { table: mixedTable, target: false },
    split: splitFor("regression", 48),
    label: "",
  });
  assert.equal(lab.view.firstModel, undefined);
  assert.deepEqual(ask("predictions", lab).columns, ["Row", "Part", "KPC1", "KPC2", ...mixedTable.columns]);
  assert.deepEqual(
    ask("predict-row", lab, { typed: [] }).scores.map(({ name }) => name),
    ["KPC1", "KPC2"],
  );
});

test("digits are drawn as themselves, and the offered setting removes noise from unseen ones", () => {
  const lab = new LabController(OPENING);
  chooseData(lab, DIGITS);
  const { examples, counts } = ask("confusion", lab);
  assert.equal(
    examples.filter(({ actual, predicted }) => actual === "3" && predicted === "3").length,
    counts[3][3],
  );
  const { picture, terms } = ask("contributions", lab, { probe: { row: 1 } });
  assert.deepEqual(
    [...picture.inks.slice(0, 8)].map((ink) => 16 * ink),
    [0, 0, 5, 13, 9, 1, 0, 0],
  );
  assert.equal(terms[0].picture.inks.length, 64);
  learnToDenoise(lab);
  const { part, stages } = ask("denoising", lab);
  assert.equal(part, "validation");
  assert.ok(stages[2].error < 0.6 * stages[1].error, `${stages[2].error} of ${stages[1].error}`);
});
