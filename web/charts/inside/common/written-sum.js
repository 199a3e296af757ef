import { formatNumber } from "../../../shared/format.js";
import { sum } from "../../../shared/numbers.js";

const DIGITS = 3;
/** A double holds no more digits than this, however small the total is beside its terms. */
const MOST_DIGITS = 15;

/** @param {number} value */
const magnitude = (value) => Math.floor(Math.log10(Math.abs(value)));

/**
 * A sum written so that it adds up: the total to three digits, and every term to the total's decimal place. What
 * rounding leaves over goes to the terms that were nearest to rounding the other way.
 * @param {number[]} terms
 * @param {number} total
 */
export function writtenSum(terms, total) {
  const largest = Math.max(...terms.map(Math.abs)) || 1;
  const wanted = Math.max(DIGITS - 1 - magnitude(total || largest), 0);
  const places = Math.min(wanted, MOST_DIGITS - 1 - magnitude(largest));
  const exact = terms.map((term) => term * 10 ** places);
  const units = exact.map(Math.round);
  const whole = Math.round(total * 10 ** places);
  const left = whole - sum(units);
  const step = Math.sign(left);
  const nearest = [...units.keys()]
    .filter((i) => terms[i] !== 0)
    .sort((a, b) => step * (exact[b] - units[b] - (exact[a] - units[a])));
  for (const i of nearest.slice(0, Math.abs(left))) units[i] += step;
  /** @param {number} count */
  const written = (count) => {
    const value = count / 10 ** places;
    // Far from the rows all is tiny, and the zeros would have to be counted.
    const isPlain = places >= 0 && largest >= 1e-4 && places <= MOST_DIGITS;
    const text = isPlain ? value.toFixed(places) : formatNumber(value, MOST_DIGITS);
    return count > 0 ? `+${text}` : text;
  };
  return { terms: units.map(written), total: written(whole) };
}
