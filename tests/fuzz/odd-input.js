// Valid input that nobody would choose: shapes around the SIMD tiles, and values at the ends of the doubles.
import fc from "fast-check";

const MAGNITUDES = [5e-324, 1e-300, 1e-160, 1e-20, 1e20, 1e160, 1e300, Number.MAX_VALUE];
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const ordinary = fc.integer({ min: -3000, max: 3000 }).map((thousandths) => thousandths / 1000);
const extreme = fc.constantFrom(0, ...MAGNITUDES, ...MAGNITUDES.map((size) => -size));
export const value = weighted([3, ordinary], [1, extreme]);

export const size = (most) =>
  weighted([1, fc.integer({ min: 1, max: 4 })], [3, fc.integer({ min: 1, max: most })]);
const listOf = (entry, length) => fc.array(entry, { minLength: length, maxLength: length });

/** Ordinary, constant, two-valued, far from zero, of one extreme size, or of every size. */
export const column = (length) =>
  weighted(
    [20, listOf(ordinary, length)],
    [2, value.map((constant) => Array(length).fill(constant))],
    [2, listOf(fc.nat(1), length)],
    [1, listOf(ordinary, length).map((values) => values.map((entry) => entry + 1e12))],
    [1, fc.tuple(listOf(ordinary, length), extreme).map(([values, by]) => values.map((v) => (v / 3) * by))],
    [1, listOf(value, length)],
  );

export const labels = (length) =>
  fc.integer({ min: 1, max: 4 }).chain((most) => listOf(fc.nat(most), length));

/** None, or a column's sizes: zeros, equal values and every magnitude among them. */
export const weights = (length) =>
  fc.option(
    column(length).map((values) => values.map(Math.abs)),
    { freq: 2 },
  );

/** `{ X, labels, targets, sampleWeight }`, at times with its first row repeated throughout. */
export const table = fc.tuple(size(37), size(9), fc.nat(9)).chain(([rows, cols, repeats]) =>
  fc.record({
    X: listOf(column(rows), cols).map((columns) =>
      columns[0].map((_, i) => columns.map((values) => values[repeats === 0 && i % 2 === 0 ? 0 : i])),
    ),
    labels: labels(rows),
    targets: column(rows),
    sampleWeight: weights(rows),
  }),
);

/** Counts stay small, since they ask for work and are honoured. */
export function setting(param) {
  const candidates = {
    boolean: [true, false],
    integer: [0, 1, 2, 3, 5, 17, 40],
    number: [0, 0.001, 0.3, 1, 30, -1, 1e-9, 1e9, ...MAGNITUDES],
  };
  const valid = [...(candidates[param.type] ?? []), ...(param.choices ?? [])].filter(param.accepts);
  return valid.length > 0 ? fc.constantFrom(...valid) : fc.constant(param.default);
}

/** Options for a schema, about half of them left at their defaults. */
export const options = (schema) =>
  fc.record(
    Object.fromEntries(
      Object.entries(schema).map(([name, param]) => [name, fc.oneof(fc.constant(undefined), setting(param))]),
    ),
  );
