// A page that cannot start says why, be it the lab or a built lesson.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { policyFor } from "../../js/cli/page.js";
import { ROOT, scratch } from "../cli/support.js";
import { command, drawn, urlOf } from "./publishing.js";
import { openPage, PAGE_URL } from "./support.js";

const folder = scratch({ "größe.md": "# Größe\n\nWeite γ ≤ 10, für alle.\n" });
await command(folder, "build", "größe.md", "-o", "lesson.html");
const PAGES = {
  "the lab": readFileSync(join(ROOT, "dist/index.html")),
  "a built lesson": readFileSync(join(folder, "lesson.html")),
};

async function servedBy(t, answer) {
  const server = createServer((_, response) => answer(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

const servedWith = (t, bytes, headers) =>
  servedBy(t, (response) => response.writeHead(200, { "content-type": "text/html", ...headers }).end(bytes));

/** The notice must be all that the page shows. */
async function assertSays(t, pattern, options) {
  const page = await openPage(t, { wait: false, expected: /Content Security|ERR_/i, ...options });
  assert.match(await page.locator("body").innerText(), new RegExp(`^kernelscope[^\\n]*${pattern}[^\\n]*$`));
}

for (const [name, bytes] of Object.entries(PAGES)) {
  test(`${name} says that scripts are off`, async (t) => {
    await assertSays(t, "JavaScript is switched off", {
      url: await servedWith(t, bytes),
      javaScriptEnabled: false,
    });
  });

  test(`${name} says what a policy must allow`, async (t) => {
    const enough = policyFor(String(bytes));
    for (const [policy, pattern] of [
      ["default-src 'self'", "scripts were not allowed.*kernelscope site"],
      [enough.replace(/'sha256-\S+ 'wasm/, "'wasm"), "scripts were not allowed.*kernelscope site"],
      [enough.replace(" 'wasm-unsafe-eval'", ""), "must allow 'wasm-unsafe-eval'"],
      [enough.replace("'unsafe-inline'", "'self'"), "style-src must allow 'unsafe-inline'"],
    ]) {
      await assertSays(t, pattern, {
        url: await servedWith(t, bytes, { "content-security-policy": policy }),
      });
    }
  });

  test(`${name} says that its download was cut short`, async (t) => {
    for (const length of [8000, bytes.length >> 2, bytes.length - 1000]) {
      writeFileSync(join(folder, "part.html"), bytes.subarray(0, length));
      await assertSays(t, "only a part of this page arrived", { url: urlOf(folder, "part.html") });
    }
  });
}

test("the lab says so while its download stalls or once that breaks, and starts if the rest comes", async (t) => {
  const bytes = PAGES["the lab"];
  const half = bytes.length >> 1;
  const responses = [];
  const url = await servedBy(t, (response) => {
    response.writeHead(200, { "content-type": "text/html", "content-length": bytes.length });
    response.write(bytes.subarray(0, half));
    responses.push(response);
  });
  const open = () => openPage(t, { url, wait: false, waitUntil: "commit", expected: /ERR_/ });
  const [slow, broken] = [await open(), await open()];
  await broken.locator("#course").waitFor({ state: "attached" });
  responses[1].destroy();
  for (const page of [slow, broken]) await page.getByText("only a part of this page").waitFor();
  responses[0].end(bytes.subarray(half));
  await drawn(slow);
  assert.equal(await slow.getByText("only a part of this page").count(), 0);
});

test("a browser that lacks something says so", async (t) => {
  for (const init of ["WebAssembly.validate = () => false", "delete globalThis.WebAssembly"]) {
    await assertSays(t, "WebAssembly SIMD, which this browser lacks", { url: PAGE_URL, init });
  }
  const page = await openPage(t, {
    init: "delete globalThis.EventTarget",
    wait: false,
    expected: /EventTarget/,
  });
  await page.getByText(/could not start \(.*EventTarget.*Open it in a current/).waitFor();
});

test("a failing script that a host has added does not stop the lab", async (t) => {
  const added = '<script>throw new Error("Theirs")</script>';
  const bytes = String(PAGES["the lab"]).replace('<template id="credits">', (tag) => added + tag);
  await drawn(await openPage(t, { url: await servedWith(t, bytes), expected: /Theirs/ }));
});

test("pages that a server labels as Latin-1 keep their letters, and their policy's hashes", async (t) => {
  const [lab, lesson] = Object.values(PAGES).map(async (bytes) => {
    const policy = policyFor(String(bytes));
    const headers = { "content-type": "text/html; charset=iso-8859-1", "content-security-policy": policy };
    return openPage(t, { url: await servedWith(t, bytes, headers) });
  });
  await drawn(await lab);
  await (await lab).getByRole("button", { name: "Paste…", exact: true }).waitFor();
  await (await lesson).getByText("Weite γ ≤ 10, für alle.").waitFor();
  assert.equal(await (await lesson).title(), "Größe");
});
