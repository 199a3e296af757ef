import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { readText } from "../../scripts/lib/project.js";
import { oldestNode } from "../../scripts/lib/tools.js";
import { copyOfCheckout, TOOL_CACHE, WITHOUT_TOOLS } from "./projects.js";

test("the start script serves the lab from a fresh clone, with only the oldest Node and its npm", async (t) => {
  const node = await oldestNode();
  const PATH = dirname(node) + delimiter + process.env.PATH;
  const server = spawn(node, ["scripts/start.js", "--port", "0"], {
    cwd: copyOfCheckout(),
    env: { ...process.env, ...WITHOUT_TOOLS, PATH, npm_execpath: undefined },
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill());
  let address;
  for await (const line of createInterface({ input: server.stdout })) {
    address = line.match(/http:\/\/(127\.0\.0\.1|localhost):\d+/)?.[0];
    if (address) break;
  }
  assert.ok(address, "it ended without printing an address");
  assert.match(await (await fetch(address)).text(), /<title>kernelscope/i);
  assert.ok(!existsSync(TOOL_CACHE));
});

test("no package has to be compiled", () => {
  const { packages } = JSON.parse(readText("package-lock.json"));
  const scripted = Object.keys(packages).filter((path) => path && packages[path].hasInstallScript);
  // Its script only checks the program that npm fetched, and every install here skips it.
  assert.deepEqual(scripted, ["node_modules/esbuild"]);
});
