import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { testInstalled } from "./installed.js";
import { installFromTarball } from "./projects.js";

/** The page, embed.js and widget.js must each work alone, and each is under 1 MB packed. So is all the rest. */
const MOST_PACKED_BYTES = 4_000_000;

const { packed, tarball, folder } = await installFromTarball();

test("the tarball holds only what a user runs, and is small", () => {
  const wanted =
    /^(package\.json|README\.md|LICENSE|datasets\/README\.md|js\/.*\.js|js\/parallel\/start\/.*|dist\/.*\.(html|js|json|css|d\.ts))$/;
  assert.deepEqual(
    packed.paths.filter((path) => !wanted.test(path)),
    [],
  );
  assert.ok(packed.size < MOST_PACKED_BYTES, `${packed.size} bytes`);
});

test("publint notes only the package.json that gives bundlers their worker", async () => {
  const { messages, pkg } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
    strict: true,
  });
  // It warns that bundlers and Node may then resolve an import differently, which is that file's purpose.
  // bundlers.test.js shows that each gets what it should.
  const [first, ...others] = messages.map((message) => formatMessage(message, pkg, { color: false }));
  assert.match(first, /^\.\/js\/parallel\/start\/package\.json has an "imports" field/);
  assert.deepEqual(others, []);
});

testInstalled(folder);
