import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { KernelscopeError } from "../../core/errors.js";
import { builtFile, writeWhole } from "../files.js";
import { hashOf, policyFor, withServiceWorker } from "../page.js";
import { print } from "../terminal.js";

/** Every release's files carry one of these, and a page made by `build` does not. */
const OURS = /^\ufeff?\/\*! kernelscope|<title>kernelscope<\/title>.*<script id="kernelscope-page">/s;

/**
 * @param {string} folder
 * @param {{ serviceWorker: boolean }} flags
 */
function writeSite(folder, { serviceWorker }) {
  const [page, embed, worker] = ["index.html", "embed.js", "sw.js"].map((name) =>
    readFileSync(builtFile(name), "utf8"),
  );
  // A browser installs a service worker again, and so stores both files again, when its text changes.
  const offline = { "index.html": withServiceWorker(page), "sw.js": `${worker}// ${hashOf(page + embed)}\n` };
  const files = Object.entries({ "index.html": page, "embed.js": embed, ...(serviceWorker ? offline : {}) });
  for (const path of files.map(([name]) => join(folder, name))) {
    if (existsSync(path) && !(statSync(path).isFile() && OURS.test(readFileSync(path, "utf8")))) {
      throw new KernelscopeError(
        "unwritable-file",
        `${path} was not written by this command, and would be lost. Choose another folder, such as ${join(folder, "kernelscope")}.`,
      );
    }
  }
  for (const [name, text] of files) writeWhole(join(folder, name), text);
  print([
    `Wrote ${files.map(([name]) => name).join(", ")} to ${folder}.`,
    "It needs no special headers. If your server sets a content security policy, this one is enough:",
    `  ${policyFor(page)}`,
  ]);
}

/** @param {import("commander").Command} program */
export const site = (program) =>
  program
    .command("site")
    .description("write the lab, the lessons, the gallery and embed.js as a static site")
    .argument("<folder>", "where to write index.html, embed.js and sw.js")
    .option("--no-service-worker", "leave out sw.js, which keeps the site working offline")
    .action(writeSite);
