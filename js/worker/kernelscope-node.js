// A pool worker in Node.
import { parentPort } from "node:worker_threads";
import { serveTasks } from "./serve.js";

serveTasks(/** @type {any} */ (parentPort));
