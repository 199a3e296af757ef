// `npm run generate`: brings the committed, generated files up to date with their sources.
import { generatedFiles } from "./lib/generators.js";
import { readText, writeText } from "./lib/project.js";

for await (const [path, text] of generatedFiles()) {
  if (readText(path) === text) continue;
  writeText(path, text);
  console.log(`wrote ${path}`);
}
