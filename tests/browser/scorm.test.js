// The package that `build --scorm` makes, in a course site whose runtime is scorm-again's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { ROOT, scratch } from "../cli/support.js";
import { command, hostPage, serve } from "./publishing.js";
import { openPage, settled } from "./support.js";

const read = (...parts) => readFileSync(join(...parts));
const source = scratch({
  "first.md": "# Q & \\<A>\n\n:::{question}\nWhich?\n\n- [x] This\n- [ ] That\n:::",
  "second.md":
    "# Second\n\n:::{question}\n:answer: 2\n:points: 3\nHow many?\n:::\n\n:::{question}\nWhy?\n:::",
});

async function unpacked(...args) {
  await command(source, "build", "--scorm", "-o", "course.zip", ...args);
  const files = unzipSync(read(source, "course.zip"));
  const folder = scratch({
    ...files,
    "runtime.js": read(ROOT, "node_modules/scorm-again/dist/scorm12.min.js"),
  });
  const site = hostPage(folder, '<script src="runtime.js"></script>');
  return { files, folder, site };
}

/** Starts a learner's visit, with what the site recorded at the last one. */
async function launch(page, record = {}) {
  await page.evaluate((record) => {
    const api = new Scorm12API({ logLevel: 5 });
    api.loadFromFlattenedJSON(record);
    globalThis.refused = [];
    globalThis.finished = false;
    api.on("LMSFinish", () => Object.assign(globalThis, { finished: true }));
    const set = api.LMSSetValue.bind(api);
    api.LMSSetValue = (...call) => {
      const outcome = set(...call);
      if (outcome !== "true") refused.push(call);
      return outcome;
    };
    globalThis.API = api;
    document.body.insertAdjacentHTML(
      "beforeend",
      '<iframe src="index.html" width="1000" height="600"></iframe>',
    );
  }, record);
  return page.frameLocator("iframe");
}

/** Ends the visit, and gives what the site has then recorded. */
async function leave(page) {
  await page.evaluate(() => Object.assign(document.querySelector("iframe"), { src: "about:blank" }));
  await page.waitForFunction(() => finished);
  const { cmi, refused } = await page.evaluate(() => {
    document.querySelector("iframe").remove();
    return { cmi: API.renderCMIToJSONObject().cmi, refused };
  });
  assert.deepEqual(refused, []);
  assert.equal(cmi.core.exit, "suspend");
  const { lesson_status, lesson_location, score } = cmi.core;
  return {
    "cmi.suspend_data": cmi.suspend_data,
    "cmi.core.lesson_status": lesson_status,
    "cmi.core.lesson_location": lesson_location,
    "cmi.core.score.raw": score.raw,
  };
}

const standing = (record) => [record["cmi.core.lesson_status"], record["cmi.core.score.raw"]];

test("a package reports score and completion, and resumes where the learner left it", async (t) => {
  const { files, folder, site } = await unpacked("first.md", "second.md");
  const page = await openPage(t, { url: (await serve(t, folder)).url + site, wait: false });
  const manifest = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    const all = (selector, name) => [...xml.querySelectorAll(selector)].map((one) => one.getAttribute(name));
    return { faults: all("parsererror").length, start: all("resource", "href"), files: all("file", "href") };
  }, strFromU8(files["imsmanifest.xml"]));
  assert.deepEqual(manifest, { faults: 0, start: ["index.html"], files: Object.keys(files).slice(1) });

  let frame = await launch(page);
  await frame.getByRole("link", { name: "Q & <A>" }).first().click();
  await frame.getByLabel("This").waitFor();
  let record = await leave(page);
  assert.deepEqual(standing(record), ["incomplete", ""]);

  frame = await launch(page, record);
  await frame.getByLabel("This").check();
  await frame.getByRole("button", { name: "Check" }).click();
  await frame.getByRole("link", { name: "Next Second" }).click();
  await frame.getByLabel("Your answer to Question 2").fill("Because of ünïcode.");
  record = await leave(page);
  assert.deepEqual(standing(record), ["incomplete", "25"]);

  frame = await launch(page, record);
  assert.equal(await frame.getByLabel("Your answer to Question 2").inputValue(), "Because of ünïcode.");
  await frame.getByLabel("Your answer to Question 1").fill("2");
  await frame.getByRole("button", { name: "Check" }).click();
  assert.deepEqual(standing(await leave(page)), ["completed", "100"]);

  // Another learner on the same computer starts afresh.
  frame = await launch(page, { "cmi.core.lesson_location": "#lessons/second" });
  assert.equal(await frame.getByLabel("Your answer to Question 2").inputValue(), "");
});

test("an assignment reports completion and no score, and the page works with no site too", async (t) => {
  const { files, folder, site } = await unpacked("first.md", "--assignment");
  assert.match(strFromU8(files["imsmanifest.xml"]), /<title>Q &amp; &lt;A><\/title>/);
  const { url } = await serve(t, folder);
  const page = await openPage(t, { url: url + site, wait: false });
  await (await launch(page)).getByLabel("That").check();
  assert.deepEqual(standing(await leave(page)), ["completed", ""]);

  await page.goto(url);
  await page.getByLabel("This").check();
  await page.reload();
  await settled(page);
  assert.ok(await page.getByLabel("This").isChecked());
});
