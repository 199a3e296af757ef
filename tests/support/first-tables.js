// Tables of the kinds on which a first model usually goes wrong.
import { RandomState } from "../../js/index.js";

function table(columns, count, rowAt) {
  const random = new RandomState(count);
  return { columns, rows: Array.from({ length: count }, (_, i) => rowAt(random.normal(0, 1, 4), i)) };
}

const DISTRICTS = { centre: 1.8, harbour: 1.3, hills: 1, outskirts: 0.7 };

/** Skewed prices in the hundreds of thousands, with an id, a category and gaps. */
export const houses = (count) =>
  table(["id", "area", "built", "district", "price"], count, ([size, age, chance], i) => {
    const [district, factor] = Object.entries(DISTRICTS)[i % 4];
    const price = 250_000 * factor * Math.exp(0.5 * size - 0.1 * age + 0.08 * chance);
    const built = i % 17 === 3 ? null : Math.round(1975 - 15 * age);
    return [i + 1, Math.round(120 + 25 * size), built, district, Math.round(price)];
  });

/** Sorted by a target that lies far from zero. */
export function sorted(count) {
  const { columns, rows } = table(["dose", "heat", "pressure"], count, ([a, b, chance]) =>
    [a, b, 1013 + 3 * Math.sin(2 * a) + b * b + 0.2 * chance].map((value) => Number(value.toFixed(3))),
  );
  return { columns, rows: rows.sort((one, other) => one[2] - other[2]) };
}

/** One row in twenty is a fraud, and they overlap with the others. */
export const frauds = (count) =>
  table(["amount", "distance", "status"], count, ([a, b], i) => {
    const shift = i % 20 === 0 ? 1.3 : 0;
    return [Number((a + shift).toFixed(3)), Number((b + shift).toFixed(3)), shift ? "fraud" : "fine"];
  });
