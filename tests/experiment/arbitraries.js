// Random valid experiments, drawn from the schemas, so that a new estimator or option is covered by itself.
import fc from "fast-check";
import { generators } from "../../js/data/generators.js";
import { stepClasses } from "../../js/experiment/format/steps.js";
import { scorers } from "../../js/selection/scoring.js";
import { mixedTable } from "./support.js";

/** Counts stay this small, so that a run takes milliseconds. */
const LARGEST_COUNT = 40;

/** A parameter's default, its choices, and the ends and middle of its slider. */
function valuesOf(name, { type, slider, choices = [], accepts, default: usual }) {
  const most = type === "integer" ? (name === "degree" ? 3 : LARGEST_COUNT) : Infinity;
  const along = slider ? [slider.min, (slider.min + slider.max) / 2, slider.max] : [];
  const values = [usual, ...choices, ...along.map((value) => Math.min(value, most)), true, false];
  return [...new Set(values)].filter((value) => accepts(value) && value !== "precomputed");
}

const optional = (entries) => fc.record(entries, { requiredKeys: [], noNullPrototype: true });

const optionsOf = (schema) =>
  optional(
    Object.fromEntries(
      Object.entries(schema).map(([name, param]) => [name, fc.constantFrom(...valuesOf(name, param))]),
    ),
  );

const stepOf = (role) =>
  fc.oneof(
    ...[...stepClasses]
      .filter(([, { _definition }]) => _definition.role === role)
      .map(([type, { _definition }]) => optionsOf(_definition.schema).map((params) => ({ type, ...params }))),
  );

const transformer = fc
  .tuple(stepOf("transformer"), fc.constantFrom("training-rows", "training-rows", "all-rows"))
  .map(([step, fitOn]) => ({ ...step, fitOn }));

const generated = (task) =>
  Object.entries(generators)
    .filter(([, generator]) => generator.task === task)
    .map(([generator, { schema }]) =>
      fc
        .tuple(optionsOf(schema), fc.constantFrom(40, 31, 40, 12, 5))
        .map(([options, nSamples]) => ({ generator, ...options, nSamples })),
    );

const DATA = {
  classification: fc.oneof(
    ...generated("classification"),
    fc.constant({ dataset: "iris", features: [0, 3] }),
    fc
      .constantFrom("yes", "no")
      .map((positiveClass) => ({ table: mixedTable, target: "ripe", positiveClass })),
    fc.constant({ table: mixedTable, target: "colour", positiveClass: "green" }),
  ),
  regression: fc.oneof(...generated("regression"), fc.constant({ table: mixedTable, target: "price" })),
};

const folds = optional({ type: fc.constant("KFold"), shuffle: fc.boolean() }).map((cv) => ({
  ...cv,
  nSplits: 3,
}));

function searchOf(task, { type }) {
  const entries = Object.entries(stepClasses.get(type)._definition.schema).map(([name, param]) => [
    name,
    valuesOf(name, param).slice(0, 3),
  ]);
  const rest = optional({
    nIter: fc.constant(2),
    nested: folds,
    permutations: fc.constant(2),
    scoring: fc.constantFrom(...Object.keys(scorers).filter((name) => scorers[name].task === task)),
  });
  return fc
    .tuple(fc.shuffledSubarray(entries, { minLength: 1, maxLength: 2 }), folds, rest)
    .map(([grid, cv, others]) => ({ grid: Object.fromEntries(grid), cv, ...others }));
}

function experimentsOf(task) {
  const model = stepOf(task === "classification" ? "classifier" : "regressor");
  return fc.tuple(DATA[task], fc.array(transformer, { maxLength: 2 }), model).chain(([data, before, last]) =>
    fc.record(
      {
        kernelscope: fc.constant(1),
        data: fc.constant(data),
        steps: fc.constant([...before, last]),
        split: optional({
          testSize: fc.constantFrom(0.3, 0, 1),
          validationSize: fc.constantFrom(0.25, 2),
          stratify: fc.constant(task === "classification"),
          randomState: fc.nat(9),
          fresh: fc.constant(data.generator ? {} : null),
        }),
        search: fc.option(searchOf(task, last), { freq: 2 }),
      },
      { noNullPrototype: true },
    ),
  );
}

export const experiments = fc.oneof(
  { arbitrary: experimentsOf("classification"), weight: 2 },
  { arbitrary: experimentsOf("regression"), weight: 1 },
);
