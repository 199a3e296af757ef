// Lessons that are built again whenever one of their files is saved, and the requests of the page that shows them.
import { readFileSync, unwatchFile, watchFile } from "node:fs";
import { Worker } from "node:worker_threads";
import { counted } from "../../core/errors.js";
import { builtChartKinds, builtFile } from "../files.js";
import { hashOf, withLessons } from "../page.js";
import { note } from "../terminal.js";

/**
 * @import { IncomingMessage, ServerResponse } from "node:http"
 * @import { Build } from "./build-thread.js"
 */

/** A path is polled, and not watched, since an editor may save by renaming and a named file may not exist yet. */
const POLL_MS = 150;
/** A lesson holds its answers, and another site can point a name of its own at this computer. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const NO_PAGE = '<!doctype html><meta charset="utf-8"><title>Preview</title><link rel="icon" href="data:,">';

export class Preview {
  #files;
  #template = readFileSync(builtFile("index.html"), "utf8");
  #script = readFileSync(builtFile("preview.js"), "utf8");
  #kinds = builtChartKinds();
  /** The last that could be built. */
  #page = NO_PAGE;
  #version = "";
  /** @type {Build["findings"]} */
  #findings = [];
  /** @type {Set<string>} */
  #watched = new Set();
  /** @type {Set<ServerResponse>} */
  #listeners = new Set();
  /** @type {Worker | undefined} */
  #thread;

  /** @param {string[]} files */
  constructor(files) {
    this.#files = files;
  }

  /**
   * On a thread, so that the page is served while figures run, and a newer save can cut them short.
   * @returns {Promise<void>} Settles once there is a page or a mistake to show, unless a newer save overtakes it.
   */
  build() {
    this.#thread?.removeAllListeners("message").terminate();
    const workerData = { files: this.#files, kinds: this.#kinds };
    const thread = new Worker(new URL("./build-thread.js", import.meta.url), { workerData });
    this.#thread = thread;
    return new Promise((resolve) => {
      /** @param {Build} build */
      const take = (build) => resolve(this.#take(build));
      thread.on("message", take);
      thread.on("error", ({ stack }) => {
        const findings = [
          { text: `error: kernelscope failed. Please report this: ${stack}`, isMistake: true },
        ];
        take({ sources: [...this.#watched, ...this.#files], findings, isFinal: true });
      });
    });
  }

  /** @param {Build} build */
  #take({ course, sources, findings, isFinal }) {
    this.#watch(new Set(sources));
    if (course) {
      this.#page = withLessons(this.#template, course);
      this.#version = hashOf(this.#page);
    }
    this.#findings = findings;
    for (const listener of this.#listeners) this.#tell(listener);
    if (!isFinal) return;
    for (const { text } of findings) note(text);
    const mistakes = findings.filter(({ isMistake }) => isMistake).length;
    note(`Checked: ${mistakes > 0 ? counted(mistakes, "mistake") : "no mistakes"}.`);
  }

  /** @param {Set<string>} paths */
  #watch(paths) {
    for (const path of this.#watched) if (!paths.has(path)) unwatchFile(path);
    for (const path of paths) {
      if (this.#watched.has(path)) continue;
      // The listener is called once for a file that is missing from the start.
      watchFile(
        path,
        { interval: POLL_MS },
        (now, before) => now.ctimeMs + before.ctimeMs > 0 && this.build(),
      );
    }
    this.#watched = paths;
  }

  /** @param {ServerResponse} listener */
  #tell(listener) {
    listener.write(`data: ${JSON.stringify({ version: this.#version, findings: this.#findings })}\n\n`);
  }

  /**
   * No file is ever served: all that a lesson needs is in its page.
   * @param {IncomingMessage} request
   * @param {ServerResponse} response
   */
  answer({ url = "", headers }, response) {
    const [path] = url.split("?");
    response.setHeader("Cache-Control", "no-store");
    if (!OWN_HOST.test(headers.host ?? "")) {
      response.writeHead(403).end("Open this preview at 127.0.0.1 or localhost.");
    } else if (path === "/") {
      response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
      response.end(`${this.#page}<script data-version="${this.#version}">${this.#script}</script>`);
    } else if (path === "/builds") {
      response.writeHead(200, { "Content-Type": "text/event-stream" });
      this.#listeners.add(response.on("close", () => this.#listeners.delete(response)));
      this.#tell(response);
    } else {
      response.writeHead(404).end();
    }
  }
}
