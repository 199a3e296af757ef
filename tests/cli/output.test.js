import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, kernelscope, ROOT, scratch, start } from "./support.js";

const MAIN = join(ROOT, "js/cli/main.js");
const MOONS = { kernelscope: 1, data: { generator: "moons" }, steps: [{ type: "SVC" }] };
const SCRIPT = /from sklearn/;
const read = (...parts) => readFileSync(join(...parts), "utf8");
const writeTo = (output, cwd) => kernelscope(["python", "a.json", "-o", output], { cwd });
/** Runs a shell's line, in which "$@" is the command that prints a script of a few kilobytes. */
const shell = (line, cwd) =>
  start("sh", ["-c", line, "sh", process.execPath, MAIN, "python", "a.json"], { cwd }).ended;

test("a file that is written again keeps its permissions", async () => {
  for (const mode of [0o600, 0o775]) {
    const cwd = scratch({ "a.json": MOONS, "out.py": "old" });
    chmodSync(join(cwd, "out.py"), mode);
    await writeTo("out.py", cwd);
    assert.match(read(cwd, "out.py"), SCRIPT);
    assert.equal(statSync(join(cwd, "out.py")).mode & 0o777, mode);
  }
});

test("a link stays a link, whether or not its file exists yet", async () => {
  const cwd = scratch({ "a.json": MOONS, "deep/er/old.py": "old" });
  symlinkSync("deep/er", join(cwd, "folder"));
  for (const name of ["old.py", "new.py"]) {
    symlinkSync(`../er/${name}`, join(cwd, "deep/er", `to-${name}`));
    symlinkSync(`folder/to-${name}`, join(cwd, name));
    await writeTo(name, cwd);
    assert.ok(lstatSync(join(cwd, name)).isSymbolicLink());
    assert.match(read(cwd, "deep/er", name), SCRIPT);
  }
  symlinkSync("loop", join(cwd, "loop"));
  assertRefused(await writeTo("loop", cwd), /Cannot write loop: too many symbolic links/);
});

test("output to the file that stdout appends to keeps what it held", async () => {
  const cwd = scratch({ "a.json": MOONS, log: "first\n" });
  await shell('"$@" -o log >> log', cwd);
  assert.match(read(cwd, "log"), /^first\n.*from sklearn/s);
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`${signal} during a write stops the command, and leaves no temporary file`, async () => {
    const cwd = scratch({
      "a.json": MOONS,
      "signal.cjs": `const fs = require("node:fs");
        const { renameSync } = fs;
        fs.renameSync = (...paths) => process.kill(process.pid, "${signal}") && renameSync(...paths);`,
    });
    const args = ["--require", "./signal.cjs", MAIN, "python", "a.json", "-o", "out/a.py"];
    assert.equal((await start(process.execPath, args, { cwd }).ended).signal, signal);
    assert.deepEqual(readdirSync(join(cwd, "out")), ["a.py"]);
  });
}

test("a disk that is full, or fills, is reported as that", async () => {
  const cwd = scratch({ "a.json": MOONS, "out/a.py": "old" });
  for (const blocks of [0, 1]) {
    assertRefused(
      await shell(`ulimit -f ${blocks}; "$@" > a.py`, cwd),
      /^error: Cannot write to stdout: file too/,
    );
  }
  assertRefused(await shell('ulimit -f 0; "$1" "$2" --help > help', cwd), /Cannot write to stdout/);
  assertRefused(await shell('ulimit -f 1; "$@" -o out/a.py', cwd), /Cannot write out\/a\.py: file too/);
  assert.deepEqual([readdirSync(join(cwd, "out")), read(cwd, "out/a.py")], [["a.py"], "old"]);
  assert.equal((await shell('ulimit -f 0; "$@" --variant none 2> errors', cwd)).status, 2);
});
