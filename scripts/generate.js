// `npm run generate`: brings the committed, generated files up to date with their sources.
import { generatedFiles } from "./lib/generators.js";
import { installPackages } from "./lib/packages.js";
import { main } from "./lib/process.js";
import { readText, writeText } from "./lib/project.js";

await main(async () => {
  await installPackages();
  for await (const [path, text] of generatedFiles()) {
    if (readText(path) === text) continue;
    writeText(path, text);
    console.log(`wrote ${path}`);
  }
});
