// Where this copy lies, and how to finish an install in which npm did not run the build.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** A copy in node_modules lacks the page's source. */
export const IS_CHECKOUT = existsSync(join(ROOT, "scripts/build.js"));

export const BUILD_ADVICE = IS_CHECKOUT
  ? `Run: npm run build --prefix "${ROOT}"`
  : "Clone kernelscope's repository to ../kernelscope, and then run in your project: " +
    "npm run build --prefix ../kernelscope && npm install ../kernelscope";
