import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { KernelscopeError, readTable } from "../../js/index.js";
import { tableToInline } from "../../js/tables/inline.js";

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

export const messageOf = ({ warnings }, code) =>
  warnings
    .filter((warning) => warning.code === code)
    .map(({ message }) => message)
    .join("\n");

/** Asserts the names and the rows that a source reads as, and returns the table. */
export async function assertReads(source, [columns, ...rows], options) {
  const table = await readTable(source, options);
  assert.deepEqual(tableToInline(table), { columns, rows });
  return table;
}

/** For `assert.throws` and `assert.rejects`. */
export const refusal = (code, pattern) => (error) => {
  assert.ok(error instanceof KernelscopeError, error.stack);
  assert.equal(error.code, code, error.message);
  assert.match(error.message, pattern);
  return true;
};

export const assertRefused = (source, code, pattern, options) =>
  assert.rejects(readTable(source, options), refusal(code, pattern));

/** The `<row>` elements of a sheet of up to 26 columns. A cell is a number, text, null or `{ days }`. */
export function sheetXml(rows) {
  const cell = (value, address) =>
    value === null
      ? ""
      : value.days !== undefined
        ? `<c r="${address}" s="1"><v>${value.days}</v></c>`
        : typeof value === "number"
          ? `<c r="${address}"><v>${value}</v></c>`
          : `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const cells = (row, i) => row.map((value, j) => cell(value, `${String.fromCharCode(65 + j)}${i + 1}`));
  return rows.map((row, i) => `<row r="${i + 1}">${cells(row, i).join("")}</row>`).join("");
}

/**
 * The least workbook that holds `{ sheetName: xml }`. Style 1 is a date with its time. `merged` lists ranges, for
 * every sheet, and `hidden` the names of sheets.
 */
export function workbook(sheets, { merged = [], hidden = [] } = {}) {
  const each = (write) => Object.keys(sheets).map((name, at) => write(name, at + 1));
  const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const list = each(
    (name, id) =>
      `<sheet name="${name}" sheetId="${id}" state="${hidden.includes(name) ? "hidden" : "visible"}" r:id="s${id}"/>`,
  ).join("");
  const links = each(
    (_, id) =>
      `<Relationship Id="s${id}" Type="${relationships}/worksheet" Target="worksheets/sheet${id}.xml"/>`,
  ).join("");
  const files = [
    ["xl/workbook.xml", `<workbook xmlns:r="${relationships}"><sheets>${list}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", `<Relationships>${links}</Relationships>`],
    ["xl/styles.xml", '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>'],
    ...each((name, id) => [
      `xl/worksheets/sheet${id}.xml`,
      `<worksheet><sheetData>${sheets[name]}</sheetData><mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(files.map(([path, xml]) => [path, strToU8(xml)])), {
    mtime: "2020-01-01",
  });
}

/** The rows under the names that a table with no header gets. */
export const unnamed = (rows) => [rows[0].map((_, j) => `column${j + 1}`), ...rows];
