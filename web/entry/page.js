// The page's main script.
import { lanes } from "../engine/lane.js";
import { useWorkerCode } from "../engine/spawn.js";
import { keepOffline } from "./offline.js";

/** esbuild runs only the branch that is taken. */
function start() {
  useWorkerCode(/** @type {HTMLScriptElement} */ (document.getElementById("worker")).text);
  // The worker starts up while the page's own modules do.
  lanes.quick.prepare();
  return location.hash.startsWith("#figure/") ? import("./frame.js") : import("../app/app.js");
}

// guard.js has taken this element away if the page cannot work.
const app = document.querySelector("ks-app");
if (app) {
  app.toggleAttribute("starting");
  start().catch(reportError);
  keepOffline();
}
