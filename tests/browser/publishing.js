// What an author makes with the command, in temporary folders, and a server for it on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import sirv from "sirv";
import { kernelscope } from "../cli/support.js";
import { chartOf } from "./support.js";

export const MOONS = {
  kernelscope: 1,
  data: { generator: "moons", noise: 0.2 },
  steps: [{ type: "SVC", kernel: "rbf", gamma: 1 }],
  view: { sealed: false, charts: ["boundary", "scores"], controls: ["gamma"] },
};

/** Runs the command in a folder, and gives what it printed. */
export async function command(cwd, ...args) {
  const { status, stdout, stderr } = await kernelscope(args, { cwd });
  assert.equal(status, 0, stderr);
  return stdout;
}

export const urlOf = (...parts) => pathToFileURL(join(...parts)).href;

/** An embedded figure, of an experiment or of any text. */
export const embedded = (content, attributes = "") =>
  `<kernelscope-figure ${attributes}><script type="application/json">${
    typeof content === "string" ? content : JSON.stringify(content)
  }</script></kernelscope-figure>`;

let hosts = 0;

/** Writes someone else's page into a folder, and gives its name. */
export function hostPage(folder, body, charset = "utf-8") {
  const name = `host-${++hosts}.html`;
  const head = `<meta charset="${charset}"><title>Host</title><link rel="icon" href="data:,">`;
  writeFileSync(
    join(folder, name),
    `<!doctype html><html lang="en">${head}<main><h1>Host</h1>${body}</main>`,
  );
  return name;
}

/** Serves a folder until the test ends. While `answers` is false, it drops every connection. */
export async function serve(t, folder, headers = {}) {
  const files = sirv(folder, { dev: true });
  const site = { answers: true, requested: [] };
  const server = createServer((request, response) => {
    site.requested.push(request.url);
    if (!site.answers) return request.socket.destroy();
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/` });
}

/** Waits until something holds of the first chart of a kind within a page, frame or figure. */
export async function until(scope, kind, holds, argument) {
  const deadline = Date.now() + 120_000;
  while (!(await chartOf(scope, kind).evaluate(holds, argument))) {
    assert.ok(Date.now() < deadline, `It never came to be that ${holds}`);
    await setTimeout(50);
  }
}

export const drawn = (scope, kind = "boundary") =>
  until(scope, kind, ({ chart, answer }) => {
    if (answer?.error) throw new Error(answer.error.message);
    return chart !== undefined;
  });
