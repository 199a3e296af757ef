// The built-in lessons as the page gets them: their figures to run, and their words to check.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { writeValue } from "../../js/course/number-format.js";
import { lookUp } from "../../js/experiment/checks.js";
import { expandVariants, normalizeExperiment } from "../../js/experiment/format/index.js";
import { withParams } from "../../js/experiment/format/steps.js";
import { loadDataSync } from "../../js/experiment/stages/load.js";
import { runExperiment } from "../../js/index.js";
import { curveOf } from "../../js/inspect/index.js";
import { readChartKinds } from "../../scripts/lib/chart-kinds.js";
import { assertClose } from "../support/reference.js";

const pathOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const reference = JSON.parse(readFileSync(pathOf("tests/reference/lessons.json"), "utf8"));

/** The data and expected values of a reference case. */
export function caseOf(name) {
  const found = reference.cases.find((item) => item.name === name);
  return { ...found, data: reference.data[found.data] };
}

/** Compares some of a reference case's values, within its own tolerance. */
export function assertCase(name, got) {
  const { expected, tolerance } = caseOf(name);
  for (const [key, value] of Object.entries(got))
    assertClose(value, expected[key], tolerance[key] ?? tolerance.default, `${name}: ${key}`);
}

/** A template whose numbers are written as the lessons write them: fixed(2)`RMSE ${0.8084}` is "RMSE 0.81". */
export const fixed =
  (decimals) =>
  (parts, ...values) =>
    String.raw({ raw: parts }, ...values.map((value) => value.toFixed(decimals)));

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** All the rows of a figure, as `X` and `y`. */
export const rowsOf = ({ data }) => loadDataSync(data);

/** Runs a figure of a table on other rows, as when the reader drags a point. */
export const runOn = ({ data, ...rest }, rows) =>
  runExperiment({ ...rest, data: { ...data, table: { ...data.table, rows } } });

export async function openLesson(name, folder = "web/lessons") {
  const files = readdirSync(pathOf(folder))
    .filter((file) => file.endsWith(".md"))
    .sort();
  const kinds = await readChartKinds();
  const { course, findings } = await compileCourse(
    files.map((file) => pathOf(`${folder}/${file}`)),
    { kinds, runs: false },
  );
  assert.deepEqual(findings, []);
  const { figures, numbers, items } = course.lessons[files.indexOf(name)];
  const source = readFileSync(pathOf(`${folder}/${name}`), "utf8");

  /** The course keeps each table once, and a figure or a variant has only its number. */
  const withRows = (given) =>
    given.data && "table" in given.data
      ? { ...given, data: { ...given.data, table: course.tables[given.data.table] } }
      : given;

  /** One variant of a figure, both as a reader counts them, from 1. `params` are its controls, moved. */
  function figure(number, variant = 1, params = {}) {
    const given = figures[number - 1];
    const whole = normalizeExperiment({ ...withRows(given), variants: given.variants?.map(withRows) ?? [] });
    const one = expandVariants(whole)[variant - 1] ?? whole;
    return { ...one, steps: withParams(one.steps, params) };
  }

  // The live numbers, as they read before any control is moved.
  const [results, values] = [{}, []];
  for (const { figure: position, variant = 0, path, format } of numbers) {
    results[[position, variant]] ??= await runExperiment(figure(position + 1, variant + 1), { workers: 1 });
    values.push(writeValue(lookUp(results[[position, variant]], path).value, format));
  }
  const words = source.replace(/\{eval\}`.*?`/g, () => values.shift()).replace(/\s*\n>?\s*/g, " ");

  return {
    figure,
    /** How many models each figure has. */
    variantCounts: figures.map(({ steps = [], variants = [] }) =>
      steps.length > 0 ? Math.max(1, variants.length) : 0,
    ),
    run: (...which) => runExperiment(figure(...which), { workers: 1 }),
    /** The right answer to a question that asks for a number. */
    answerTo: (label) => items.find(({ id }) => id === label).answer.value,
    /** The heights of a `function` chart's curves at `xs`, with its sliders at `values`. */
    curvesOf: (number, xs, values) =>
      Object.values(figures[number - 1].view.charts[0].y).map((text) =>
        curveOf(text, Float64Array.from(xs), values),
      ),
    says: (phrase) => assert.ok(words.includes(phrase), `${name} does not say "${phrase}"`),
    /** Checks a table's cell, in the row whose heading has these words. Column 0 is that heading. */
    tabulates(heading, column, text) {
      const row = source.split("\n").find((line) => line.startsWith("|") && line.includes(heading));
      assert.equal(row.split("|")[column + 1].trim(), text);
    },
  };
}
