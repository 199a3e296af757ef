import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { writeValue } from "../../js/course/number-format.js";
import { runExperiment } from "../../js/index.js";
import { ROOT } from "../cli/support.js";
import { clean, compile, figure, kinds, MOONS } from "./support.js";

const question = (body) => `:::{question}\n${body}\n:::`;
const expect = { "fit.supportVectors": { max: 20 } };
const task = (changes, settings = ':solution: { "C": 100 }') =>
  `:::{task}\n${settings}\nDo it.\n${figure({ expect, ...changes })}\n:::`;
const BODY = "Which $x$?\n\n- [ ] No\n  > Because.\n- [x] Yes\n\n:::{hint}\nLook.\n:::";
const CHOICE = `:::{question} A title\n:label: one\n:points: 2\n${BODY}\n:::`;

test("a choice has its options, feedback and hint", async () => {
  const { items, html, summary } = await clean(`${CHOICE}\n\nIt leads.`);
  const [{ kind, id, points, prompt, options }] = items;
  assert.deepEqual([kind, id, points, prompt, summary], ["one", "one", 2, "Which x?", "It leads."]);
  assert.deepEqual(options, [
    { text: "No", html: "No", isRight: false, feedback: "<p>Because.</p>\n" },
    { text: "Yes", html: "Yes", isRight: true },
  ]);
  assert.match(html, /Question 1<\/span> A title<\/p>.*<ks-answer.*<summary>Hint<\/summary>\s*<p>Look/s);
});

for (const [name, text] of Object.entries({
  "Quarto's attributes": `::: {.question #one points=2 title="A title"}\n${BODY.replace(":::{hint}", "::: {.hint}")}\n:::`,
  "a longer line outside": `:${CHOICE}:`,
  "Windows line ends and capitals": CHOICE.replace("question", "Question")
    .replace("[x]", "[X]")
    .replaceAll("\n", "\r\n"),
  "numbered options": CHOICE.replace("- [ ]", "1. [ ]").replace("  >", "   >").replace("- [x]", "2. [x]"),
  "a hard space in a box": CHOICE.replace("[ ]", "[\u00a0]"),
  "no empty lines": CHOICE.replaceAll("\n\n", "\n"),
  "empty lines everywhere": CHOICE.replace(/\n(?=Which|- \[x| +>|Look|:::$)/g, "\n\n"),
})) {
  test(`${name} change nothing`, async () => {
    assert.deepEqual((await clean(text)).lessons, (await clean(CHOICE)).lessons);
  });
}

test("live numbers and answers come from the figure that is meant", async () => {
  const count = async (C) =>
    (await runExperiment({ ...MOONS, steps: [{ ...MOONS.steps[0], C }] })).fit.supportVectors;
  const variants = [{ label: "Hard", steps: [{ type: "SVC", gamma: 1, C: 100 }] }];
  const { html, items } = await clean(
    [
      "{eval}`late.variants[0].fit.supportVectors`",
      figure({ steps: [{ type: "SVC", gamma: 1, C: 3 }] }),
      "`{eval} fit.supportVectors` {eval}`scores.test.accuracy`",
      figure({ variants }, "{figure #late}"),
      question(':answer: figure-1.fit.supportVectors\n:with: { "C": 1 }\n:tolerance: 10%\nHow many?'),
    ].join("\n\n"),
  );
  const shown = [...html.matchAll(/<ks-number.*?>(.*?)</g)].map(([, text]) => text);
  assert.deepEqual(shown, [`${await count(100)}`, `${await count(3)}`, "…"]);
  assert.deepEqual(items[0].answer, { value: await count(1), tolerance: 0.1 * (await count(1)) });
});

test("a live number is written as Python would write it", () => {
  const cases = [
    [0.956, ".2f", "0.96"],
    [0.956, ".1%", "95.6%"],
    [5455, ",d", "5,455"],
    [5455, "", "5455"],
    [0.123456, "", "0.123"],
    [-1.5, ".2g", "−1.5"],
    [-1e-9, ".2f", "0.00"],
    [2e-9, "", "2e-9"],
    [NaN, "", "–"],
  ];
  for (const [value, format, text] of cases) assert.equal(writeValue(value, format), text);
});

for (const [text, line, pattern, severity = "error"] of [
  [question("Why?\n:::{soluton}\nSo.\n:::"), 5, /Did you mean "solution"/],
  ["::: {.callout-note}\nMind.\n:::", 3, /shown as text/, "warning"],
  [":::{question}\nWhy?", 3, /not closed/],
  [`${question("Why?")}\n:::`, 6, /closes nothing/],
  [question(question("Why?").replace("Why", "How")).replace("\n", "\nWhy?\n"), 5, /inside another/],
  [question(":anwser: 3\nWhy?"), 4, /Did you mean "answer"/],
  [question("Why?\n:answer: 3"), 4, /straight under/],
  [question(":answer: 0.3\nWhy?"), 4, /:tolerance:/],
  [question(":answer: 1,250\nWhy?"), 4, /two ways/],
  [question(":answer: 5000\n:tolerance: 1,000\nWhy?"), 5, /two ways/],
  [question(":answer: 95%\n:tolerance: 2\nWhy?"), 5, /write 0\.02\./],
  [question("---\nanswer: 3\n---\nWhy?"), 3, /as in ":answer:"/],
  [question("Why?\n```{solution}\nSo.\n```"), 5, /even in an assignment/, "warning"],
  ...[
    "- \\[x\\] a\n- \\[ \\] b",
    "- ☒ a\n- ☐ b",
    "(x) a\n( ) b",
    "[x] a\n[ ] b",
    "    - [x] a\n    - [ ] b",
    "- [ ] a\n- [x] b\n-[ ] c",
  ].map((options) => [question(`Why?\n\n${options}`), 3, /shown as plain text/]),
  [question(":points: 2\nWhy?"), 4, /not marked/],
  [question("Why?\n- [ ] a\n- [ ] b"), 3, /No option is right/],
  [question("Why?\n- [x] a\n- b"), 6, /Start each option/],
  [question("Why?\n- [x] a\n- [ ] a"), 3, /twice/],
  [question("Why?\n- [x] a\n- [ ] b\n> No."), 7, /Indent this feedback/],
  [question("Why?\n- [x] a\n- [ ] b\n      > No."), 6, /would be part of its option/],
  [question("Why?\n- [x] a\n> So.\n- [ ] b"), 7, /one list/],
  [question(":type: one\nWhy?\n- [x] a\n- [x] b"), 4, /written as "several"/],
  [`${question(":label: a\nWhy?")}\n${question(":label: A\nHow?")}`, 8, /taken/],
  [`${question("Why?")}\n${question("Why?")}`, 6, /:label:/, "warning"],
  [`{eval}\`svn.fit.nIter\`\n\n${figure({}, "figure #svm")}`, 3, /Did you mean "svm"/],
  [`{eval}\`scores.train.acuracy\`\n\n${figure()}`, 3, /Did you mean "accuracy"/],
  [`{eval}\`scores.validation.accuracy\`\n\n${figure()}`, 3, /scores.validation is null/],
  [`{eval}\`fit.nIter:2\`\n\n${figure()}`, 3, /not a format/],
  ["{eval}`fit.nIter`", 3, /needs a figure/],
  [task({}, ":points: 1"), 3, /no solution/],
  [task({ expect: {} }), 3, /no goal/],
  [task({}, ':solution: { "C": 100, "gamma": 2 }'), 4, /changes gamma/],
  [task({}, ":solution: C = 100"), 4, /JSON/],
  [task({ view: { controls: [{ name: "C", max: 10 }] } }), 3, /at most 10/],
  [task({ view: { controls: ["C", "data.noise"] } }), 3, /Remove the control "data.noise"/],
  [task({}, ':solution: { "C": 0.2 }'), 4, /misses the goal/, "unmet"],
  [task({ steps: [{ type: "SVC", gamma: 1, C: 90 }] }), 3, /starts with its goal met/, "unmet"],
]) {
  test(`line ${line} is told ${pattern}`, async () => {
    const { findings } = await compile(text);
    assert.deepEqual(
      findings.map((one) => [one.severity, one.line]),
      [[severity, line]],
      JSON.stringify(findings),
    );
    assert.match(findings[0].message, pattern);
  });
}

test("a formula that is all of an option, a header or a link is given words", async () => {
  const table = "| | $a^2$ | The $b$ |\n| - | - | - |\n| 1 | $c$ | [$d$](#t) $e$ |";
  const { html, items } = await clean(`${table}\n\n${question("Which?\n- [x] $f$\n- [ ] Not $g$")}`);
  const all = html + items[0].options.map((option) => option.html);
  assert.deepEqual(
    [...all.matchAll(/<math aria-label="(.*?)"/g)].map(([, words]) => words),
    ["a^2", "d", "f"],
  );
  assert.match(html, /<thead>\s*<tr>\s*<td><\/td>/);
});

test("a title in the front matter may be written as YAML allows", async () => {
  for (const lines of ["# A note\ntitle: A b", "title: >-\n  A\n  b\nauthor: C", "title: 'A\n  b'"]) {
    const { title } = await clean("", { files: { "lesson.md": `---\n${lines}\n---\nWords.` } });
    assert.equal(title, "A b");
  }
});

test("a lesson past a limit is refused", async () => {
  const long = await compile("a\n".repeat(200_000));
  assert.match(long.findings[0].message, /more than 200,000 lines/);
  const { findings } = await compile("![a](a.png)\n\n![b](b.png)", {
    files: { "a.png": new Uint8Array(2), "b.png": new Uint8Array(100e6 - 1) },
  });
  assert.deepEqual(
    findings.map(({ line, message }) => [line, /images pass 100 MB/.test(message)]),
    [[5, true]],
  );
});

test("the front matter names the overview's picture", async () => {
  const pictureOf = async (line) => {
    const lesson = `---\n${line}\n---\n# T\n\n${figure()}\n\n${figure({}, "figure #svm")}`;
    return (await clean("", { files: { "lesson.md": lesson, "a.svg": "<svg/>" }, runs: false })).picture;
  };
  assert.equal(await pictureOf("thumbnail: svm"), 1);
  assert.match(await pictureOf('image: "a.svg"'), /^data:image\/svg/);
});

test("each built-in lesson has questions, live numbers, and tasks that start unsolved and can be solved", async () => {
  const folder = join(ROOT, "web/lessons");
  const files = readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
  const { course, findings } = await compileCourse(files, { kinds, runs: true });
  assert.deepEqual(findings, []);
  for (const { id, items, numbers } of course.lessons) {
    const tasks = items.filter(({ kind }) => kind === "task");
    assert.ok(tasks.length > 0 && items.length > tasks.length && numbers.length > 0, id);
  }
});
