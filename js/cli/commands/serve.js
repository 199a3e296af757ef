import { once } from "node:events";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { InvalidArgumentError } from "commander";
import sirv from "sirv";
import { KernelscopeError } from "../../core/errors.js";
import { builtFile, readText } from "../files.js";
import { Preview } from "../preview/preview.js";
import { print } from "../terminal.js";

const HOST = "127.0.0.1";
const USUAL_PORT = 8000;

/** @param {string} text */
function parsePort(text) {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

/**
 * @param {import("node:http").RequestListener} answer
 * @param {number} [port]
 * @returns {Promise<string>} The address.
 */
async function startServer(answer, port) {
  const server = createServer(answer);
  /** @param {number} number */
  const listen = (number) => once(server.listen(number, HOST), "listening");
  try {
    await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  } catch (cause) {
    const isTaken = /** @type {NodeJS.ErrnoException} */ (cause).code === "EADDRINUSE";
    const message = `Port ${port ?? USUAL_PORT} is ${isTaken ? "in use" : "not allowed"}. Choose another with --port.`;
    throw new KernelscopeError("cannot-listen", message, { cause });
  }
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://${HOST}:${address.port}/`;
}

/** @param {number} [port] */
async function serveLab(port) {
  // `dev` looks at the disk on each request, so a rebuilt page is served at once.
  const address = await startServer(sirv(dirname(builtFile("index.html")), { dev: true, etag: true }), port);
  print([`The lab is at ${address}`, "Press Ctrl-C to stop."]);
}

/**
 * @param {string[]} files
 * @param {number} [port]
 */
async function serveLessons(files, port) {
  // A mistake in a lesson can be mended while it is served, and one in its name cannot.
  for (const file of files) await readText(file);
  const preview = new Preview(files);
  const address = await startServer((request, response) => preview.answer(request, response), port);
  await preview.build();
  print([`The preview is at ${address}`, "It follows each save, and writes no file. Press Ctrl-C to stop."]);
}

/** @param {import("commander").Command} program */
export const serve = (program) =>
  program
    .command("serve")
    .description("serve the lab on this computer, or a preview of lessons that follows each save")
    .argument("[lesson...]", "Markdown files, in the order to be read")
    .option(
      "--port <number>",
      `the port; 0 picks a free one (default: ${USUAL_PORT}, or a free one)`,
      parsePort,
    )
    .action((files, { port }) => (files.length > 0 ? serveLessons(files, port) : serveLab(port)));
