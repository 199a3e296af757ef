// Marking: with an experiment or a lesson as the key, on files as students and their course sites really leave them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { accountOf } from "../../js/cli/grade/gather.js";
import { encodeLink } from "../../js/experiment/link.js";
import { assertRefused, kernelscope, scratch } from "./support.js";

const data = { generator: "circles", nSamples: 200, noise: 0.05, randomState: 0 };
const expect = { "scores.test.accuracy": { min: 0.9 }, "fit.supportVectors": { max: 40 } };
const withModel = (model, rest) => ({ kernelscope: 1, data, steps: [{ type: "SVC", ...model }], ...rest });
const [good, wasteful, linear] = [{ C: 100 }, { C: 1 }, { kernel: "linear" }].map((model) =>
  withModel(model),
);
const link = `https://example.org/lab/#${await encodeLink(good)}`;
const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [
        name,
        content instanceof Uint8Array
          ? content
          : strToU8(typeof content === "string" ? content : JSON.stringify(content)),
      ]),
    ),
  );
const tableOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

async function graded(files, ...args) {
  const cwd = typeof files === "string" ? files : scratch(files);
  const { status, stdout, stderr } = await kernelscope(["grade", ...args, "-o", "marks.csv"], { cwd });
  assert.equal(status, 0, stderr);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const rows = tableOf(read("marks.csv"));
  const row = (ending) => rows.find(({ file }) => file.endsWith(ending));
  return { cwd, stdout, stderr, read, rows, row };
}

test("an experiment as key gives a point for each expect, and takes only the student's steps and search", async () => {
  const cwd = scratch({
    "class/key.json": { kernelscope: 1, data, expect },
    "class/good.json": good,
    "class/resaved.json": `\ufeff${JSON.stringify({ label: "Mine", ...good }, null, 2).replaceAll("\n", "\r\n")}`,
    "class/wasteful.json": wasteful,
    "class/searched.json": withModel(
      { kernel: "linear", C: 100 },
      { search: { grid: { kernel: ["linear", "rbf"] } } },
    ),
    "class/own-rules.json": {
      ...linear,
      data: { file: "missing.csv", target: "y" },
      split: { testSize: 0 },
      expect: {},
    },
    "class/leaky.json": { ...good, steps: [{ type: "StandardScaler", fitOn: "all-rows" }, ...good.steps] },
    "class/link.txt": `Dear teacher,\r\nhere it is (${link}).\r\n`,
    "class/two-links.txt": `${link}\n#${await encodeLink(linear)}`,
    "class/cut.txt": link.slice(0, -20),
    "class/empty.json": "",
    "class/broken.json": '{ "kernelscope": 1,',
    "class/deep.json": `{"kernelscope":1,"steps":${"[".repeat(1e5)}${"]".repeat(1e5)}}`,
    "class/regressor.json": withModel({ type: "SVR" }),
    "class/essay.pdf": Buffer.from([0x25, 0x50, 0x44, 0x46, 0, 0xff]),
    "class/huge.json": " ".repeat(21e6),
    "class/blank-lines.txt": `${"\n".repeat(2e6)}  ${link.split("#")[1].slice(0, -20)}`,
    "class/.DS_Store": "litter",
  });
  symlinkSync("key.json", join(cwd, "class/pointer.json"));
  const { rows, row, stdout } = await graded(cwd, "class/key.json", "class");
  const outcomes = {
    "good.json": [2, /^Identical to .*link\.txt and .*resaved\.json\.$/],
    "resaved.json": [2, /^Identical/],
    "link.txt": [2, /^Identical/],
    "wasteful.json": [1, /^$/],
    "searched.json": [2, /^$/],
    "own-rules.json": [0, /^$/],
    "leaky.json": [2, /fitted on the training rows/],
    "two-links.txt": [0, /2 different links/],
    "cut.txt": [0, /cut short/],
    "blank-lines.txt": [0, /cut short/],
    "empty.json": [0, /empty/],
    "broken.json": [0, /not valid JSON/],
    "deep.json": [0, /steps/],
    "regressor.json": [0, /SVR, a model for regression/],
    "essay.pdf": [0, /not UTF-8 text/],
    "huge.json": [0, /21 MB/],
    "pointer.json": [0, /a link, not a plain file/],
  };
  assert.equal(rows.length, Object.keys(outcomes).length);
  for (const [file, [points, note]] of Object.entries(outcomes)) {
    assert.equal(row(`/${file}`).points, String(points), file);
    assert.match(row(`/${file}`).note, note, file);
  }
  assert.deepEqual(row("wasteful.json"), {
    ...{ file: "class/wasteful.json", name: "wasteful", account: "", points: "1", possible: "2", note: "" },
    ...{ "scores.test.accuracy": "1", "fit.supportVectors": "0" },
  });
  assert.match(stdout, /Marked 7 of 17 hand-ins/);
});

test("the key's own file and variants count, and an endless hand-in holds up no other", async () => {
  const lines = Array.from(
    { length: 4000 },
    (_, row) => `${row % 100},${row % 7},${row % 100 < 50 ? "low" : "high"}`,
  );
  const accurate = { "scores.test.accuracy": { min: 0.9 } };
  const { row } = await graded(
    {
      "key/rows.csv": `a,b,y\n${lines.join("\n")}`,
      "key/key.json": {
        ...linear,
        data: { file: "rows.csv", target: "y" },
        expect: accurate,
        variants: [{ label: "again", split: { randomState: 5 }, expect: accurate }],
      },
      "a.json": withModel(
        { type: "DescentLogisticRegression", epochs: 1e6, learningRate: 1e-9 },
        {
          search: { grid: { l1: { linspace: [0, 1, 1000] } } },
        },
      ),
      "b.json": withModel({ type: "RidgeClassifier" }),
    },
    ...["key/key.json", "a.json", "b.json", "--timeout", "8"],
  );
  assert.deepEqual([row("a.json").points, row("a.json").note], ["0", "It was stopped after 8 seconds."]);
  assert.deepEqual([row("b.json").points, row("b.json")["again: scores.test.accuracy"]], ["2", "1"]);
});

test("downloads from Moodle and Canvas are opened, with the students' own archives", async () => {
  const { rows } = await graded(
    {
      "key.json": { ...linear, expect },
      "moodle.ZIP": zip({
        "Zoë Ångström_101_assignsubmission_file/work.json": wasteful,
        "B_102_assignsubmission_onlinetext_/onlinetext.html": `<p><a href="${link}">${link}</a></p>`,
        "C_103_assignsubmission_file_work.zip": zip({
          "work.json": linear,
          "__MACOSX/._work.json": "litter",
        }),
        "D_104_assignsubmission_file_work.zip": "not an archive",
        "E_105_assignsubmission_file_bomb.json": new Uint8Array(21e6),
      }),
    },
    ...["key.json", "moodle.ZIP"],
  );
  assert.deepEqual(
    rows.map(({ name, points, note }) => [name, points, note.slice(0, 26)]),
    [
      ["B", "2", ""],
      ["C", "0", ""],
      ["D", "0", "The zip archive is damaged"],
      ["E", "0", "It has 21 MB, and the limi"],
      ["Zoë Ångström", "1", ""],
    ],
  );
  for (const file of [
    "s.zip/astudent_12_34_work.json",
    "astudent_LATE_12_34_work-1.json",
    "astudent_12_link.html",
  ]) {
    assert.deepEqual(accountOf(file), { name: "astudent", id: "12" });
  }
  assert.equal(accountOf("homework_1_final.json").name, "");
});

test("two students of one name are not taken for one", async () => {
  const { rows } = await graded(
    {
      "key.json": { ...linear, expect },
      "class.zip": zip({
        "Li Wei_101_assignsubmission_file/a.json": good,
        "Li Wei_101_assignsubmission_file/b.json": wasteful,
        "Li Wei_102_assignsubmission_file/a.json": linear,
      }),
    },
    ...["key.json", "class.zip"],
  );
  assert.deepEqual(
    rows.map(({ note }) => note),
    [
      "The same student as class.zip/Li Wei_101_assignsubmission_file/b.json.",
      "The same student as class.zip/Li Wei_101_assignsubmission_file/a.json.",
      "",
    ],
  );
});

test("feedback for a whole class is written with no warning", async () => {
  const files = Object.fromEntries(Array.from({ length: 15 }, (_, i) => [`in/${i}.json`, good]));
  const cwd = scratch({ "key.json": { ...linear, expect }, ...files });
  const { stderr } = await kernelscope(["grade", "key.json", "in", "-o", "marks.csv", "--feedback", "out"], {
    cwd,
  });
  assert.deepEqual([stderr, readdirSync(join(cwd, "out")).length], ["", 15]);
});

test("a damaged entry of an archive costs no other its marks", async () => {
  const archive = Buffer.from(zip({ "a.json": linear, "b.json": good }));
  const start = archive.indexOf("a.json") + "a.json".length;
  const { rows } = await graded(
    { "key.json": { ...linear, expect }, "class.zip": archive.fill(0xff, start, start + 4) },
    ...["key.json", "class.zip"],
  );
  assert.match(rows[0].note, /damaged/);
  assert.equal(rows[1].points, "2");
});

const LESSON = `# Rings

:::{question}
:label: shape
Which kernel parts two rings?

- [ ] Linear
- [x] RBF
:::

:::{question}
:label: share
:answer: 0.5
:tolerance: 0.01
:points: 2
What share of the points is in the inner ring?
:::

:::{question}
:label: why
Why?
:::

::::{task}
:label: part
:solution: { "C": 100 }
:points: 3
Part them.

\`\`\`figure
${JSON.stringify({ ...withModel({ C: 0.001 }), expect, view: { controls: ["C"] } })}
\`\`\`
::::
`;
const handIn = (name, answers, experiments = {}, lesson = "rings") => ({
  kernelscopeHandIn: 1,
  ...{ name, lesson, answers, experiments },
});

test("a lesson as key marks questions and tasks, and writes feedback and a summary", async () => {
  const right = { shape: ["RBF"], share: "50 %", why: "It is\nround." };
  const files = {
    "rings.md": LESSON,
    "in/a.json": handIn("Student A", right, { part: good }),
    "in/b.json": handIn("=1+1", { shape: ["Linear"], share: "half", why: "@SUM(A1)" }, { part: wasteful }),
    "in/c.json": handIn("../C", right, { part: good }),
    "in/d.json": handIn("D", { shape: ["Linear"] }, { part: withModel({ C: 100, kernel: "linear" }) }),
    "in/e.json": handIn("E", { other: "1" }, {}, "moons"),
    "in/f.txt": link,
  };
  const flags = ["--feedback", "in/feedback", "--summary", "in/summary.csv"];
  const { cwd, rows, row, read } = await graded(files, "rings.md", "in", ...flags);
  assert.deepEqual(
    rows.map(({ name, points, possible, shape, share, why, part }) => [
      name,
      points,
      possible,
      shape,
      share,
      why,
      part,
    ]),
    [
      ["Student A", "6", "6", "1", "2", "It is\nround.", "3"],
      ["'=1+1", "0", "6", "0", "0", "'@SUM(A1)", "0"],
      ["../C", "6", "6", "1", "2", "It is\nround.", "3"],
      ["D", "3", "6", "0", "0", "", "3"],
      ["E", "0", "6", "0", "0", "", "0"],
      ["f", "3", "6", "0", "0", "", "3"],
    ],
  );
  assert.equal(row("a.json").note, "Identical to in/c.json.");
  assert.match(row("b.json").note, /"half" is not a number/);
  assert.match(row("d.json").note, /The change to kernel does not count/);
  assert.match(row("e.json").note, /made in the lesson "moons"/);

  const names = ["1 Student A.txt", "2 1 1.txt", "3 C.txt", "4 D.txt", "5 E.txt", "6 f.txt"];
  assert.deepEqual(readdirSync(join(cwd, "in/feedback")), names);
  assert.doesNotMatch(read(`in/feedback/${names[0]}`), /c\.json/);
  assert.match(
    read(`in/feedback/${names[1]}`),
    /Your answer: Linear\n.*The right answer: RBF.* {2}Support vectors should be at most 40, but is/s,
  );
  assert.deepEqual(
    tableOf(read("in/summary.csv")).map((item) => Object.values(item).toSpliced(1, 1)),
    [
      ["shape", "2", "3", "1", "Linear"],
      ["share", "2", "3", "2", "half"],
      ["part", "4", "1", "0", ""],
    ],
  );
  writeFileSync(join(cwd, "in/feedback/2 D.txt"), "D: 0 of 6");
  const again = await graded(cwd, "rings.md", "in", ...flags);
  assert.deepEqual(again.rows, rows);
  assert.match(again.stderr, /still holds "2 D\.txt" from an earlier run/);
});

test("a mistake of the teacher's stops the marking", async () => {
  const cwd = scratch({
    "key.json": { ...good, expect },
    "good.json": good,
    "no-rows.json": { ...good, data: { file: "missing.csv" }, expect },
    "plain.md": "# Only words\n\nHere.",
  });
  for (const [args, message] of [
    ["good.json key.json", /no "expect"/],
    ["no-rows.json good.json", /missing\.csv/],
    ["plain.md good.json", /no question or task/],
    ["key.json god.json", /no such file/],
    ["key.json key.json", /no hand-in/],
    ["key.json -o good.json no-rows.json", /Name a \.csv file/],
  ]) {
    assertRefused(await kernelscope(["grade", ...args.split(" ")], { cwd }), message);
  }
});
