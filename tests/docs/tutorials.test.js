// Follows each tutorial as a reader would, block by block, in a folder that has the examples and the package.
//   A block after "as `NAME`:" is saved under that name.
//   Each line of an `sh` block is run, and must succeed.
//   Each line of a `text` block must be among those that the `sh` block before it printed, in that order.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { listFiles, ROOT, readText } from "../../scripts/lib/project.js";
import { scratch, start } from "../cli/support.js";

const BLOCK = /(?:as\s`([\w.-]+)`:\n\n)?^(`{3,})(\w+)\n(.*?)^\2$/gms;
const PROGRAMS = { "npx kernelscope": '"$NODE" "$KERNELSCOPE"', node: '"$NODE"' };
const env = {
  ...process.env,
  NODE: process.execPath,
  KERNELSCOPE: join(ROOT, "js/cli/main.js"),
  FORCE_COLOR: "0",
};

const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

function readersFolder() {
  const folder = scratch();
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/kernelscope"));
  return folder;
}

async function run(commands, cwd) {
  const script = commands.replace(/^(npx kernelscope|node)\b/gm, (name) => PROGRAMS[name]);
  const { status, stdout } = await start("sh", ["-ec", `exec 2>&1\n${script}`], { cwd, env }).ended;
  assert.equal(status, 0, `${commands}\n${stdout}`);
  return stdout;
}

function assertPrinted(promised, output) {
  const printed = linesOf(output);
  let next = 0;
  for (const line of linesOf(promised)) {
    next = printed.indexOf(line, next) + 1;
    assert.ok(next > 0, `The page promises\n${line}\nbut the output is\n${output}`);
  }
}

const tutorials = listFiles("docs", /\/tutorial-.*\.md$/);

test("the README leads to each tutorial", () => {
  assert.equal(tutorials.length, 3);
  for (const page of tutorials) assert.ok(readText("README.md").includes(`(${page})`), page);
});

for (const page of tutorials) {
  test(`${page} works as written`, async () => {
    const cwd = readersFolder();
    let output;
    for (const [, name, , language, content] of readText(page).matchAll(BLOCK)) {
      if (name) writeFileSync(join(cwd, name), content);
      else if (language === "sh") output = await run(content, cwd);
      else if (language === "text") assertPrinted(content, output);
      else assert.fail(`This block is neither saved, run nor checked:\n${content}`);
    }
    assert.ok(output, "No command was run.");
  });
}
