// `npm run build`, and npm's `prepare`: writes dist/, the page and the type declarations. Needs no compiler.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { refuseStaleCore } from "./lib/core-digest.js";
import { installPackages } from "./lib/packages.js";
import { main, runPackage } from "./lib/process.js";
import { ROOT } from "./lib/project.js";

await main(async () => {
  refuseStaleCore();
  await installPackages();
  rmSync(join(ROOT, "dist/types"), { recursive: true, force: true });
  const { buildPage } = await import("./build-page.js");
  const { buildWorker } = await import("./build-worker.js");
  await buildWorker();
  await Promise.all([buildPage(), runPackage("typescript/bin/tsc", ["--project", "tsconfig.types.json"])]);
});
