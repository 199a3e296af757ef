import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { copyOfCheckout, TOOL_CACHE, WITHOUT_TOOLS } from "./projects.js";

test("the start script serves the lab from a fresh clone, with only Node", async (t) => {
  const server = spawn(process.execPath, ["scripts/start.js", "--port", "0"], {
    cwd: copyOfCheckout(),
    env: { ...process.env, ...WITHOUT_TOOLS },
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
