// Run at each release: node scripts/record-names.js. It only adds, since a released name is promised for good.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./lib/project.js";
import { publicNames, RELEASED_NAMES, releasedNames } from "./lib/public-names.js";

const names = new Set([...releasedNames(), ...(await publicNames())]);
writeFileSync(join(ROOT, RELEASED_NAMES), `${[...names].sort().join("\n")}\n`);
