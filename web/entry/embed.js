// embed.js, which defines <kernelscope-figure> in someone else's page.
import { useWorkerCode } from "../engine/spawn.js";
import "../figure/embed/element.js";

useWorkerCode(WORKER_CODE);
