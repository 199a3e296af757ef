import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { LIMITS } from "../../js/tables/limits.js";
import { assertRefused, workbook } from "./support.js";

const line = (width) => `${"1,".repeat(width - 1)}1\n`;

test("100,000 rows of 30 columns load", async () => {
  const table = await readTable(line(30).repeat(100_000));
  assert.deepEqual([table.rowCount, table.columns.length], [100_000, 30]);
});

test("text past a limit is refused", async () => {
  await assertRefused(new Uint8Array(LIMITS.bytes + 1), "too-large", /100 MB/);
  await assertRefused(line(2).repeat(LIMITS.rows + 1000), "too-large", /1,000,000 rows/);
  await assertRefused(line(LIMITS.columns + 1).repeat(2), "too-large", /10,000 columns/);
  await assertRefused(line(100).repeat(101_000), "too-large", /10,000,000 cells/);
  await assertRefused(",".repeat(LIMITS.lineLength + 1), "too-large", /Line 1/);
  await assertRefused("\r".repeat(LIMITS.lines + 1), "too-large", /3,000,000 lines/);
});

test("a small file that would unfold past a limit is refused", async () => {
  await assertRefused("1 4000000000:1\n", "too-large", /columns/);
  await assertRefused("1 9000:1\n".repeat(2000), "too-large", /cells/);
  const attributes = Array.from({ length: 5000 }, (_, j) => `@attribute a${j} real\n`).join("");
  await assertRefused(`${attributes}@data\n${"{}\n".repeat(3000)}`, "too-large", /cells/);
  const corner = '<row r="900000"><c r="ZZ900000"><v>1</v></c></row>';
  await assertRefused(workbook({ Sheet: corner }), "too-large", /cells/);
  for (const [row, cell] of [
    ["1e9", "A1"],
    ["1", "A1e9"],
    ["1", "__proto__1"],
  ]) {
    const Sheet = `<row r="${row}"><c r="${cell}"><v>1</v></c></row>`;
    await assertRefused(workbook({ Sheet }), "unreadable-file", /damaged/);
  }

  // Digits that pack poorly, since no archive can hold more than about a thousand times its size.
  const digits = Array.from({ length: 50_000 }, (_, i) => Math.sqrt(i)).join();
  const bytes = Buffer.from(workbook({ Sheet: digits }));
  const unpackedSizeField = bytes.lastIndexOf("PK\x01\x02") + 24;
  bytes.writeUInt32LE(LIMITS.unpackedBytes + 1, unpackedSizeField);
  await assertRefused(bytes, "too-large", /unpacks/);
});
