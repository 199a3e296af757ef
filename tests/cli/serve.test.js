import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, kernelscope, ROOT, startKernelscope } from "./support.js";

test("serve gives the built page on loopback, nothing outside it, and reports a port in use", async (context) => {
  const { child, ended } = startKernelscope(["serve", "--port", "0"]);
  context.after(() => child.kill());
  const [said] = await Promise.race([
    once(child.stdout, "data"),
    ended.then(({ stderr }) => assert.fail(stderr)),
  ]);
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(said);
  const served = Buffer.from(await (await fetch(address)).arrayBuffer());
  assert.ok(served.equals(readFileSync(join(ROOT, "dist/index.html"))));
  assert.equal((await fetch(`${address}..%2Fpackage.json`)).status, 404);
  assertRefused(await kernelscope(["serve", "--port", port]), /is in use/);
});

test("a port that is no port is refused", async () => {
  assertRefused(await kernelscope(["serve", "--port", "70000"]), /0 to 65535/);
});
