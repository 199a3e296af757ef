// The page's main script.
import { lanes } from "../engine/lane.js";
import { useWorkerCode } from "../engine/spawn.js";
import { generatedJson } from "./generated.js";
import { keepOffline } from "./offline.js";

const pause = () => new Promise((resume) => setTimeout(resume));

/** A module that is imported with `import()` is in this script too, but runs only when it is asked for. */
async function start() {
  useWorkerCode(/** @type {HTMLScriptElement} */ (document.getElementById("worker")).text, generatedJson);
  lanes.quick.prepare();
  // Chromium launches a worker in steps, each of which waits for this thread. With these pauses, the worker can get
  // ready while the controls are built.
  await import("../state/controller.js").then(pause);
  await import("../catalog/charts.js").then(pause);
  return location.hash.startsWith("#figure/") ? import("./frame.js") : import("../app/app.js");
}

// guard.js has taken this element away if the page cannot work.
const app = document.querySelector("ks-app");
if (app) {
  app.toggleAttribute("starting");
  start().catch((error) => {
    app.dispatchEvent(new ErrorEvent("error", { message: String(error) }));
    throw error;
  });
  keepOffline();
}
