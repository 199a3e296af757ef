import assert from "node:assert/strict";
import { test } from "node:test";
import { READ_OPTIONS } from "../../js/tables/options.js";
import { ROLES } from "../../js/tables/roles.js";
import readTables from "../../web/app/import/read-table.task.js";
import { OPTION_LABELS, ROLE_LABELS, reworded } from "../../web/app/import/wording.js";
import { changeColumns } from "../../web/state/acts/data.js";
import { Controller } from "../../web/state/controller.js";
import { pack, unpack } from "../../web/state/keeping/packing.js";
import { splitFor } from "../../web/state/presets.js";
import { visits } from "../experiment/visits.js";

let id = 0;
const preview = (source, choices, read) =>
  readTables({}, { sources: { main: { id: ++id, source, read } }, choices });
const lines = (header, count, line) =>
  [header, ...Array.from({ length: count }, (_, i) => line(i))].join("\n");
const SOUND = lines("x,z,kind", 12, (i) => `${i}.5,${i % 5},${"ab"[i % 2]}`);

test("every reading option and every role has a field", () => {
  assert.deepEqual(
    [Object.keys(OPTION_LABELS), Object.keys(ROLE_LABELS)],
    [Object.keys(READ_OPTIONS), Object.keys(ROLES)],
  );
});

test("a refusal names the fields that end it, and no key of the format", async () => {
  for (const [asked, options, pattern] of [
    [["x;y\n1.234;a\n2.345;b\n"], ["decimal"], /Set “Decimal mark” to point for 1.234, or to comma for 1234/],
    [["size\n1,5\n2,5\n"], ["decimal", "delimiter"], /or “Separator” to comma for two/],
    [
      ["a,2\n1,5\n2,6\n"],
      ["header", "skipRows"],
      /“First row holds names” to yes or no, or “Rows to skip above” to 1/,
    ],
    [[`${SOUND}\n1,2,a,3\n`], ["dropRagged"], /hold ","; or set “Drop uneven rows”/],
    [[SOUND, {}, { skipRows: 50 }], ["skipRows", "skipFooter"], /after “Rows to skip above”/],
    [[SOUND, {}, { skipRows: "two" }], ["skipRows"], /^“Rows to skip above” is "two"/],
    [[SOUND, {}, { numberColumns: ["skipRows"] }], ["numberColumns"], /^“Read as numbers”.*"skipRows"/],
    [
      [SOUND, { target: "kind", task: "regression" }],
      [],
      /Under “It holds”, choose classes, or choose another column under “Predict”/,
    ],
    [[SOUND, { target: "kind", features: [] }], [], /Tick at least one/],
  ]) {
    const said = reworded((await preview(...asked)).problem.message);
    assert.match(said.text, pattern);
    assert.deepEqual(said.options, options);
  }
  const { warnings } = await preview(`Title\n${SOUND.replaceAll(",", ";").replaceAll(".", ",")}`);
  assert.deepEqual(
    warnings.map(({ message }) => /\(see “(.*)” in Options/.exec(reworded(message).text)[1]),
    ["Separator", "Rows to skip above", "Decimal mark"],
  );
});

test("a table that no model could learn from is shown, but not accepted", async () => {
  for (const [source, choices, pattern] of [
    ["x,z,kind\n1,2,a\n2,4,b\n3,1,a\n", {}, /Only 3 rows have/],
    [SOUND, { target: "x", task: "classification" }, /12 different values in 12 rows/],
    [SOUND, { target: "x", group: "kind" }, /only 2 different values/],
  ]) {
    const { table, problem } = await preview(source, choices);
    assert.equal(table.columns.length, 3);
    assert.match(problem.message, pattern);
  }
  assert.equal((await preview("x,z,kind\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n")).problem, undefined);
});

test("no other target takes the place of one with a single class, or of the one that was chosen", async () => {
  const { choices, problem } = await preview(lines("x,z,label", 12, (i) => `${i}.5,${i % 2},yes`));
  assert.equal(choices.target, "label");
  assert.match(problem.message, /"label" is "yes" in every row/);
  assert.equal(
    (await preview(lines("site,x,z,label", 12, (i) => `A,${i}.5,${i % 3},${i % 2}`))).suggestion.target,
    "label",
  );
  assert.equal((await preview(SOUND, { target: "z" }, { mergeCase: false })).suggestion.target, "z");
  assert.equal((await preview(SOUND, { target: "z" }, { header: false })).suggestion.target, "column3");
});

test("other columns keep the split, but for what they rule out", () => {
  const data = {
    table: visits(20),
    target: "ill",
    task: "classification",
    positiveClass: "yes",
    features: ["a", "b"],
    categorical: [],
  };
  const split = { testSize: 30, validationSize: 0.1, randomState: 7, stratify: true };
  const search = { grid: { C: [1, 10] }, nested: 3 };
  const after = (changes) => {
    const controller = new Controller({ kernelscope: 1, data, split, steps: [{ type: "SVC" }], search });
    const before = controller.experiment;
    const next = { ...data, ...changes };
    changeColumns(controller, {
      data: next,
      split: splitFor(next.task, 80, next.task === "regression" ? undefined : { count: 2, smallest: 40 }),
    });
    return [before, controller.experiment];
  };
  assert.equal(...after({}));
  for (const changes of [
    { features: ["a"] },
    { positiveClass: "no" },
    { target: "fever", positiveClass: 1 },
  ]) {
    const [before, now] = after(changes);
    assert.deepEqual([now.split, now.search.grid], [before.split, before.search.grid]);
  }
  const [before, amounts] = after({ target: "dose", task: "regression", positiveClass: null });
  assert.deepEqual(amounts.split, { ...before.split, stratify: false });
  const [, grouped] = after({ group: "patient" });
  assert.deepEqual([grouped.split, grouped.search], [{ ...before.split, testSize: 0.2 }, before.search]);
});

test("a large test table is stored apart from its experiment, and comes back", async () => {
  const data = { table: visits(5), target: "ill", test: { table: visits(1000, 100) } };
  const { experiment } = new Controller({ kernelscope: 1, data, steps: [{ type: "SVC" }] });
  const { packed, textOf } = pack(experiment);
  assert.deepEqual([packed.experiment.data.test.table], packed.tables);
  const database = { tables: async (keys) => keys.map((key) => [key, textOf(key)]) };
  assert.deepEqual((await unpack(packed, database)).data, experiment.data);
});
