// `npm run build`, and npm's `prepare`: writes dist/, the page and the type declarations. Needs no compiler.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CORE_MODULE, coreSources, isBuiltFrom } from "./lib/core-digest.js";
import { installPackages } from "./lib/packages.js";
import { Failure, main, runPackage } from "./lib/process.js";
import { ROOT, readText } from "./lib/project.js";

await main(async () => {
  if (!isBuiltFrom(readText(CORE_MODULE) ?? "", coreSources())) {
    throw new Failure(`${CORE_MODULE} was not built from the C in csrc/. Run \`npm run generate\`.`);
  }
  await installPackages();
  rmSync(join(ROOT, "dist/types"), { recursive: true, force: true });
  const { buildPage } = await import("./build-page.js");
  const { buildWorker } = await import("./build-worker.js");
  await buildWorker();
  await Promise.all([buildPage(), runPackage("typescript/bin/tsc", ["--project", "tsconfig.types.json"])]);
});
