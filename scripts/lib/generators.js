// Committed files that are built from other files. Each module in scripts/generate/ default-exports an async
// function that returns { "path/from/the/root": text }.
import { listFiles } from "./project.js";

/**
 * Runs the generators in file-name order. Each is loaded only once the caller has dealt with the outputs before
 * it, so it may import or bundle them.
 * @returns {AsyncGenerator<[path: string, text: string]>}
 */
export async function* generatedFiles() {
  for (const path of listFiles("scripts/generate", /^scripts\/generate\/[^/]+\.js$/)) {
    const { default: generate } = await import(`../../${path}`);
    yield* Object.entries(await generate());
  }
}
