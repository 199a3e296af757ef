// Which labels are one label spelled in several ways, and which only look like a missing value.
import { show } from "../core/errors.js";
import { isMissingMark } from "./cells.js";
import { commonest, folded, listed, tally, tidied } from "./table.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @typedef {[label: string, count: number][]} Spellings
 */

/** AA, Aa, aa, AaBb, A/a. */
const GENOTYPE = /^(?:(\p{L})\/?\1 ?)+$/iu;

/** More letters than a scale of grades has. */
const ALPHABET = 7;

const ELEMENT =
  "A[cglmrstu]|B[aehikr]?|C[adeflmnorsu]?|D[bsy]|E[rsu]|F[elmr]?|G[ade]|H[efgos]?|I[nr]?|Kr?|L[airuv]|M[cdgnot]|" +
  "N[abdehiop]?|O[gs]?|P[abdmortu]?|R[abefghnu]|S[bcegimnr]?|T[abcehilms]|U|V|W|Xe|Yb?|Z[nr]";
const FORMULA = new RegExp(`^(?:(?:${ELEMENT})\\d{0,2}){1,6}[+-]?$`);

/**
 * @param {Map<import("../core/labels.js").Label, number>} counts
 * @param {(label: string) => string} keyOf
 * @returns {Spellings[]}
 */
function groupSpellings(counts, keyOf) {
  /** @type {Map<string, Spellings>} */
  const groups = new Map();
  for (const [label, count] of counts) {
    const key = keyOf(String(label));
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push([String(label), count]);
  }
  return [...groups.values()];
}

/**
 * Whether letter case is what tells a column's labels apart: genotypes, an alphabet in both cases, milli beside mega,
 * or a short code that has no other to differ from.
 * @param {Spellings[]} groups The labels that are equal but for their case.
 */
function caseMatters(groups) {
  const labels = groups.flat().map(([label]) => label);
  const mixed = groups.filter((group) => group.length > 1);
  const known = new Set(labels);
  return (
    labels.filter((label) => GENOTYPE.test(label)).length > Math.max(1, 0.7 * labels.length) ||
    mixed.filter(([[label]]) => label.length === 1).length >= ALPHABET ||
    labels.some((label) => /^m\p{Lu}\p{Ll}?$/u.test(label) && known.has(`M${label.slice(1)}`)) ||
    (groups.length === 1 && groups[0].every(([label, count]) => label.length <= 2 && count > 2))
  );
}

/**
 * Brings each label to its commonest spelling.
 * @param {string} name
 * @param {(string | null)[]} values
 * @param {Warn} warn
 */
export function mergeSpellings(name, values, warn) {
  const counts = tally(values);
  const anyCase = groupSpellings(counts, folded);
  if (anyCase.length === counts.size) return values;
  /** @type {Map<string | null, string>} */
  const usual = new Map();
  for (const group of caseMatters(anyCase) ? groupSpellings(counts, tidied) : anyCase) {
    const spelling = String(commonest(group));
    for (const [label] of group) if (label !== spelling) usual.set(label, spelling);
  }
  if (usual.size === 0) return values;
  const merges = listed([...usual].map(([from, to]) => `${show(from)} into ${show(to)}`));
  warn("merged-labels", `Column ${show(name)}: merged ${merges} (option: mergeCase).`);
  return values.map((value) => usual.get(value) ?? value);
}

/**
 * The usual marks of a missing value that are answers in this column: a dash beside "+", sodium among other
 * elements, and "Nat", which is not how pandas spells its missing time.
 * @param {string[]} labels
 */
export function marksThatAreLabels(labels) {
  const answers = ["Nat", "NAT", ...(labels.includes("+") ? ["-", "--"] : [])];
  if (!labels.includes("Na")) return answers;
  const others = [...new Set(labels)].filter((label) => !isMissingMark(label));
  const formulas = others.filter((label) => FORMULA.test(label));
  // Y, N, No and F are elements too, and so is any run of capitals such as "CO" or "US".
  const isChemistry =
    formulas.length > others.length / 2 && formulas.some((label) => !/^(?:[YNF]|No|[A-Z]{2,})$/.test(label));
  return isChemistry ? [...answers, "Na"] : answers;
}
