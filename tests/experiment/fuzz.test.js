import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { readRowsFor } from "../../js/experiment/predict.js";
import { openModel } from "../../js/experiment/saved-model.js";
import { answersOf } from "../../js/experiment/stages/score.js";
import { KernelscopeError, runExperiment } from "../../js/index.js";
import { experiments } from "./arbitraries.js";
import { mixedTable, run } from "./support.js";

// FUZZ_RUNS=10000 searches further.
const SETTINGS = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 300), endOnFailure: true };

const copy = (value) => JSON.parse(JSON.stringify(value));

/** The result of some work, or null if it was refused in a proper way. */
async function orRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof KernelscopeError) || error.code === "internal") throw error;
    assert.doesNotMatch(error.message, /\[object|Cannot read prop|is not a function|is not iterable/);
    return null;
  }
}

const numbersIn = (value) =>
  typeof value === "object"
    ? Object.values(value ?? {}).flatMap(numbersIn)
    : typeof value === "number"
      ? [value]
      : [];

function assertExplained({ scores, search, warnings }) {
  assert.ok(!numbersIn({ scores, search }).some((value) => Math.abs(value) === Infinity));
  const explains = (pattern) =>
    assert.ok(
      warnings.some(({ message }) => pattern.test(message)),
      `no ${pattern}`,
    );
  for (const [part, metrics] of Object.entries(scores)) {
    for (const [name, value] of Object.entries(metrics ?? {})) {
      if (Number.isNaN(value)) explains(new RegExp(`${part} rows have no .*${name}`));
    }
  }
  if (numbersIn(search?.results).some(Number.isNaN)) explains(/got no score/);
  if (numbersIn(search?.nested).some(Number.isNaN)) explains(/^Nested/);
  if (numbersIn(search?.permutations).some(Number.isNaN)) explains(/^Shuffled/);
  assert.ok(
    !warnings.some(({ code }) => ["internal", "fit-failed"].includes(code)),
    JSON.stringify(warnings),
  );
}

test("a random experiment runs or is refused, explains every NaN, and means the same once saved", async () => {
  let ran = 0;
  await fc.assert(
    fc.asyncProperty(experiments, async (experiment) => {
      const saved = copy(normalizeExperiment(experiment));
      assert.deepEqual(normalizeExperiment(saved), saved);
      const result = await orRefused(() => runExperiment(experiment, { workers: 0 }));
      if (!result) return;
      ran++;
      assertExplained(result);
      assert.deepEqual((await runExperiment(saved, { workers: 0 })).scores, result.scores);
      assert.equal(openModel(copy(result.saveModel())).model.nFeaturesIn, result.data.features.length);
    }),
    SETTINGS,
  );
  assert.ok(ran > SETTINGS.numRuns / 2, `only ${ran} ran`);
});

const junk = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    true,
    -1,
    0,
    0.5,
    1e308,
    -1e308,
    2 ** 32,
    "",
    "__proto__",
    "constructor",
    "SVC",
  ),
  fc.constantFrom(
    [],
    {},
    [null],
    [[]],
    { length: 1e9 },
    { toString: 1 },
    JSON.parse('{ "__proto__": { "a": 1 } }'),
  ),
  fc.string({ maxLength: 5 }),
);

/** Every [object, key] within a value, but for most of a long list. */
const placesIn = (value) =>
  typeof value === "object" && value
    ? Object.keys(value)
        .slice(0, Array.isArray(value) ? 3 : undefined)
        .flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

function damage(value, at, replacement) {
  const places = placesIn(value);
  const [owner, key] = places[at % places.length];
  owner[key] = replacement;
  return copy(value);
}

test("a damaged experiment is refused with a message, or runs", async () => {
  let refused = 0;
  const extras = {
    expect: { "scores.train": { min: 0 } },
    variants: [{ label: "a", search: null }],
    view: {},
  };
  await fc.assert(
    fc.asyncProperty(experiments, fc.noBias(fc.nat()), junk, async (experiment, at, replacement) => {
      const damaged = damage(copy(normalizeExperiment({ ...experiment, ...extras })), at, replacement);
      const result = await orRefused(() => runExperiment(damaged, { workers: 0 }));
      if (result) assertExplained(result);
      else refused++;
    }),
    { ...SETTINGS, numRuns: SETTINGS.numRuns * 3 },
  );
  assert.ok(refused > SETTINGS.numRuns);
});

test("any JSON is refused with a message", () =>
  fc.assert(
    fc.asyncProperty(fc.jsonValue(), fc.jsonValue(), async (data, steps) => {
      for (const value of [data, { kernelscope: 1, data, steps }]) {
        assert.equal(await orRefused(() => runExperiment(value)), null);
      }
    }),
    SETTINGS,
  ));

test("a damaged saved model is refused, or predicts a known class for every row", async () => {
  const saved = (await run({ data: { table: mixedTable, target: "ripe" } })).saveModel();
  const file = "size,colour,weight,price\n1,red,,3\n4,pink,20,12\n";
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat()), junk, async (at, replacement) => {
      await orRefused(async () => {
        const opened = openModel(damage(copy(saved), at, replacement));
        const { predicted, classes } = answersOf(opened.model, (await readRowsFor(opened, file)).X);
        assert.deepEqual(
          Array.from(predicted, (label) => classes.includes(label)),
          [true, true],
        );
      });
    }),
    { ...SETTINGS, numRuns: SETTINGS.numRuns * 3 },
  );
});
