import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, kernelscope, ROOT, scratch } from "./support.js";

const read = (...parts) => readFileSync(join(...parts), "utf8");
const courseOf = (page) => JSON.parse(/id="course">(.*?)<\/script>/s.exec(page)[1]);

test("build names the page after the lesson, whose text stays text", async () => {
  const cwd = scratch({ "notes.md": "# \\</title> & $& `</script><!--`\n" });
  const { status, stdout } = await kernelscope(["build", "notes.md"], { cwd });
  assert.deepEqual([status, stdout], [0, "Wrote notes.html: 1 lesson, 0 figures.\n"]);
  const page = read(cwd, "notes.html");
  assert.ok(page.includes("<title>&lt;/title> &amp; $&amp; &lt;/script>&lt;!--</title>"));
  assert.equal(courseOf(page).lessons[0].title, "</title> & $& </script><!--");
});

test("build lists every mistake with its file and line, and leaves the old page", async () => {
  const cwd = scratch({ "a.md": "# A\n\n$\\nope$\n", "b.md": "# B\n\n\n![x](x.png)\n", "out.html": "old" });
  const ended = await kernelscope(["build", "a.md", "b.md", "c.md", "-o", "out.html"], { cwd });
  for (const pattern of [/^error: a\.md:3: /m, /^error: b\.md:4: /m, /^error: c\.md: /m, /3 mistakes/]) {
    assertRefused(ended, pattern);
  }
  assert.equal(read(cwd, "out.html"), "old");
});

test("build exits with 1 when a figure does not give what it expects", async () => {
  const example = (name) => read(ROOT, "examples/lesson", name);
  const cwd = scratch({
    "lesson.md": example("kernel-width.md").replace('"gamma": 0.03', '"gamma": 100'),
    "tide.csv": example("tide.csv"),
    "bumps.svg": example("bumps.svg"),
  });
  const { status, stderr } = await kernelscope(["build", "lesson.md"], { cwd });
  assert.match(stderr, /lesson\.md:\d+: scores\.test\.r2 should be at least/);
  assert.deepEqual([status, existsSync(join(cwd, "lesson.html"))], [1, false]);
});

test("build never writes over a lesson, or a file that one may use", async () => {
  const files = { notes: "# A", "b.md": "# B", "rows.csv": "x,y", "plot.SVG": "<svg/>" };
  const cwd = scratch(files);
  for (const [name, text] of Object.entries(files)) {
    assertRefused(await kernelscope(["build", "notes", "-o", name], { cwd }), /Name a/);
    assert.equal(read(cwd, name), text);
  }
});

test("build keeps a copy of a file that it did not make, and none of its own page", async () => {
  const cwd = scratch({ "a.md": "# A", "a.html": "<h1>Mine</h1>", "a.html.bak": "older", "empty.html": "" });
  const { status, stderr } = await kernelscope(["build", "a.md"], { cwd });
  assert.match(stderr, /^warning: a\.html was not a page .* kept as a\.html\.2\.bak\.$/m);
  assert.deepEqual(
    [status, read(cwd, "a.html.2.bak"), read(cwd, "a.html.bak")],
    [0, "<h1>Mine</h1>", "older"],
  );
  assert.equal(courseOf(read(cwd, "a.html")).lessons[0].title, "A");
  for (const name of ["a.html", "empty.html"]) {
    assert.equal((await kernelscope(["build", "a.md", "-o", name], { cwd })).stderr, "");
  }
  assert.equal(readdirSync(cwd).length, 5);
});

test("build names each file that it takes from outside the lesson's folder", async () => {
  const figure = {
    kernelscope: 1,
    data: { generator: "curve" },
    steps: [{ type: "Ridge" }],
    variants: [{ label: "Tide", data: { file: "../tide.csv", target: "height (m)" } }],
  };
  const cwd = scratch({
    "week/a.md": `# A\n\n![a](..own.svg)\n![b](../far.svg)\n![c](link.svg)\n\n~~~figure\n${JSON.stringify(figure).replace('"file"', '\n"file"')}\n~~~`,
    "week/..own.svg": "<svg/>",
    "far.svg": "<svg/>",
    "tide.csv": read(ROOT, "examples/lesson/tide.csv"),
  });
  symlinkSync("../far.svg", join(cwd, "week/link.svg"));
  const { status, stderr } = await kernelscope(["build", "week/a.md"], { cwd });
  const told = (line, name) =>
    `note: week/a.md:${line}: ${realpathSync(join(cwd, name))} is outside the lesson's folder, and goes into the page.\n`;
  assert.deepEqual([status, stderr], [0, told(4, "far.svg") + told(5, "far.svg") + told(9, "tide.csv")]);
});

test("the lesson that the authors' page shows builds", async () => {
  const [, lesson] = /^````markdown\n(.*?)^````/ms.exec(read(ROOT, "docs/authoring.md"));
  const { status, stdout, stderr } = await kernelscope(["build", "a.md"], {
    cwd: scratch({ "a.md": lesson }),
  });
  assert.deepEqual([status, stdout, stderr], [0, "Wrote a.html: 1 lesson, 1 figure.\n", ""]);
});

test("a chart's unknown option or unsuited model is a warning with its line, and a mistake under --strict", async () => {
  const lesson = `# Title

\`\`\`figure
{ "kernelscope": 1, "data": { "generator": "curve" }, "steps": [{ "type": "SVR" }],
  "view": { "charts": [
    { "kind": "curve", "editabel": true },
    "roc"
  ] } }
\`\`\`
`;
  const cwd = scratch({ "a.md": lesson });
  const strict = await kernelscope(["build", "a.md", "--strict"], { cwd });
  assert.equal(strict.status, 2);
  assert.match(strict.stderr, /^error: a.md:6: .*\nerror: a.md:7: .*\n2 mistakes; a.html was not written/);
  const { status, stderr } = await kernelscope(["build", "a.md"], { cwd });
  assert.equal(status, 0);
  assert.match(stderr, /^warning: a.md:6: view.charts\[0\].editabel .* Did you mean "editable"\?/);
  assert.match(stderr, /\nwarning: a.md:7: view.charts\[1\] is "roc", which needs classes/);
});

test("site writes its files, again and again, and leaves the folder's others", async () => {
  const cwd = scratch({ "www/notes.txt": "mine" });
  for (const _ of [1, 2]) assert.equal((await kernelscope(["site", "www"], { cwd })).status, 0);
  assert.deepEqual(readdirSync(join(cwd, "www")), ["embed.js", "index.html", "notes.txt", "sw.js"]);
  await kernelscope(["site", "plain", "--no-service-worker"], { cwd });
  assert.deepEqual(readdirSync(join(cwd, "plain")), ["embed.js", "index.html"]);
});

test("site refuses to replace a page that is not its own", async () => {
  const cwd = scratch({ "www/index.html": "<h1>My home page</h1>", "a.md": "# A" });
  assertRefused(await kernelscope(["site", "www"], { cwd }), /index\.html was not written by this command/);
  assert.deepEqual(readdirSync(join(cwd, "www")), ["index.html"]);
  await kernelscope(["build", "a.md", "-o", "course/index.html"], { cwd });
  assertRefused(await kernelscope(["site", "course"], { cwd }), /would be lost/);
});
