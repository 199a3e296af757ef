// A worker serves either the library's pool or a lane of charts.
import tasks from "glob:../**/*.task.js";
import { serveTasks } from "../../js/inspect/index.js";
import { serveCharts } from "../engine/worker/serve.js";

if (self.name === "lane") self.onmessage = (message) => serveCharts(tasks, message);
else {
  self.onmessage = ({ ports: [pool] }) => {
    serveTasks(pool);
    pool.start();
  };
}
