// A worker serves either the library's pool or a lane of charts, whichever writes to it first.
import tasks from "glob:../**/*.task.js";
import { serveTasks, useWorkerSource } from "../../js/inspect/index.js";
import { bundleUrl } from "../engine/spawn.js";
import { serveCharts } from "../engine/worker/serve.js";

useWorkerSource(bundleUrl);
serveTasks();
self.addEventListener("message", (message) => serveCharts(tasks, message));
