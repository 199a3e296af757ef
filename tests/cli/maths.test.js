import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import temml from "temml";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { scratch } from "./support.js";

const tex = String.raw;
const inline = (source) => temml.renderToString(source);
const display = (source) => temml.renderToString(source, { displayMode: true });
const table = (...rows) => ["| a | b |", "| - | - |", ...rows].join("\n");

async function compile(source) {
  const file = join(scratch({ "lesson.md": source }), "lesson.md");
  const { course, findings } = await compileCourse([file], { kinds: [], runs: false });
  return { ...course.lessons[0], findings };
}

async function clean(source) {
  const lesson = await compile(source);
  assert.deepEqual(lesson.findings, []);
  return lesson;
}

const ALIGN = "\\begin{align}\na &= b_1 * c_1 \\\\\n- d &= e_1 * f\n\\end{align}";

for (const [text, ...formulas] of [
  [table(tex`| $\|w\|^2$ | last |`), inline(tex`\|w\|^2`)],
  [table("| $|x|$ | $P(spam|word)$ |"), inline("|x|"), inline("P(spam|word)")],
  [table(tex`$\|w\| + |b|$ | $$|c|$$`), inline(tex`\|w\| + |b|`), display("|c|")],
  ["> | Size $|x|$ | b |\n> |---|--:|\n> | 1 | $a|b$ |", inline("|x|"), inline("a|b")],
  ["| Price ($) | Tax ($) |\n| - | - |\n|$5|$1|\n| US$|EU$ |"],
  [tex`$95% \pm 2$ and $95\% \pm 2$`, inline(tex`95\% \pm 2`), inline(tex`95\% \pm 2`)],
  [tex`$0.5 % + 5\,%$ $\text{in %}$`, inline(tex`0.5 \% + 5\,\%`), inline(tex`\text{in \%}`)],
  ["$$\n% why\nx^2 % squared\n+ 5% y_1%\n$$", display(tex`x^2 + 5\% y_1`)],
  [ALIGN, display(ALIGN)],
  [`So\n${ALIGN}\nholds.`, display(ALIGN)],
  [tex`So \begin{equation*}a\end{equation*} holds.`, display(tex`\begin{equation*}a\end{equation*}`)],
  ["```math\na_1\n```\n\nand $`b_1`$", display("a_1"), inline("b_1")],
  ...["+", "-", "*", ">", "1."].map((sign) => [`Take $a\n${sign} b$ now.`, inline(`a ${sign} b`)]),
  ["Take $c$, $a\n=\nb\n+ c$ and $$d\n- e$$.", inline("c"), inline("a = b + c"), display("d - e")],
  ["- one\n- $a\n  + b$\n\n> [!NOTE]\n> $w_1\n> - bias$", inline("a + b"), inline("w_1 - bias")],
  ["It costs $5\n- or $10, in `$a + b$`"],
  [tex`Open C:\Users\me, or \\alpha, with $HOME and $PATH set.`],
  [tex`$\newcommand*{\n}[1]{\|#1\|}$ $\n{w}$`, inline(tex`\|w\|`)],
  [tex`$\renewcommand* \vec [1] {\mathbf{#1}}$ $\vec{w}$`, inline(tex`\mathbf{w}`)],
  [tex`$\providecommand{\p}[2][2]{#2^#1}$ $\p{x} + \p[3]{y}$`, inline("x^2 + y^3")],
  [tex`$\def\R{q}$ $\R$`, inline("q")],
  [tex`$\DeclareMathOperator*{\best}{arg\,max}$ $\best_w$`, inline(tex`\operatorname*{arg\,max}_w`)],
  ["\\newcommand{\\w}{\n  w_0}\n\\newcommand{\\b}{b}\n\n$\\w + \\b$", inline("w_0 + b")],
]) {
  test(`maths is set as it was meant: ${JSON.stringify(text)}`, async () => {
    const { html } = await clean(`# T\n\n${text}\n`);
    assert.deepEqual(html.match(/<math.*?<\/math>/gs) ?? [], formulas);
  });
}

test("the text around a mended formula keeps its form", async () => {
  const textOf = async (source) =>
    (await clean(`# T\n\n${source}`)).html.replace(/<h1.*|<math.*?<\/math>|\n/g, "");
  assert.match(
    await textOf(table("| $|x|$ | `$a\\|b$` \\| c |")),
    /<td><\/td><td><code>\$a\|b\$<\/code> \| c<\/td>/,
  );
  assert.equal(await textOf("So $a\n+ b$ is\n+ one"), "<p>So  is</p><ul><li>one</li></ul>");
  assert.ok((await textOf(`~~~\n${table("| $|x|$ | b |")}\n~~~`)).includes("| $|x|$ | b |"));
});

// None of these may stop a build. The line to be named is the one that holds the second entry.
for (const [text, culprit, pattern] of [
  ["one\n$x % of y$", "%", /"% of y" is not shown/],
  [tex`$5% \nope$`, "%", /starts a comment/],
  [table("| 1 | 2 |", "| 1 | 2 | lost |"), "lost", /3 cells, and only the first 2/],
  [table(tex`| 1 | $a|b \nope$ |`), "nope", /\\nope.*as it was typed/],
  [table("| $|x|$ | <b> |"), "<b>", /is HTML/],
  ["one\n\n\\begin{eqnarray}\na\n\\end{eqnarray}", "begin", /eqnarray.*as it was typed/],
  ["one\n\\begin{align}\na\n\nb", "begin", /\\begin is shown as text/],
  ["one\nas \\cite{a} shows", "cite", /\\cite is shown as text/],
  ["one\n$a\n+ \\nope$", "$a", /\\nope/],
  ["one\n$total\n+ bias$", "total", /put it on one line/],
  ["one\n$a + b $", "$a", /seems to start here/],
  ["one\n$2x + 1 $ is", "$2", /seems to start here/],
  ["one\nthe $n$2 rows", "$n", /seems to start here/],
  ["one\ntwo[^a]", "two", /\[\^a\] has no text/],
  ["one\n\n[^a]: Lost.", "Lost", /is not shown/],
  ["one[^a]\n\n[^a]: First.\n[^a]: Second.", "Second", /written twice/],
]) {
  test(`a warning names its line: ${JSON.stringify(text)}`, async () => {
    const source = `# T\n\n${text}\n`;
    const { findings } = await compile(source);
    assert.match(findings[0].message, pattern);
    const line = source.split("\n").findIndex((one) => one.includes(culprit)) + 1;
    assert.deepEqual([findings.map(({ severity }) => severity), findings[0].line], [["warning"], line]);
  });
}

test("a title's maths is set, and is readable where only text can stand", async () => {
  const formula = tex`\gamma < \frac{1}{2\sigma^2}`;
  const title = `Why $${formula}$?`;
  for (const source of [
    `# ${title}`,
    `---\ntitle: ${title}\n---\n`,
    `---\ntitle: ${JSON.stringify(title)}\n---\n`,
  ]) {
    const lesson = await clean(source);
    assert.equal(lesson.title, "Why γ<1/(2σ^2)?");
    for (const html of [lesson.heading, lesson.html]) assert.ok(html.includes(inline(formula)));
  }
  assert.equal((await clean("---\ntitle: a <b> *c*\n---\n")).heading, "a &lt;b&gt; *c*");
  const { title: typed, findings } = await compile("---\nby: me\ntitle: $\\nope$\n---\n");
  assert.deepEqual([typed, findings[0].severity, findings[0].line], ["$\\nope$", "warning", 3]);
});

test("HTML that is only warned of stays text", async () => {
  assert.match((await compile(`# T\n\n${table("| $|x|$ | <b> |")}`)).html, /<td>&lt;b&gt;<\/td>/);
});

test("an image's description keeps its maths", async () => {
  assert.match((await clean("# T\n\n![At $\\gamma_1$.](data:image/png;base64,AA)")).html, /alt="At γ_1\."/);
});

test("footnotes link both ways within their lesson, and may hold maths", async () => {
  const { html, summary } = await clean(
    "# T\n\nOne[^a], two[^a] and a^[1].\n\n[^a]: It is $x$.\n\n## Note 1",
  );
  assert.equal(summary, "One, two and a^[1].");
  const all = (pattern) => [...html.matchAll(pattern)].map(([, found]) => found);
  const ids = all(/ id="(.*?)"/g);
  assert.equal(new Set(ids).size, ids.length);
  assert.deepEqual(all(/href="#lessons\/lesson\/(.*?)"/g), [
    ...all(/<li id="(.*?)"/g).flatMap((id) => [id, id]),
    ...all(/<sup id="(.*?)"/g),
  ]);
  assert.match(html, /<li id="note-1-1">\s*<p>It is .*<math>/);
  assert.equal((await compile("# T\n\nOne[^a]\n\n[^a]: $\\nope$\n\nEnd")).findings[0].line, 5);
});
