import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { runExperiment } from "../../js/index.js";
import { readChartKinds } from "../../scripts/lib/chart-kinds.js";
import { ROOT, scratch } from "./support.js";

const KINDS = await readChartKinds();
const MOONS = { kernelscope: 1, data: { generator: "moons" }, steps: [{ type: "SVC" }] };
const block = (text) => `\`\`\`figure\n${text}\n\`\`\``;
const figure = (changes) => block(JSON.stringify({ ...MOONS, ...changes }, null, 2));

async function compile(source, others = {}) {
  const files = { "lesson.md": source, ...others };
  const folder = scratch(files);
  const paths = Object.keys(files).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
  const { course, findings } = await compileCourse(paths, { kinds: KINDS, runs: true });
  return { ...course, ...course.lessons[0], findings };
}

async function clean(source, others) {
  const compiled = await compile(source, others);
  assert.deepEqual(compiled.findings, []);
  return compiled;
}

const LESSON = `# The $k$ of it\n\nIt leads.\n\n## One\n\n- $x_1$\n- b\n\n> [!NOTE]\n> Mind.\n\n${figure()}\n\nFigure: Its *words*.\n\n## One\n`;

test("a lesson has a title, a summary, distinct sections and captioned figures", async () => {
  const { title, summary, sections, html, figures } = await clean(LESSON);
  assert.deepEqual([title, summary], ["The k of it", "It leads."]);
  assert.deepEqual(
    sections.map(({ id }) => id),
    ["one", "one-1"],
  );
  assert.match(html, /<figure id="figure-1">.*Figure 1<\/a> Its <em>words<\/em>\.<\/figcaption>/);
  assert.match(html, /<div class="aside note">\s*<p>Note<\/p>\s*<p>Mind\./);
  assert.deepEqual(figures[0].steps, MOONS.steps);
});

for (const [name, retype] of Object.entries({
  "Windows line ends and a byte-order mark": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "old Mac line ends": (text) => text.replaceAll("\n", "\r"),
  "front matter": (text) => `---\nauthor: me\n---\n${text}`,
  "a comment and empty lines above the title": (text) => `\n<!-- draft -->\n\n${text}`,
  "tildes and capitals on the fence": (text) => text.replace("```figure", "~~~ Figure").replace("```", "~~~"),
  "a box in lower case": (text) => text.replace("NOTE", "note"),
  "no-break spaces after markers": (text) => text.replace(/^(#+|-|>) /gm, "$1\u00a0"),
  "no-break spaces as indentation": (text) =>
    text.replace(/^ +/gm, (spaces) => "\u00a0".repeat(spaces.length)),
})) {
  test(`${name} change nothing`, async () => {
    assert.deepEqual((await clean(retype(LESSON))).lessons, (await clean(LESSON)).lessons);
  });
}

test("dollars are maths only where they are meant to be", async () => {
  const formulas = async (text) => (await clean(`# T\n\n${text}`)).html.match(/<math/g)?.length ?? 0;
  assert.equal(await formulas("It costs $5 or $10, and `$x$` is code, and \\$y\\$ is escaped."), 0);
  assert.equal(await formulas("See \\[1\\] and a_b, \\[2\\], or `\\(x\\)`."), 0);
  assert.equal(await formulas("$a_1 * b_1$ and $a_2 * b_2$, with $a<b$ and $c>d$"), 4);
  assert.equal(await formulas("$$\na\n- b\n=\nc\n$$"), 1);
  assert.equal(await formulas("$$\\newcommand{\\norm}[1]{\\|#1\\|}$$\n\n$\\norm{w}$"), 1);
});

test("a formula keeps its full stop on its line", async () => {
  const { html, title } = await clean("# Why $k$?\n\nSo (take $x$). Then");
  assert.equal(title, "Why k?");
  assert.match(html, /take <span class="whole"><math>.*<\/math>\)\.<\/span> Then/);
});

test("links lead to sections, figures and other lessons", async () => {
  const source = `# A\n\n[a](#Für-b) [b](#figure-1) [c](2-next.md#end) [d](#lab) [e](https://example.org/a.md)\n\n## Fu\u0308r b\n\n${figure()}`;
  const { html } = await clean(source, { "2-next.md": "# B\n\n## End" });
  assert.deepEqual([...html.matchAll(/href="(.*?)"/g)].map(([, address]) => address).slice(0, 5), [
    "#lessons/lesson/für-b",
    "#lessons/lesson/figure-1",
    "#lessons/next/end",
    "#lab",
    "https://example.org/a.md",
  ]);
});

test("an image is put inside, whatever its name", async () => {
  const { html } = await clean("# T\n\n![dot](<my art/dót.SVG>)", { "my art/dót.SVG": "<svg/>" });
  assert.ok(html.includes(`src="data:image/svg+xml;base64,${btoa("<svg/>")}"`));
});

test("a data file is held once, without its unused columns, and no expectation is kept", async () => {
  const rows = Array.from({ length: 12 }, (_, i) => `pupil ${i};${i},5;${i > 5 ? "pass" : "fail"}`);
  const one = figure({
    data: { file: "marks.csv", target: "result", exclude: ["name"], delimiter: ";", decimal: "," },
    expect: { "scores.train.accuracy": { min: 0.8 } },
  });
  const { tables, figures } = await clean(`# T\n\n${one}\n\n${one}`, {
    "marks.csv": ["name;hours;result", ...rows].join("\n"),
  });
  assert.equal(tables.length, 1);
  assert.deepEqual(
    [tables[0].columns, tables[0].rows[1]],
    [
      ["hours", "result"],
      [1.5, "fail"],
    ],
  );
  assert.doesNotMatch(JSON.stringify([tables, figures]), /pupil|accuracy|marks/);
});

test("rows put inside a page give the file's results, with categories and gaps", async () => {
  const baseDir = join(ROOT, "examples");
  const data = { file: "seedlings.csv", target: "thrived", exclude: ["pot id"], positiveClass: "no" };
  const { tables, figures } = await compile(figure({ data }), {
    [data.file]: readFileSync(join(baseDir, data.file)),
  });
  const [inlined] = JSON.parse(JSON.stringify(figures));
  const inPage = await runExperiment({ ...inlined, data: { ...inlined.data, table: tables[0] } });
  assert.deepEqual(inPage.scores, (await runExperiment({ ...MOONS, data }, { baseDir })).scores);
});

// The line to be named is the one that holds the second entry.
for (const [text, culprit, pattern, severity = "error"] of [
  ["one\ntwo $\\frak$ three", "frak", /in the formula \\frak/],
  ["one\n$\\alpha + 1 two", "alpha", /not closed/],
  ["$$\nx\n\ny\n$$", "$$", /not closed/],
  ["one\nand \\(a + b\\)", "and", /between dollars/],
  ["\\[\nx^2\n\\]", "[", /between dollars/],
  ["one\n![a](my art/a 1.png)", "art", /\(<my art\/a 1\.png>\)/],
  ["[rows](rows.csv)", "rows", /Publish it/, "warning"],
  ["![](data:image/png;base64,AA)", "data", /no description/, "warning"],
  ["$\\ref{a}$", "ref", /\\tag/],
  ["one\n<script>alert(1)</script>", "script", /is HTML/],
  ["one\n![a](gone.png)", "gone", /gone\.png/],
  ["![a](https://example.org/a.png)", "example", /offline/],
  ["![a](a.pdf)", "pdf", /Save it as/],
  ["## Margins\n\n[a](#margin)", "[a]", /Did you mean "margins"/],
  ["[a](other.md)", "other", /same build/],
  ["> [!PREDCT]\n> a", "PRED", /Did you mean "PREDICT"/],
  ["> [!PREDICT]\n> a\n> [!ANSWER]\n> b", "ANSWER", /of its own/],
  ["```figur\n{}\n```", "figur", /Did you mean "figure"/],
  ["##Margins", "Margins", /Put a space/, "warning"],
  [block('{\n"kernelscope": 1,\n"data": {} oops\n}'), "oops", /not valid JSON/],
  [block('{\n"view": {\n"controls": ["C",]\n}\n}'), "controls", /not valid JSON/],
  [block('{\n"view": {\n"sealed": False\n}\n}'), "False", /not valid JSON/],
  [block('{\n"data": 1,\n"data": 2\n}'), '"data": 2', /given twice/],
  [figure({ steps: [{ type: "SVC", C: 1, gama: 2 }] }), "gama", /Did you mean "gamma"/],
  [figure({ data: { file: "gone.csv" } }), '"data"', /gone\.csv/],
  [figure({ view: { charts: ["roc", "boundry"] } }), "boundry", /Did you mean "boundary"/],
  [figure({ view: { chart: ["roc"] } }), '"chart"', /Did you mean "charts"/],
  [figure({ view: { charts: [{ kind: "roc", Title: "a" }] } }), "Title", /Did you mean "title"/],
  [figure({ view: { charts: [{ kind: "roc", height: "9em" }] } }), "9em", /a number/],
  [figure({ view: { charts: [{ kind: "roc", variant: 2 }] } }), "variant", /which has 0/],
  [figure({ view: { sealed: "false" } }), "sealed", /true or false/],
  [figure({ view: { controls: ["C", "alpha"] } }), "alpha", /not known/],
  [figure({ view: { controls: [{ name: "C", min: -1 }] } }), "min", /-1/],
  [figure({ variants: [{ label: "a" }, { label: "b", data: { dataset: "irs" } }] }), "irs", /"iris"/],
  [figure({ expect: { "scores.test.accuracy": { max: 0.1 } } }), "accuracy", /at most 0\.1/, "unmet"],
]) {
  test(`a mistake is found on its line: ${pattern.source}, at ${culprit}`, async () => {
    const source = `---\ntitle: T\n---\n\n${text}\n`;
    const [finding] = (await compile(source)).findings;
    assert.match(finding.message, pattern);
    const line = source.split("\n").findIndex((one) => one.includes(culprit)) + 1;
    assert.deepEqual([finding.severity, finding.line], [severity, line]);
  });
}

test("a link cannot run a script", async () => {
  assert.doesNotMatch((await clean("# T\n\n[a](javascript:alert(1)) $\\text{<b>}$")).html, /<a |<b>/);
});

test("a figure's validation and test files go into the page, with only the columns in use", async () => {
  const csv = (from) =>
    `name,x,site,kind\n${Array.from({ length: 24 }, (_, i) => `P ${from + i},${from + i}.5,${from + (i >> 2)},${i % 2}`).join("\n")}`;
  const data = { file: "a.csv", target: "kind", features: ["x"], group: "site", test: { file: "b.csv" } };
  const { figures, tables } = await clean(`# T\n\n${figure({ data })}\n`, {
    "a.csv": csv(0),
    "b.csv": csv(50),
  });
  const { table, test: held, group } = figures[0].data;
  assert.deepEqual(
    [group, tables[table].columns, tables[held.table].rows[0]],
    ["site", ["x", "site", "kind"], [50.5, 50, 0]],
  );
});
