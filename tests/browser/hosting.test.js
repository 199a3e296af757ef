// The output of `kernelscope site`, in each setting that docs/hosting.md promises.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratch } from "../cli/support.js";
import { command, drawn, embedded, hostPage, MOONS, serve, urlOf } from "./publishing.js";
import { linkTo, openPage, settled, typeValue } from "./support.js";

const PATH = "courses/ml 101";
const SUB_PATH = `${encodeURI(PATH)}/`;
const EMBED = `<script src="${SUB_PATH}embed.js"></script>${embedded(MOONS)}`;
const NOT_CONNECTED = /ERR_(EMPTY_RESPONSE|CONNECTION_RESET|FAILED)/;

const folder = scratch();
const policy = (await command(folder, "site", PATH)).trim().split("\n").at(-1).trim();
const underPolicy = (text) => ({ "content-security-policy": text });
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

test("it opens from disk", (t) => openPage(t, { url: urlOf(folder, PATH, "index.html") }).then(drawn));

test("it works under a sub-path, and asks for nothing but its own files", async (t) => {
  const site = await serve(t, folder);
  const page = await openPage(t, { url: site.url + SUB_PATH });
  await drawn(page);
  await isKept(page);
  const files = ["", "embed.js", "index.html", "sw.js"].map((name) => `/${SUB_PATH}${name}`);
  assert.deepEqual([...new Set(site.requested)].sort(), files);
});

test("the lab, its service worker and a built lesson work under the printed policy", async (t) => {
  await command(folder, "build", join(ROOT, "examples/lesson/kernel-width.md"), "-o", "lesson.html");
  const site = await serve(t, folder, underPolicy(policy));
  const page = await openPage(t, { url: site.url + SUB_PATH });
  await drawn(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  assert.equal(await page.evaluate(async () => (await caches.match("embed.js"))?.ok), true);
  await page.goto(`${site.url}lesson.html#lessons/kernel-width/figure-1`);
  await drawn(page, "curve");
});

const documented = [
  ...readFileSync(join(ROOT, "docs/hosting.md"), "utf8").matchAll(/^```csp\n(.*?)\n```/gms),
].map(([, text]) => text.replaceAll("\n", " "));

test("the documented policy is the printed one", () => {
  assert.equal(documented[0], policy.replace(/sha256-[^']+/g, "sha256-…"));
});

test("an embed works under its documented policy", async (t) => {
  const site = await serve(t, folder, underPolicy(`default-src 'none'; img-src data:; ${documented[1]}`));
  await drawn(await openPage(t, { url: site.url + hostPage(folder, EMBED) }));
});

for (const missing of ["blob:", "'wasm-unsafe-eval'"]) {
  test(`under a policy without ${missing}, a figure says what to allow`, async (t) => {
    const site = await serve(t, folder, underPolicy(documented[1].replace(missing, "'self'")));
    const page = await openPage(t, {
      url: site.url + hostPage(folder, EMBED),
      expected: /Content Security/i,
    });
    assert.ok((await page.getByRole("alert").innerText()).includes(missing));
  });
}

test("the lab and a figure work in sandboxed frames", async (t) => {
  const site = await serve(t, folder);
  const frames = ["", linkTo(MOONS).replace("#", "#figure/")].map(
    (hash) => `<iframe sandbox="allow-scripts" width="1100" height="640" src="${SUB_PATH}${hash}"></iframe>`,
  );
  const viewport = { width: 1200, height: 1500 };
  const page = await openPage(t, {
    url: site.url + hostPage(folder, frames.join("")),
    wait: false,
    viewport,
  });
  const [, lab, figure] = page.frames();
  for (const frame of [lab, figure]) {
    await drawn(frame);
    await typeValue(frame, "gamma", 20);
    await drawn(frame);
  }
  await lab.getByRole("link", { name: "Lessons" }).click();
  await lab.getByRole("heading", { level: 1 }).waitFor();
});

test("once visited it works offline, and takes a new version when back online", async (t) => {
  const own = scratch();
  await command(own, "site", PATH);
  const site = await serve(t, own);
  const page = await openPage(t, { url: site.url + SUB_PATH, expected: NOT_CONNECTED });
  await isKept(page);
  const titleWhen = async (answers, name = "") => {
    site.answers = answers;
    await page.goto("about:blank");
    await page.goto(site.url + SUB_PATH + name);
    await drawn(page);
    await settled(page);
    return page.title();
  };
  assert.equal(await titleWhen(false), "kernelscope");
  const index = join(own, PATH, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<title>", "<title>new "));
  assert.equal(await titleWhen(false, "index.html?from=mail"), "kernelscope");
  assert.equal(await titleWhen(true), "new kernelscope");
  assert.equal(await titleWhen(false), "new kernelscope");
});
