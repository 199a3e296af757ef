// `kernelscope serve LESSON.md`, and the lab's figure block.
import assert from "node:assert/strict";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, kernelscope, scratch, startKernelscope } from "../cli/support.js";
import { command, MOONS, until } from "./publishing.js";
import { assertAccessible, openPage, openTab, settled } from "./support.js";

const csv = (count) =>
  `a,b,y\n${Array.from({ length: count }, (_, i) => `${i},${i % 7},${"pq"[i % 2]}`).join("\n")}`;
const FIGURE = { kernelscope: 1, data: { file: "rows.csv", target: "y" }, view: { charts: ["table"] } };
const lesson = (ending) =>
  `# Draft\n\n${"Words.\n\n".repeat(60)}\`\`\`figure\n${JSON.stringify(FIGURE)}\n\`\`\`\n\n${ending}\n\n${"More.\n\n".repeat(40)}`;

test("a preview follows saves of the text, its data and its images, shows mistakes, and keeps the place", async (t) => {
  const cwd = scratch({ "draft.md": lesson("First."), "rows.csv": csv(20) });
  const save = (name, text) => {
    writeFileSync(join(cwd, "saving"), text);
    renameSync(join(cwd, "saving"), join(cwd, name));
  };
  const { child, ended } = startKernelscope(["serve", "draft.md", "--port", "0"], { cwd });
  const [said] = await Promise.race([
    once(child.stdout, "data"),
    ended.then(({ stderr }) => assert.fail(stderr)),
  ]);
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(said);
  const page = await openPage(t, { url }).finally(() => t.after(() => child.kill()));
  await page.getByText("First.").scrollIntoViewIfNeeded();
  const { y } = await page.getByText("First.").boundingBox();

  save("draft.md", lesson("Second."));
  await page.getByText("Second.").waitFor();
  await settled(page);
  assert.ok(Math.abs((await page.getByText("Second.").boundingBox()).y - y) < 2);

  await Promise.all([page.waitForEvent("load"), save("rows.csv", csv(30))]);
  await until(page, "table", ({ controller }) => controller.experiment.data.table.rows.length === 30);

  save("draft.md", lesson("![Dot](dot.svg)"));
  await page
    .getByRole("alert")
    .getByText(/draft\.md:127: Cannot read .*dot\.svg/)
    .waitFor();
  assert.ok(await page.getByText("Second.").isVisible());
  await assertAccessible(page);
  save("dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  await page.getByAltText("Dot").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);

  const expect = { "scores.train.accuracy": { max: 0.1 } };
  save("draft.md", lesson(`\`\`\`figure\n${JSON.stringify({ ...MOONS, expect })}\n\`\`\``));
  await page
    .getByRole("alert")
    .getByText(/scores\.train\.accuracy/)
    .waitFor();

  assert.equal((await fetch(`${url}draft.md`)).status, 404);
  const [response] = await once(get(url, { headers: { host: "elsewhere.invalid" } }), "response");
  assert.equal(response.resume().statusCode, 403);
  assertRefused(await kernelscope(["serve", "lost.md"], { cwd }), /no such file/);
});

test("the figure block of each of the lab's views builds as it stands", async (t) => {
  const page = await openPage(t, { experiment: { ...MOONS, view: {} } });
  const blocks = [];
  for (const tab of ["Data", "Fit", "Inside", "Tune", "Compare"]) {
    await openTab(page, tab);
    await page.getByRole("button", { name: "Export" }).click();
    await page.getByRole("button", { name: "Copy figure block" }).click();
    for (const box of await page.getByRole("group", { name: "Charts" }).getByRole("checkbox").all())
      await box.check();
    blocks.push(await page.getByRole("group", { name: "Markdown" }).textContent());
    await page.keyboard.press("Escape");
  }
  const folder = scratch({ "views.md": `# Views\n\n${blocks.join("\n")}` });
  assert.match(await command(folder, "build", "views.md", "--strict"), /5 figures/);
});
