import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { listFiles, ROOT, readText } from "../../scripts/lib/project.js";

const withoutCode = (page) => readText(page).replace(/^(`{3,}).*?^\1|`[^`\n]*`/gms, "");
const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const anchorsOf = (page) => [...readText(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => slug(heading));

for (const page of ["README.md", ...listFiles("docs", /\.md$/)]) {
  test(`${page}: every link within the project leads somewhere`, () => {
    const broken = [...withoutCode(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].filter(
      ([, path, anchor]) => {
        const target = path ? posix.join(posix.dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      },
    );
    assert.deepEqual(
      broken.map(([link]) => link),
      [],
    );
  });
}
