import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { toCsv } from "../../js/tables/csv.js";
import { houses } from "../support/first-tables.js";
import { assertRefused, kernelscope, scratch } from "./support.js";

const CSV = toCsv(houses(60));
/** Too few rows for a search, which keeps a test quick. */
const FEW = "x,kind,y\n1,a,2\n2,b,4.1\n3,a,5.9\n4,b,8.2\n5,a,9.7\n";

test("init writes an experiment that runs from anywhere, and can be moved with its data", async () => {
  const cwd = scratch({ "course/data/homes.csv": `${"notes\n".repeat(2)}${CSV}` });
  const args = ["init", "course/data/homes.csv", "--skip-rows", "2", "-o", "course/new/homes.json"];
  const { status, stdout, stderr } = await kernelscope(args, { cwd });
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(
    stderr,
    /Took "price" as the target[\s\S]*Tried \d+ settings[\s\S]*kernelscope run course\/new/,
  );
  renameSync(join(cwd, "course"), join(cwd, "moved"));
  const file = join(cwd, "moved/new/homes.json");
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")).data, {
    file: "../data/homes.csv",
    skipRows: 2,
    target: "price",
    task: "regression",
    features: ["area", "built", "district"],
  });
  const result = JSON.parse((await kernelscope(["run", file, "--json"])).stdout);
  assert.ok(result.scores.test.r2 > 0.7);
});

test("init prints the experiment alone on stdout, for the target, task and group that are named", async () => {
  const cwd = scratch({ "few.csv": FEW });
  const flags = ["--target", "kind", "--task", "classification", "--group", "x"];
  const { data, steps } = JSON.parse((await kernelscope(["init", "few.csv", ...flags], { cwd })).stdout);
  assert.deepEqual([data.file, data.target, data.group, data.features], ["few.csv", "kind", "x", ["y"]]);
  assert.equal(steps.at(-1).type, "SVC");
});

test("an experiment in a linked folder runs by either path", async () => {
  const cwd = scratch({ "few.csv": FEW });
  mkdirSync(join(cwd, "deep/down"), { recursive: true });
  symlinkSync("deep/down", join(cwd, "link"));
  await kernelscope(["init", "few.csv", "-o", "link/few.json"], { cwd });
  const { status } = await kernelscope(["run", "link/few.json", "deep/down/few.json"], { cwd });
  assert.equal(status, 0);
});

test("init loses nothing, and names what is wrong", async () => {
  const cwd = scratch({ "few.csv": FEW, "mine.json": "my notes" });
  const init = (...args) => kernelscope(["init", ...args], { cwd });
  assert.match((await init("few.csv", "-o", "mine.json")).stderr, /kept as mine\.json\.bak/);
  assert.equal(readFileSync(join(cwd, "mine.json.bak"), "utf8"), "my notes");
  assertRefused(await init("few.csv", "-o", "few.csv"), /would overwrite the input/);
  assertRefused(await init("few.csv", "--target", "knid"), /"knid".*"kind"/);
  assertRefused(await init("absent.csv"), /no such file/);
});
