import { survey } from "./src/survey/index.js";

console.log(JSON.stringify(await survey()));
