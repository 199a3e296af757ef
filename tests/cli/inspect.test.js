import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../../js/tables/csv.js";
import { mixedTable } from "../experiment/support.js";
import { assertRefused, kernelscope, scratch } from "./support.js";

const cwd = scratch({
  "fruit.csv": toCsv(mixedTable),
  "latin.csv": Buffer.from("año|x\n1|-999\n2|5\n", "latin1"),
  "one.csv": "x\n1\n",
  "empty.csv": "",
});
const inspect = (...args) => kernelscope(["inspect", ...args], { cwd });

test("it shows each column's kind, use, range and gaps", async () => {
  const { stdout } = await inspect("fruit.csv", "--target", "ripe");
  assert.match(stdout, /^fruit.csv: 48 rows, 5 columns\n/);
  assert.match(stdout, /size +number +feature +0 to 4.8 +4 +44\n/);
  assert.match(stdout, /Target "ripe": classification into "no" and "yes"; the positive class is "yes"/);
});

test("the reading options are flags", async () => {
  const flags = ["--encoding", "windows-1252", "--delimiter", "|", "--missing=-999", "--header", "true"];
  const { rowCount, columns } = JSON.parse((await inspect("latin.csv", "--json", ...flags)).stdout);
  assert.deepEqual([rowCount, columns[0].name, columns[1].missing, columns[1].min], [2, "año", 1, 5]);
});

test("a table with nothing to learn from is still shown", async () => {
  const { status, stdout } = await inspect("one.csv", "--json");
  const { rowCount, suggestion, warnings } = JSON.parse(stdout);
  assert.deepEqual([status, rowCount, suggestion, warnings.at(-1).code], [0, 1, null, "unusable-table"]);
});

for (const [args, pattern] of [
  ["latin.csv", /encoding/],
  ["empty.csv", /empty.csv: /],
  ["fruit.csv --target rip", /"ripe"/],
  ["fruit.csv --skip-rows some", /"some"/],
]) {
  test(`inspect ${args} is refused`, async () => assertRefused(await inspect(...args.split(" ")), pattern));
}
