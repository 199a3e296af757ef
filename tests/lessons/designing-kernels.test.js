import assert from "node:assert/strict";
import { test } from "node:test";
import { checkKernel, kernelMatrix, loadDataset } from "../../js/index.js";
import { linspace } from "../../js/inspect/index.js";
import { assertClose } from "../support/reference.js";
import { mean, openLesson, rowsOf } from "./support.js";

const { figure, run, says, answerTo } = await openLesson("5-designing-kernels.md");
const column = (values) => Array.from(values, (value) => [value]);

/** The root mean squared distance of a model from a curve, at these places. */
function missOf({ model }, curve, xs) {
  return Math.sqrt(mean(model.predict(column(xs)).map((value, i) => (value - curve(xs[i])) ** 2)));
}

test("the cap's matrix, and the weights that refute it", () => {
  const options = { kernel: figure(2).steps[0].kernel, kernelParams: { p: 2 } };
  const K = kernelMatrix(column([0, 0.5, 1]), null, options).toArray();
  says(K.map((row) => row.join(" & ")).join(" \\\\ "));
  const c = [2, -3, 2];
  const withC = (row) => row.reduce((sum, value, j) => sum + value * c[j], 0);
  says(`$K c = (${K.map(withC).join(", ")})$`);
  assert.equal(withC(K.map(withC)), answerTo("witness"));
});

test("the triangle passes the check, and the cap fails it and fits worse", async () => {
  const { X } = rowsOf(figure(2));
  const passes = (p) =>
    checkKernel(X, { kernel: figure(2).steps[0].kernel, kernelParams: { p } }).positiveDefinite;
  assert.deepEqual([1, 2].map(passes), [true, false]);
  says(`among these ${X.rows} points`);
  const miss = async (p) => missOf(await run(2, 1, { p }), (x) => Math.sin(2 * x), linspace(-2.8, 2.8, 200));
  assert.ok((await miss(2)) > 2 * (await miss(1)));
});

test("only the sum carries on beyond the points, where the RBF kernel falls to zero", async () => {
  const curve = (x) => x + Math.sin(Math.PI * x);
  const beyond = [...linspace(-7, -5, 20), ...linspace(5, 7, 20)];
  const fits = [];
  for (const kernel of figure(3).view.controls[0].choices) fits.push(await run(3, 1, { kernel }));
  assert.deepEqual(
    fits.map((fit) => missOf(fit, curve, beyond) < 0.3),
    [false, false, false, true],
  );
  assert.ok(missOf(fits[0], curve, linspace(-2.8, 2.8, 50)) < 0.2);
  assert.ok(missOf(fits[0], () => 0, beyond) < 0.01);
});

test("the product's far peaks sink with its memory", () => {
  const { kernel } = figure(4).steps[0];
  const peaks = (l) => kernelMatrix([[0]], column([2, 4]), { kernel, kernelParams: { l } }).data;
  assertClose(peaks(100), [1, 1], 1e-3);
  assertClose(peaks(3), [0.8, 0.41], 0.01);
});

test("Mauna Loa: each term helps, and the short kernel fits best and forecasts worst", async () => {
  const fits = [];
  for (const variant of [1, 2, 3, 4]) fits.push(await run(5, variant));
  const order = (part) => [0, 1, 2, 3].sort((a, b) => fits[a].scores[part].rmse - fits[b].scores[part].rmse);
  assert.deepEqual(order("validation"), [2, 1, 0, 3]);
  assert.equal(order("train")[0], 3);
  for (const term of figure(5, 3).steps[0].kernel.split(/ \+ (?!50)/)) says(`\`${term}\``);

  const { X, y } = loadDataset("co2");
  const [years, levels] = [X.toArray().slice(fits[0].split.train), y.slice(fits[0].split.train)];
  assert.deepEqual([X.data[0], years[0][0], years.at(-1)[0]].map(Math.floor), [1958, 1992, 2001]);
  const [, season, swings, short] = fits.map(({ model }) =>
    model.steps[0].predict(years, { returnStd: true, includeNoise: true }),
  );
  const held = ({ mean, std }) => levels.filter((level, i) => Math.abs(level - mean[i]) < 2 * std[i]).length;
  says(`it holds only ${held(season)} of the ${years.length} months`);
  says(`widens, and holds ${held(swings)}.`);
  assert.ok(swings.std.at(-1) > 2 * season.std.at(-1));
  assert.ok(Math.abs(short.mean[12] - short.mean.at(-1)) < 1, "it is flat after a year");
});
