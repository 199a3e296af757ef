import { printable } from "./terminal.js";

const QUIET_MS = 300;
const REDRAW_MS = 80;
const BAR_WIDTH = 24;

/**
 * A one-line bar that appears only on a terminal, and only once the work has proved to be long.
 * @param {Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">} stream
 */
export function progressBar(stream) {
  let nextDraw = performance.now() + QUIET_MS;
  let isShown = false;
  return {
    /** @param {{ label: string, stage: string, done: number, total: number }} progress */
    update({ label, stage, done, total }) {
      if (!stream.isTTY || performance.now() < nextDraw) return;
      nextDraw = performance.now() + REDRAW_MS;
      const bar = "#".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "-");
      const line = printable(`[${bar}] ${Math.floor((100 * done) / total)}% ${stage} ${label}`);
      stream.write(`\r${line.slice(0, (stream.columns || 80) - 1)}\x1b[K`);
      isShown = true;
    },
    clear() {
      if (isShown) stream.write("\r\x1b[K");
      isShown = false;
    },
  };
}
