// A worker serves either the library's pool or a lane of charts, whichever writes to it first.
import { useWorkerSource } from "../js/parallel/spawn-browser.js";
import { serveTasks } from "../js/worker/serve.js";
import { bundleUrl } from "./runtime/spawn.js";
import { serveCharts } from "./worker/serve.js";

useWorkerSource(bundleUrl);
serveTasks();
self.addEventListener("message", serveCharts);
