import { survey } from "./survey/index.js";

globalThis.outcome = survey();
