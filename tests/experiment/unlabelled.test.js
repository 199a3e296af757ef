// Experiments that end in KernelPCA or OneClassSVM.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { toJavaScript } from "../../js/experiment/javascript/index.js";
import { loadDataset, predictRecords, rocAucScore, toPython } from "../../js/index.js";
import { kernelscope, scratch } from "../cli/support.js";
import { assertClose } from "../support/reference.js";
import { assertSameScores, runScripts } from "./python.js";
import { logOf } from "./scripts.js";
import { codesOf, experiment, mixedTable, refusal, run } from "./support.js";

const SCALER = { type: "StandardScaler" };
const PROJECTION = { type: "KernelPCA", kernel: "rbf", nComponents: 3, fitInverseTransform: true };
const DETECTOR = { type: "OneClassSVM", nu: 0.25, gamma: 0.02, tol: 1e-9 };
const TABLE = { table: mixedTable };
const CSV = [mixedTable.columns, ...mixedTable.rows].map((row) => row.join(",")).join("\n");

test("with no target named, none is guessed, and every column is a feature", async () => {
  for (const model of [PROJECTION, DETECTOR]) {
    const given = experiment({ data: { ...TABLE, test: TABLE }, steps: [SCALER, model] });
    const whole = normalizeExperiment(given);
    assert.deepEqual(normalizeExperiment(whole), whole);
    const result = await run(given);
    assert.deepEqual([result.data.target, result.data.features], ["", mixedTable.columns]);
    assert.deepEqual([result.baseline.test, result.advice], [null, []]);
    assert.ok(!codesOf(result).includes("guessed-target"));
    assertClose(Object.values(result.scores.test), Object.values(result.scores.train), 0);
  }
});

test("a projection reports the variance of its components, and ignores the target", async () => {
  const { task, scores, fit } = await run({
    data: { dataset: "iris" },
    split: { testSize: 0 },
    steps: [{ type: "KernelPCA", nComponents: 2 }],
  });
  assert.equal(task, "projection");
  assertClose(fit.explainedVarianceRatio, [0.9246, 0.0531], 1e-4);
  assertClose(scores.train.variance, (fit.eigenvalues[0] + fit.eigenvalues[1]) / 150, 1e-12);
});

test("a detector is scored on finding the positive class", async () => {
  const { task, scores, model } = await run({
    data: { dataset: "breast-cancer" },
    split: { testSize: 0 },
    steps: [SCALER, DETECTOR],
  });
  const { X, y } = loadDataset("breast-cancer");
  const flagged = [...model.predict(X)].flatMap((label, row) => (label === -1 ? y[row] : []));
  const found = flagged.filter((label) => label === "M").length;
  assert.equal(task, "detection");
  assertClose(
    Object.values(scores.train),
    [
      flagged.length / 569,
      found / flagged.length,
      found / 212,
      1 - rocAucScore(y, model.decisionFunction(X)),
    ],
    1e-12,
  );
});

test("what needs labels is refused, with the way out", async () => {
  for (const [changes, pattern] of [
    [{ steps: [PROJECTION], search: {} }, /^search scores predictions of a target.*variants/],
    [{ data: { ...TABLE, target: false }, steps: [{ type: "SVC" }] }, /^data\.target is false, but SVC/],
    [{ data: TABLE, split: { stratify: true }, steps: [DETECTOR] }, /no target has no classes/],
    [{ data: { ...TABLE, weight: "weight" }, steps: [SCALER, PROJECTION] }, /KernelPCA.*weight/],
    [{ data: TABLE, steps: [{ type: "SelectKBest" }, DETECTOR] }, /SelectKBest needs a target/],
    [{ data: { table: { columns: [""], rows: [[1], [2]] } }, steps: [DETECTOR] }, /no name/],
  ])
    await assert.rejects(run(changes), refusal(pattern));
});

test("both scripts print the result's scores", async () => {
  const given = [
    { data: TABLE, steps: [SCALER, PROJECTION] },
    { data: { dataset: "digits" }, split: { testSize: 0.9 }, steps: [{ ...PROJECTION, gamma: 0.001 }] },
    { steps: [{ ...PROJECTION, kernel: "laplacian" }], split: { validationSize: 0.2, fresh: {} } },
    { steps: [{ type: "KernelPCA", kernel: "sigmoid", gamma: 2 }] },
    { data: TABLE, steps: [SCALER, DETECTOR] },
    { data: { ...TABLE, target: "ripe", weight: "weight" }, steps: [SCALER, DETECTOR] },
  ].map(experiment);
  const outputs = await runScripts(given.map((one) => toPython(one)));
  for (const [i, one] of given.entries()) {
    const result = await run(one);
    assertSameScores(outputs[i], result);
    const log = await logOf(toJavaScript(one));
    for (const [part, metrics] of Object.entries(result.scores)) {
      for (const [metric, score] of Object.entries(metrics ?? {}))
        assertClose(log[`${part} ${metric}`], [score], 1e-12, `${i}: ${part} ${metric}`);
    }
  }
});

test("the command reports them, and their saved models answer for a file and for records", async () => {
  const records = mixedTable.rows.map((row) =>
    Object.fromEntries(mixedTable.columns.map((name, j) => [name, row[j]])),
  );
  for (const [model, report, flags, header] of [
    [PROJECTION, /3 components hold \d+\.\d% of/, [], "KPC1,KPC2,KPC3"],
    [DETECTOR, /Share of outliers +0\.\d+ +0\.\d+\n/, ["--scores"], "prediction,decision"],
  ]) {
    const given = experiment({ data: { file: "fruit.csv" }, steps: [SCALER, model] });
    const cwd = scratch({ "fruit.csv": CSV, "fruit.json": JSON.stringify(given) });
    const { stdout } = await kernelscope(["run", "fruit.json", "--save-model", "model.json"], { cwd });
    assert.match(stdout, /5 features; no target/);
    assert.match(stdout, report);
    const predicted = await kernelscope(["predict", "model.json", "fruit.csv", ...flags], { cwd });
    const [first, ...lines] = predicted.stdout.trim().split(/\r?\n/);
    assert.equal(first, header);
    const wanted = predictRecords((await run(given, { baseDir: cwd })).saveModel(), records);
    assertClose(
      lines.map((line) => Number(line.split(",")[0])),
      Array.from(wanted, (row) => row[0] ?? row),
      1e-12,
    );
  }
});
