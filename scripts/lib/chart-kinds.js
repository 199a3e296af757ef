import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { modulesMatching } from "./modules.js";
import { ROOT } from "./project.js";

/**
 * The declaration of each kind of chart, read without a browser.
 * @returns {Promise<import("../../js/inspect/index.js").ChartKinds>}
 */
export async function readChartKinds() {
  const declarations = modulesMatching(join(ROOT, "web/charts/*/*.kind.js"));
  const kinds = [...modulesMatching(join(ROOT, "web/charts/*/*.js"))].map(async ([name, file]) => {
    const declaration = declarations.get(name);
    if (!declaration)
      throw new Error(`${file} needs a ${name}.kind.js beside it. A helper belongs in common/.`);
    return [name, (await import(pathToFileURL(declaration).href)).default];
  });
  return Object.fromEntries(await Promise.all(kinds));
}
