#!/usr/bin/env node
// Imports no package itself: npm links to a folder without installing that folder's packages.
import { BUILD_ADVICE, IS_CHECKOUT } from "./installation.js";

try {
  await import("./program.js");
} catch (error) {
  if (/** @type {NodeJS.ErrnoException} */ (error).code !== "ERR_MODULE_NOT_FOUND" || !IS_CHECKOUT)
    throw error;
  console.error(`kernelscope's own packages are not installed. ${BUILD_ADVICE}`);
  process.exitCode = 2;
}
