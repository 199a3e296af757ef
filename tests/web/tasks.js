// The worker's tasks, loaded in Node.
import { fileURLToPath, pathToFileURL } from "node:url";
import { modulesMatching } from "../../scripts/lib/modules.js";

const files = modulesMatching(`${fileURLToPath(new URL("../../web/", import.meta.url))}**/*.task.js`);

export const tasks = new Map(
  await Promise.all(
    [...files].map(async ([name, file]) => [name, (await import(pathToFileURL(file))).default]),
  ),
);
