import { once } from "node:events";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { InvalidArgumentError } from "commander";
import sirv from "sirv";
import { KernelscopeError } from "../../core/errors.js";
import { builtFile } from "../files.js";
import { print } from "../terminal.js";

const HOST = "127.0.0.1";
const USUAL_PORT = 8000;

/** @param {string} text */
function parsePort(text) {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

/** @param {{ port?: number }} options */
async function serveLab({ port }) {
  // `dev` looks at the disk on each request, so a rebuilt page is served at once.
  const server = createServer(sirv(dirname(builtFile("index.html")), { dev: true, etag: true }));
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
  print([`The lab is at http://${HOST}:${address.port}/`, "Press Ctrl-C to stop."]);
}

/** @param {import("commander").Command} program */
export const serve = (program) =>
  program
    .command("serve")
    .description("serve the lab on this computer and print its address")
    .option(
      "--port <number>",
      `the port; 0 picks a free one (default: ${USUAL_PORT}, or a free one)`,
      parsePort,
    )
    .action(serveLab);
