// The page's first script, which says why the rest did not start. It is small and early, so that it is there when
// a download is cut short. Where no script may run, index.html's own notices stay on show.
import { hasSimd, NO_SIMD, probe } from "../shared/support.js";

const PATIENCE_MS = 3000;

const notice = /** @type {HTMLElement} */ (document.getElementById("blocked"));
const app = /** @type {HTMLElement} */ (document.querySelector("ks-app"));

/** @param {string} [text] Without one, the notice that scripts are blocked. */
function refuse(text) {
  if (!app.isConnected) return;
  if (text) notice.textContent = text;
  app.replaceWith(notice);
}

/** @param {string} what @param {string} directive @param {string} source */
const refuseByPolicy = (what, directive, source) =>
  refuse(
    `kernelscope could not start, because ${what} not allowed. ` +
      `If this site sets a content security policy, its ${directive} must allow ${source}.`,
  );

function checkSupport() {
  if (!hasSimd()) return refuse(NO_SIMD);
  try {
    new WebAssembly.Module(probe());
  } catch {
    refuseByPolicy("WebAssembly was", "script-src", "'wasm-unsafe-eval'");
  }
  // The charts take their colours from there.
  if (!document.querySelector("style")?.sheet)
    refuseByPolicy("its styles were", "style-src", "'unsafe-inline'");
}

/** Chromium tells a page nothing when its connection breaks, so that looks the same as a slow one. */
const stillLoading = Object.assign(document.createElement("p"), {
  className: notice.className,
  role: "status",
  textContent:
    "kernelscope is waiting, because only a part of this page has arrived so far. If this message stays, reload it.",
});
const patience = setTimeout(() => app.before(stillLoading), PATIENCE_MS);

/** @param {string} message */
const refuseFor = (message) =>
  refuse(`kernelscope could not start (${message}). Open it in a current Chrome, Edge, Firefox or Safari.`);

/** It may be from a script that the host has added, so it counts only if the page's own did not run. */
let lastError = "";

function checkStart() {
  clearTimeout(patience);
  stillLoading.remove();
  if (app.hasAttribute("starting")) return;
  if (!document.getElementById("end")) {
    refuse(
      "kernelscope could not start, because only a part of this page arrived. " +
        "Reload it, or download the file again.",
    );
  } else if (lastError) refuseFor(lastError);
  else refuse();
}

notice.remove();
checkSupport();
addEventListener("error", ({ message }) => (lastError = message));
app.addEventListener("error", ({ message }) => refuseFor(message));
// A download that is stopped fires no DOMContentLoaded.
document.addEventListener("readystatechange", checkStart, { once: true });
