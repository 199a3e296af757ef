// The core's memory: results outlive it, it does not leak, and its failures leave the library usable.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { currentInstance, dropInstance } from "../../js/wasm/instance.js";
import { answers, dataFor, makers } from "../support/estimators.js";
import { assertClose, plain } from "../support/reference.js";

const column = (n) => new ks.Matrix(n, 1, ks.linspace(0, n - 1, n));
const coreBytes = () => currentInstance().memory.buffer.byteLength;
const fitOnRows = (model, n) =>
  model.fit(
    column(n),
    column(n).data.map((i) => i % 2),
  );

function assertFitWorks() {
  const X = [[3], [0], [4], [1]];
  const model = new ks.SVC({ kernel: "linear", C: 100 }).fit(X, [10, 2, 10, 2]);
  assertClose(model.decisionFunction(X), [1, -2, 2, -1], 1e-3);
}

test("results and models are whole after the memory has grown", () => {
  const kept = Object.values(makers).map((make) => {
    const { X, y } = dataFor(make());
    const model = make().fit(X, y);
    return { model, X, said: answers(model, X) };
  });
  const predicted = fitOnRows(new ks.KernelRidge({ kernel: "rbf" }), 10).predict(column(10));
  const [values, before] = [plain(predicted), coreBytes()];
  fitOnRows(new ks.KernelRidge({ kernel: "rbf" }), 2500);
  assert.ok(coreBytes() > before);
  assert.deepEqual(plain(predicted), values);
  assert.equal(ks.r2Score(values, predicted), 1);
  for (const { model, X, said } of kept) assert.deepEqual(answers(model, X), said);
});

const quadratic = [
  "KernelRidge",
  "KernelRidgeClassifier",
  "KernelLogisticRegression",
  "GaussianProcessRegressor",
  "GaussianProcessClassifier",
];

test("sizes that would wrap at 2^32 are refused, and a small fit works afterwards", () => {
  for (const n of [16384, 23171, 32768, 65536, 92682]) {
    for (const type of quadratic) {
      const model = makers[type]().clone({ kernel: "rbf" });
      assert.throws(() => fitOnRows(model, n), { code: "too-large", message: /Nystroem/ }, `${type}, ${n}`);
    }
    assert.throws(() => ks.kernelMatrix(column(n), null), { code: "too-large" });
    assert.throws(() => new ks.KernelFeatures().fitTransform(column(n)), { code: "too-large" });
    assertFitWorks();
  }
});

// Each of these would first work for minutes, in the memory that it does have.
test("a job that takes its memory late is refused before it starts", () => {
  const formula = { kernel: "RBF(l)", kernelParams: { l: 1 }, optimize: true };
  const refusals = [
    [() => fitOnRows(new ks.GaussianProcessRegressor(formula), 12000), /Nystroem/],
    [() => fitOnRows(new ks.GaussianProcessClassifier(formula), 9000), /Nystroem/],
    [() => new ks.KernelPCA().fit(column(4200)), /set nComponents to 20/],
    [() => new ks.GaussianProcessRegressor().sampleY(column(4001)), /at most 4,000 rows/],
    [() => new ks.GaussianProcessRegressor().sampleY(column(11), { nSamples: 1e6 }), /lower nSamples/],
  ];
  for (const [run, message] of refusals) assert.throws(run, { code: "too-large", message });
});

test("error bars for many rows are found in blocks, to the same bits", (t) => {
  let tallest = 0;
  const kernel = (A, Z) => {
    tallest = Math.max(tallest, A.rows);
    return A.toArray().map(([a]) => Array.from(Z.data, (z) => 1 + Math.min(a, z)));
  };
  const spreads = [
    [ks.GaussianProcessRegressor, (model, X) => model.predict(X, { returnStd: true }).std],
    [ks.GaussianProcessClassifier, (model, X) => model.latentMeanAndVariance(X).variance],
  ];
  for (const [Class, spreadOf] of spreads) {
    const model = fitOnRows(new Class({ kernel }), 4);
    assert.equal(spreadOf(model, column(1500)).at(-1), spreadOf(model, [[1499]])[0]);
    assert.equal(tallest, 1024);
  }

  const pipeline = fitOnRows(
    new ks.Pipeline([new ks.StandardScaler(), new ks.GaussianProcessRegressor()]),
    4,
  );
  const [scaler, process] = pipeline.steps;
  const X = column(17000);
  const whole = process.predict(scaler.transform(X), { returnStd: true });
  const { mock } = t.mock.method(scaler, "transform");
  assert.deepEqual(pipeline.predict(X, { returnStd: true }), whole);
  assert.deepEqual(
    mock.calls.map(({ result }) => result.rows),
    [16384, 616],
  );
  assert.equal(pipeline.predict(column(1100), { returnCov: true }).cov.cols, 1100);
});

test("20,000 fits, failing ones among them, grow neither the core nor the heap", () => {
  const script = `
    import * as ks from ${JSON.stringify(new URL("../../js/index.js", import.meta.url))};
    import { currentInstance } from ${JSON.stringify(new URL("../../js/wasm/instance.js", import.meta.url))};
    const y = [10, 2, 10, 2];
    let failures = 0;
    function sizesAfter(rounds) {
      for (let i = 0; i < rounds; i++) {
        new ks.SVC({ kernel: "linear", C: 100 }).fit([[3], [0], [4], [1]], y).predict([[2]]);
        try { new ks.KernelRidge({ kernel: "poly" }).fit([[1e200], [0], [4], [1]], y); } catch { failures++; }
      }
      gc();
      return { core: currentInstance().memory.buffer.byteLength, heap: process.memoryUsage().heapUsed };
    }
    console.log(JSON.stringify([sizesAfter(2000), sizesAfter(20000), failures]));`;
  const output = execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", script]);
  const [before, after, failures] = JSON.parse(output);
  assert.equal(failures, 22000);
  assert.equal(after.core, before.core);
  // Keeping even one small object from each fit would take more.
  assert.ok(after.heap - before.heap < 20000 * 32, `the heap grew by ${after.heap - before.heap} bytes`);
});

test("a large job's memory is given back", () => {
  const { memory } = currentInstance();
  fitOnRows(new ks.KernelRidge({ kernel: "rbf" }), 6000);
  assert.ok(memory.buffer.byteLength > 2 ** 27);
  assert.ok(coreBytes() <= 2 ** 21);
});

test("the memory is not shared", () => {
  assert.ok(currentInstance().memory.buffer instanceof ArrayBuffer);
});

const refuse = () => {
  throw new RangeError("Out of memory");
};

test("a device that refuses more memory gives a readable error", (t) => {
  dropInstance();
  const grow = t.mock.method(WebAssembly.Memory.prototype, "grow", refuse);
  // The first fails inside the core, the second while its input is copied in.
  for (const run of [
    () => fitOnRows(new ks.KernelRidge({ kernel: "rbf" }), 1000),
    () => new ks.StandardScaler().fit(column(1e6)),
  ]) {
    assert.throws(run, { code: "out-of-memory", message: /fewer rows/ });
  }
  grow.mock.restore();
  assertFitWorks();
});

test("a device that refuses an instance gives a readable error", (t) => {
  dropInstance();
  const instance = t.mock.method(WebAssembly, "Instance", new Proxy(class {}, { construct: refuse }));
  assert.throws(assertFitWorks, { code: "out-of-memory" });
  instance.mock.restore();
  assertFitWorks();
});

test("a trap gives an error, and the next fit gets a new instance", () => {
  const broken = currentInstance();
  const { open_arena: open } = broken.functions;
  // An address past the end of memory makes the core itself trap.
  broken.functions = { ...broken.functions, open_arena: (_, ...rest) => open(2 ** 31, ...rest) };
  assert.throws(
    assertFitWorks,
    (error) => error.code === "internal" && error.cause instanceof WebAssembly.RuntimeError,
  );
  assertFitWorks();
  assert.notEqual(currentInstance(), broken);
});
