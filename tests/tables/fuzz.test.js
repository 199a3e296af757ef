import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { KernelscopeError, readTable } from "../../js/index.js";
import { encodeRows } from "../../js/tables/encode.js";
import { inlineToTable, tableToNumberedInline } from "../../js/tables/inline.js";
import { tableToProblem } from "../../js/tables/problem.js";
import { assertReads, fixture, sheetXml, workbook } from "./support.js";

// FUZZ_RUNS=100000 searches further.
const SETTINGS = { seed: 20, numRuns: Number(process.env.FUZZ_RUNS ?? 400) };

const CELLS = {
  whole: fc.integer({ min: -999, max: 999 }),
  fraction: fc.integer({ min: -99_999, max: 99_999 }).map((hundredths) => hundredths / 100),
  label: fc.constantFrom("red", "dark blue", "Smith, J", 'a "b"', "x;y", "über"),
};

const tables = fc
  .array(fc.constantFrom(...Object.values(CELLS)), { minLength: 1, maxLength: 5 })
  .chain((kinds) => fc.array(fc.tuple(CELLS.fraction, ...kinds), { minLength: 3, maxLength: 12 }));

const dialects = fc.record({
  delimiter: fc.constantFrom(",", ", ", ";", "\t", "|", " ", "   "),
  decimal: fc.constantFrom(".", ","),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quoteAll: fc.boolean(),
  above: fc.constantFrom([], [""], ["Results"], ["Results of the trial", ""], ["# comment"]),
  below: fc.constantFrom([], [""], ["", ""], ["", "Source: the lab"]),
});

test("any table in any dialect reads back as it was", () =>
  fc.assert(
    fc.asyncProperty(
      tables,
      dialects,
      async (rows, { delimiter, decimal, lineEnd, quoteAll, above, below }) => {
        const table = [rows[0].map((_, j) => `name${j}`), ...rows.map((row) => [...row])];
        const write = (value) => {
          const text = typeof value === "number" ? String(value).replace(".", decimal) : value;
          return quoteAll || text.includes('"') || text.includes(delimiter[0])
            ? `"${text.replaceAll('"', '""')}"`
            : text;
        };
        const lines = table.map((row) => row.map(write).join(delimiter));
        await assertReads([...above, ...lines, ...below].join(lineEnd), table);
      },
    ),
    SETTINGS,
  ));

/** Runs `work`, which may refuse on purpose but may not fail in any other way. */
async function unlessRefused(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
  }
}

async function assertSound(table) {
  assert.ok(table.rowCount > 0 && table.columns.length > 0);
  assert.equal(new Set(table.columns.map(({ name }) => name)).size, table.columns.length);
  const copy = inlineToTable(JSON.parse(JSON.stringify(tableToNumberedInline(table))));
  assert.deepEqual(copy, { ...table, warnings: [] });
  assert.deepEqual(copy.rowNumbers, table.rowNumbers);
  await unlessRefused(() => {
    const { X, y, encoding } = tableToProblem(table);
    assert.equal(X.rows, y.length);
    assert.equal(encodeRows(table, encoding).X.cols, X.cols);
  });
}

const PIECES = [
  ..."\n\r\t ,;|\"'\\%#{}:?.-e019\0",
  "NA",
  "@data\n",
  "@attribute ",
  "1:",
  "__proto__",
  "Total",
  "\n\n",
];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom("", ...PIECES)), {
  minLength: 1,
  maxLength: 6,
});
const damage = (text, list) =>
  list.reduce((now, [at, cut, piece]) => {
    const start = at % (now.length + 1);
    return now.slice(0, start) + piece + now.slice(start + cut);
  }, text);

const SOURCES = {
  "damaged text": fc
    .tuple(
      fc.constantFrom(
        ...["european-excel.csv", "r-write-table.txt", "plants.arff"].map((name) => String(fixture(name))),
        "+1 1:0.5 3:-1\n-1 2:1\n+1 1:2 2:3\n",
        "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n{0 1,1 b}\n{0 2}\n",
      ),
      edits,
    )
    .map(([text, list]) => damage(text, list)),
  "random text": fc
    .array(fc.constantFrom(...PIECES, "a", "b"), { maxLength: 40, size: "max" })
    .map((pieces) => pieces.join("")),
  "a damaged sheet": edits.map((list) =>
    workbook({
      S: damage(
        sheetXml([
          ["x", "y"],
          [1, "a"],
          [2, "b"],
        ]),
        list,
      ),
    }),
  ),
  "a damaged archive": fc.tuple(fc.nat(), fc.nat(255)).map(([at, byte]) => {
    const bytes = fixture("plants.xlsx");
    bytes[at % bytes.length] = byte;
    return bytes;
  }),
};

const options = fc.oneof(
  { weight: 3, arbitrary: fc.constant({}) },
  fc.record(
    {
      format: fc.constantFrom("delimited", "libsvm", "arff"),
      delimiter: fc.constantFrom(",", " ", "  ", "\\", "]"),
      header: fc.boolean(),
      skipRows: fc.nat(3),
      skipFooter: fc.nat(3),
      dropRagged: fc.boolean(),
    },
    { requiredKeys: [] },
  ),
);

for (const [kind, sources] of Object.entries(SOURCES)) {
  test(`${kind} gives a sound table or a refusal`, () =>
    fc.assert(
      fc.asyncProperty(sources, options, async (source, settings) => {
        let table;
        await unlessRefused(async () => {
          table = await readTable(source, settings);
        });
        if (table) await assertSound(table);
      }),
      SETTINGS,
    ));
}
