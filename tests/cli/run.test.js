import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { progressBar } from "../../js/cli/progress.js";
import { toCsv } from "../../js/tables/csv.js";
import { experiment, mixedTable, run } from "../experiment/support.js";
import { assertRefused, kernelscope, ROOT, scratch, startKernelscope } from "./support.js";

const search = { grid: { C: [0.1, 10] }, cv: 3, nested: 2, permutations: 2 };
const cwd = scratch({
  "good.json": experiment({ search, expect: { "scores.test.accuracy": { min: 0.5 } } }),
  "fails.json": experiment({ expect: { "scores.test.accuracy": { max: 0.1 } } }),
  "typo.json": experiment({ steps: [{ type: "StandardScaler" }, { type: "SVC", gama: 1 }] }),
  "endless.json": {
    kernelscope: 1,
    data: { generator: "moons", nSamples: 100_000 },
    steps: [{ type: "DescentLogisticRegression", epochs: 1_000_000, learningRate: 1e-9 }],
  },
  "newer.json": { kernelscope: 2 },
  "broken.json": '{\n"kernelscope": 1,\n}',
  "marked.json": `\ufeff${JSON.stringify(experiment(), null, 2).replaceAll("\n", "\r\n")}`,
  "wide.json": Buffer.from(`\ufeff${JSON.stringify(experiment())}`, "utf16le"),
  "escape.json": experiment({ label: "a\x1b[2Jb", variants: [{ label: "c\x07d" }] }),
  "work/own.json": experiment({
    data: { file: "fruit.csv", target: "ripe" },
    variants: [{ label: "more", data: { file: "more.csv", target: "ripe" } }],
  }),
  "work/fruit.csv": toCsv(mixedTable),
  "work/more.csv": toCsv(mixedTable),
});
const command = (...args) => kernelscope(args, { cwd });

test("--version is the package's, and --help lists the commands", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  assert.equal((await command("--version")).stdout, `${version}\n`);
  const { status, stdout } = await command("--help");
  assert.equal(status, 0);
  for (const name of ["serve", "init", "run", "predict", "inspect", "python", "build", "grade", "site"])
    assert.match(stdout, new RegExp(`^  ${name} `, "m"));
});

test("the report shows the search, the honesty checks, the baseline and each expectation", async () => {
  const { status, stdout } = await command("run", "good.json");
  const { scores, baseline, search: found } = await run({ search });
  const row = [scores.train, scores.test, baseline.test].map(({ accuracy }) => accuracy.toFixed(4));
  assert.equal(status, 0);
  assert.match(stdout, new RegExp(`Accuracy +${row.join(" +")}\n`));
  assert.ok(stdout.includes(`Best of 2 candidates: C = ${found.bestParams.C}`));
  assert.ok(stdout.includes(`Nested cross-validation: ${found.nested.meanScore.toFixed(4)}`));
  assert.ok(stdout.includes(`On shuffled labels: ${found.permutations.meanScore.toFixed(4)}`));
  assert.match(stdout, /ok +scores.test.accuracy should be at least 0.5/);
});

test("--json prints the library's result and nothing else, and a failed expect exits with 1", async () => {
  const { status, stdout, stderr } = await command("run", "fails.json", "--json");
  const result = await run({ expect: { "scores.test.accuracy": { max: 0.1 } } });
  assert.deepEqual(JSON.parse(stdout), { file: "fails.json", ...result });
  assert.deepEqual([status, stderr], [1, ""]);
});

test("a bad file does not stop the rest, and the gravest exit code stands", async () => {
  const files = ["typo.json", "fails.json", "marked.json"];
  const [plain, json] = await Promise.all([command("run", ...files), command("run", "--json", ...files)]);
  assert.match(plain.stdout, /1 of 3 experiments passed.\n {2}failed: typo.json\n {2}failed: fails.json\n$/);
  assert.deepEqual(
    JSON.parse(json.stdout).map(({ passed, error }) => error?.code ?? passed),
    ["invalid-experiment", false, true],
  );
  assert.deepEqual([plain.status, json.status], [2, 2]);
});

for (const [args, pattern] of [
  ["run typo.json", /^error: typo.json: steps\[1\].gama .*"gamma".*\n$/],
  ["run newer.json", /version 2, which is newer/],
  ["run broken.json", /not valid JSON on line 3/],
  ["run wide.json", /Save it as UTF-8/],
  ["run absent.json", /no such file/],
  ["run work", /is a folder/],
  ["run work/fruit.csv", /starts with "size,colour/],
  ["run good.json --timeout soon", /number of seconds/],
  ["run good.json --workers many", /whole number/],
  ["run good.json fails.json --save-model m.json", /takes one experiment/],
  ["run work/own.json --save-model work/fruit.csv", /would overwrite/],
  ["run work/own.json --save-model work/more.csv", /would overwrite/],
  ["rn good.json", /Did you mean run/],
  ["run", /missing required argument/],
]) {
  test(`kernelscope ${args} is refused`, async () =>
    assertRefused(await command(...args.split(" ")), pattern));
}

test("data.file is relative to the experiment, and a model is saved in a new folder", async () => {
  const { status, stdout, stderr } = await command("run", "work/own.json", "--save-model", "out/model.json");
  assert.equal(status, 0);
  assert.match(stdout, /fruit.csv: 48 rows, 4 features/);
  assert.match(stderr, /Saved the model to out\/model.json/);
  assert.deepEqual(readdirSync(join(cwd, "out")), ["model.json"]);
});

test("a model that cannot be written is an error, and leaves nothing behind", async () => {
  const before = readdirSync(cwd);
  const { status, stderr } = await command("run", "marked.json", "--save-model", "good.json/model.json");
  assert.match(stderr, /Cannot write good.json\/model.json/);
  assert.deepEqual([status, readdirSync(cwd)], [2, before]);
});

test("a label cannot send commands to the terminal", async () => {
  const { stdout } = await command("run", "escape.json");
  assert.match(stdout, /a \[2Jb/);
  assert.doesNotMatch(stdout.replaceAll("\n", ""), /\p{Cc}/u);
});

test("Ctrl-C ends hours of work", async () => {
  const endless = experiment({
    data: { generator: "noise", nSamples: 2000 },
    search: { grid: { gamma: { geomspace: [0.1, 100, 100] } }, permutations: 1000 },
  });
  const folder = scratch({ "first.json": experiment(), "endless.json": endless });
  const { child, ended } = startKernelscope(["run", "first.json", "endless.json"], { cwd: folder });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  const { signal, stderr } = await ended;
  assert.deepEqual([signal, stderr], ["SIGINT", ""]);
});

test("the progress bar shows on a terminal only, once the work is long, and is wiped", (context) => {
  let now = 0;
  context.mock.method(performance, "now", () => now);
  const drawn = (isTTY, elapsed) => {
    const written = [];
    const bar = progressBar({ isTTY, columns: 80, write: (text) => written.push(text) });
    now += elapsed;
    bar.update({ label: "", stage: "search", done: 1, total: 4 });
    bar.clear();
    return written;
  };
  assert.deepEqual([drawn(false, 1000), drawn(true, 10)], [[], []]);
  assert.deepEqual(drawn(true, 1000), ["\r[######------------------] 25% search \x1b[K", "\r\x1b[K"]);
});

test("--timeout gives up on one file, and goes on to the next", async () => {
  const { stdout, status } = await command("run", "endless.json", "newer.json", "--timeout", "0.5", "--json");
  assert.deepEqual(
    JSON.parse(stdout).map(({ error }) => error.code),
    ["timeout", "newer-format"],
  );
  assert.equal(status, 2);
});
