// The entry point of js/generated/worker.js.
import { serveTasks } from "./serve.js";

serveTasks();
