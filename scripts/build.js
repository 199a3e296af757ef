// `npm run build`: writes dist/, the page and the type declarations. Needs npm's packages and no compiler.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { installPackages } from "./lib/packages.js";
import { main, runPackage } from "./lib/process.js";
import { ROOT } from "./lib/project.js";

await main(async () => {
  await installPackages();
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  const { buildPage } = await import("./build-page.js");
  await Promise.all([buildPage(), runPackage("typescript/bin/tsc", ["--project", "tsconfig.types.json"])]);
});
