import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { experimentOf } from "../../js/course/course.js";
import { makeMoons, runExperiment } from "../../js/index.js";
import { kernelscope, scratch } from "../cli/support.js";
import { clean, compile, figure } from "./support.js";

const { X, y } = makeMoons({ nSamples: 100, noise: 0.2, randomState: 1 });
const ROWS = X.toArray().map((row, i) => [...row, y[i]]);
const csv = (rows) => ["a,b,label", ...rows].join("\n");
const files = {
  "rows.csv": csv(ROWS.slice(0, 80).toSpliced(5, 0, [1, 2, ""])),
  "held.csv": csv(ROWS.slice(80)),
};
const FILE = { file: "rows.csv", target: "label" };
const expect = { "fit.supportVectors": { max: 25 }, "scores.test.accuracy": { min: 0.5 } };
const task = (changes) =>
  `:::{task}\n:solution: { "C": 123.4567 }\nDo it.\n${figure({ expect, ...changes })}\n:::{solution}\nSECRET-1\n:::\n:::`;

test("no solution, answer or test row is in an assignment's bytes, and all are in a practice page's", async () => {
  const lesson = [
    "# T",
    task({ data: { ...FILE, test: { file: "held.csv" } } }),
    ":::{question}\nWhich?\n- [x] a\n  > SECRET-2[^a]\n- [ ] b\n\n:::{hint}\nA public hint\n:::\n:::",
    ":::{question}\n:answer: 765.4321\n:tolerance: 0.0012345\nHow much?\n:::",
    `> [!ANSWER]\n> SECRET-3 ![x](secret.svg)\n\n:::{solution}\n${figure({ label: "SECRET-4" })}\n:::`,
    `${figure()}\n\n[^a]: SECRET-5`,
  ].join("\n\n");
  const cwd = scratch({ ...files, "lesson.md": lesson, "secret.svg": "<svg>SECRET-6</svg>" });
  const built = async (...flags) => {
    const { status, stderr } = await kernelscope(["build", "lesson.md", ...flags], { cwd });
    assert.equal(status, 0, stderr);
    return readFileSync(join(cwd, "lesson.html"), "utf8");
  };
  const [practice, assignment] = [await built(), await built("--assignment")];
  const secrets = [
    ...[1, 2, 3, 4, 5].map((n) => `SECRET-${n}`),
    btoa("<svg>SECRET-6</svg>"),
    ...["123.4567", "765.4321", "0.0012345", '"isRight"'],
    ...ROWS.slice(80).flatMap(([a, b]) => [String(a), String(b)]),
  ];
  assert.deepEqual(
    secrets.filter((secret) => !practice.includes(secret)),
    [],
  );
  assert.deepEqual(
    secrets.filter((secret) => assignment.includes(secret)),
    [],
  );
  for (const text of ["A public hint", String(ROWS[0][0]), "Figure 3"])
    assert.ok(assignment.includes(text), text);
});

const order = [...Array(80).keys()].reverse();
for (const [name, changes] of Object.entries({
  "a file": { data: FILE, split: { validationSize: 0.3, stratify: true } },
  "a table in the lesson": { data: { table: { columns: ["a", "b", "label"], rows: ROWS }, target: "label" } },
  "listed rows": {
    data: FILE,
    split: { rows: { train: order.slice(0, 50), validation: order.slice(50, 60), test: order.slice(60) } },
  },
  "a search": { data: FILE, split: { validationSize: 0.2 }, search: { grid: { gamma: [0.5, 1] } } },
})) {
  test(`without the test rows that are cut from ${name}, a task fits as its key does`, async () => {
    const run = async (isAssignment) => {
      const { figures, tables } = await compile(task(changes), { files, runs: false, isAssignment });
      const experiment = experimentOf(figures[0], tables);
      return { ...(await runExperiment(experiment, { workers: 0 })), rows: experiment.data.table.rows };
    };
    const [key, page] = [await run(false), await run(true)];
    assert.ok(key.split.test > 0);
    assert.equal(page.rows.length, key.split.train + key.split.validation);
    assert.deepEqual(
      [page.scores, page.fit, page.search],
      [{ ...key.scores, test: null }, key.fit, key.search],
    );
  });
}

test("what would give the test rows away is refused, and what cannot be hidden is told", async () => {
  const options = { files, runs: false, isAssignment: true };
  const told = async (text) =>
    (await compile(text, options)).findings
      .flatMap(({ severity, message }) =>
        /rows that|test rows/.test(message) ? `${severity}: ${message}` : [],
      )
      .join();
  const own = task({ data: FILE });
  assert.equal(await told(`${own}\n\n${figure({ data: FILE })}`), "");
  assert.match(
    await told(`${figure({ data: FILE, split: { testSize: 0 } })}\n\n${own}`),
    /^error: .*publish 20 of/,
  );
  assert.match(await told(`${own}\n\n{eval}\`scores.test.accuracy\``), /^error: .*needs test rows/);
  assert.match(await told(task()), /^warning: .*any reader can make again/);
});

test("a question has the same name and version in the key and in the assignment", async () => {
  const text = ":::{question}\n:::{solution}\nFirst.\n:::\nWhich one?\n- [x] a\n  > So.\n- [ ] b\n:::";
  const [key, page] = [await clean(text), await clean(text, { isAssignment: true })].map(
    ({ items: [{ id, version }] }) => [id, version],
  );
  assert.deepEqual(page, key);
});
