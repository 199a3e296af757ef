// Packs datasets/*.csv into js/generated/datasets.js, in a form that compresses well. js/data/datasets.js unpacks them.
import { readFileSync } from "node:fs";
import Papa from "papaparse";

const FILES = {
  breastCancer: "breast_cancer",
  iris: "iris",
  wine: "wine",
  diabetes: "diabetes",
  co2: "co2",
  digits: "digits",
};
const MOST_DECIMALS = 12;

/**
 * A column as whole numbers, with the divisor that gives back each value exactly. `places` has a string for each digit
 * in base 32, since leading digits compress well together. The values have about four significant figures, and
 * `zeros` counts the decimal zeros after those, unless no value has any.
 * @param {string} name
 * @param {string[]} cells
 */
function packColumn(name, cells) {
  const levels = cells.some((cell) => Number.isNaN(Number(cell))) ? [...new Set(cells)].sort() : undefined;
  const values = cells.map((cell) => levels?.indexOf(cell) ?? Number(cell));
  const divisor = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => Number(`1e${decimals}`)).find(
    (scale) => values.every((value) => value >= 0 && Math.round(value * scale) / scale === value),
  );
  if (!divisor) throw new Error(`${name} has a negative value, or more than ${MOST_DECIMALS} decimals.`);
  const wholes = values.map((value) => String(Math.round(value * divisor)));
  const figures = wholes.map((whole) => whole.replace(/(?<=\d{4})0+$/, ""));
  const words = figures.map((figure) => Number(figure).toString(32));
  const width = Math.max(...words.map((word) => word.length));
  const places = Array.from({ length: width }, (_, k) =>
    words.map((word) => word.padStart(width, "0")[k]).join(""),
  );
  const zeros = wholes.map((whole, row) => whole.length - figures[row].length).join("");
  return { name, levels, divisor, places, zeros: /[^0]/.test(zeros) ? zeros : undefined };
}

/** @param {[string, string]} entry */
function packTable([name, file]) {
  const text = readFileSync(new URL(`../../datasets/${file}.csv`, import.meta.url), "utf8");
  const [header, ...rows] = /** @type {string[][]} */ (Papa.parse(text, { skipEmptyLines: true }).data);
  const columns = header.map((title, j) =>
    packColumn(
      title,
      rows.map((row) => row[j]),
    ),
  );
  const lines = columns.map((column) => `  ${JSON.stringify(column)},\n`);
  return `export const ${name} = [\n${lines.join("")}];\n`;
}

export default async function generateDatasets() {
  const notice = "// Built from datasets/ by `npm run generate`. Do not edit. Credits: datasets/README.md.\n";
  return { "js/generated/datasets.js": notice + Object.entries(FILES).map(packTable).join("") };
}
