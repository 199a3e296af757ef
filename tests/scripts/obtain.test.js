import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

const TOOLS = new URL("../../scripts/lib/tools.js", import.meta.url);

/** Asks for Binaryen on a machine whose PATH and cache hold only these shell scripts. */
function obtainBinaryen(context, files) {
  const home = mkdtempSync(join(tmpdir(), "kernelscope-"));
  context.after(() => rmSync(home, { recursive: true }));
  for (const [path, script] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const program = `import { wasmOpt } from "${TOOLS}"; console.log(await wasmOpt().catch((error) => error.message));`;
  const env = { PATH: join(home, "bin"), KERNELSCOPE_CACHE: join(home, "cache") };
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    env,
    encoding: "utf8",
  });
  return stdout.trim().replace(`${home}/`, "");
}

const CACHED = { "cache/binaryen/conda-meta/binaryen-121-0.json": "" };

test("a usable tool on PATH comes before the cache", (context) => {
  assert.equal(obtainBinaryen(context, { ...CACHED, "bin/wasm-opt": "echo version 121" }), "bin/wasm-opt");
});

test("another version on PATH is passed over", (context) => {
  const path = obtainBinaryen(context, { ...CACHED, "bin/wasm-opt": "echo version 117" });
  assert.equal(path, "cache/binaryen/bin/wasm-opt");
});

test("a missing tool is installed with the package manager at hand", (context) => {
  const mamba = '/bin/mkdir -p "$4/conda-meta" && : > "$4/conda-meta/binaryen-121-0.json"';
  assert.equal(obtainBinaryen(context, { "bin/mamba": mamba }), "cache/binaryen/bin/wasm-opt");
});

test("with no package manager and a stale cache, the message says what to install", (context) => {
  const message = obtainBinaryen(context, { "cache/binaryen/conda-meta/binaryen-117-0.json": "" });
  assert.match(message, /Binaryen 121 is needed.*micromamba.*binaryen=121.*KERNELSCOPE_WASM_OPT/s);
});
