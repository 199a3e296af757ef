// Every tool that the checks and the benchmark need beyond npm's packages. Each function gives the path of a program.
// A version is pinned wherever it shows in the outcome: the compiled bytes, the formatting, the reference values.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { obtain } from "./obtain.js";
import { ask } from "./process.js";

/** @import { Tool } from "./obtain.js" */

const EMSCRIPTEN = "4.0.9";
const LLVM = "21.1.8";
const LLVM_MAJOR = LLVM.split(".")[0];
const BINARYEN = "121";
const RUFF = "0.16.9";
const SCIKIT_LEARN = "1.9.1";
const OLDEST_SCIKIT_LEARN = "1.6";

const COMPILERS = {
  name: "emscripten",
  packages: [`emscripten=${EMSCRIPTEN}`, `clang=${LLVM}`, "cmake", "ninja", "nodejs=26"],
};
const CLANG_TOOLS = { name: "clang-tools", packages: [`clang-tools=${LLVM}`, `clang=${LLVM}`] };
const PYTHON = {
  name: "python",
  packages: ["python=3.13", `scikit-learn=${SCIKIT_LEARN}`, "pandas", "mpmath", `ruff=${RUFF}`],
};

/** @param {Tool} tool */
const provider = (tool) => () => obtain(tool);

/** @param {RegExp | string} wanted @returns {Tool["usable"]} */
const reports = (wanted) => (path) => ask(path, "--version").search(wanted) >= 0;

export const emcc = provider({
  title: `Emscripten ${EMSCRIPTEN} with Clang ${LLVM}`,
  setting: "KERNELSCOPE_EMCC",
  commands: ["emcc"],
  usable: (path) => new RegExp(`${EMSCRIPTEN}.*clang version ${LLVM}`, "s").test(ask(path, "-v")),
  conda: COMPILERS,
});

// conda-forge's Emscripten comes with Binaryen 117, which cannot link at -O3.
export const wasmOpt = provider({
  title: `Binaryen ${BINARYEN}`,
  setting: "KERNELSCOPE_WASM_OPT",
  commands: ["wasm-opt"],
  usable: reports(`version ${BINARYEN}`),
  conda: { name: "binaryen", packages: [`binaryen=${BINARYEN}`] },
});

export const cmake = provider({
  title: "CMake 3.20 or later",
  setting: "KERNELSCOPE_CMAKE",
  commands: ["cmake"],
  usable: reports(/version (3\.[2-9]\d|[4-9])/),
  conda: COMPILERS,
  byHand: "install CMake and put it on PATH",
});

export const ninja = provider({
  title: "Ninja",
  setting: "KERNELSCOPE_NINJA",
  commands: ["ninja"],
  usable: reports(/^\d/),
  conda: COMPILERS,
  byHand: "install Ninja and put it on PATH",
});

/** Whether a compiler has the sanitizers' libraries and the vector built-in that simd.h uses. @param {string} path */
function canSanitize(path) {
  const folder = mkdtempSync(join(tmpdir(), "kernelscope-"));
  const [source, program] = [join(folder, "probe.c"), join(folder, "probe")];
  writeFileSync(
    source,
    '#include <stdio.h>\nint main(void) { printf("%d", __has_builtin(__builtin_shufflevector)); }',
  );
  ask(path, "-fsanitize=address,undefined", source, "-o", program);
  const works = ask(program) === "1";
  rmSync(folder, { recursive: true });
  return works;
}

export const nativeCompiler = provider({
  title: "A C compiler with AddressSanitizer and UBSan",
  setting: "KERNELSCOPE_CC",
  commands: ["clang", "cc", "gcc"],
  usable: canSanitize,
  conda: COMPILERS,
  byHand: "install GCC 12 or later, or Clang with its compiler-rt",
});

/** @param {string} name @param {string} setting */
const clangTool = (name, setting) =>
  provider({
    title: `${name} ${LLVM_MAJOR}`,
    setting,
    commands: [name, `${name}-${LLVM_MAJOR}`],
    usable: reports(`version ${LLVM_MAJOR}\\.`),
    conda: CLANG_TOOLS,
    byHand: `run: pip install "${name}==${LLVM_MAJOR}.*"`,
  });

export const clangFormat = clangTool("clang-format", "KERNELSCOPE_CLANG_FORMAT");
export const clangTidy = clangTool("clang-tidy", "KERNELSCOPE_CLANG_TIDY");

export const python = provider({
  title: `Python with scikit-learn ${SCIKIT_LEARN}`,
  setting: "KERNELSCOPE_PYTHON",
  commands: ["python3", "python"],
  usable: (path) =>
    ask(path, "-c", "import mpmath, pandas, sklearn; print(sklearn.__version__)").trim() === SCIKIT_LEARN,
  conda: PYTHON,
  byHand: `run: pip install scikit-learn==${SCIKIT_LEARN} pandas mpmath`,
});

/** The oldest that exported scripts run on, with the oldest Python that it supports. */
export const oldestPython = provider({
  title: `Python with scikit-learn ${OLDEST_SCIKIT_LEARN}`,
  setting: "KERNELSCOPE_OLDEST_PYTHON",
  commands: ["python3", "python"],
  usable: (path) =>
    ask(path, "-c", "import sklearn; print(sklearn.__version__)").startsWith(`${OLDEST_SCIKIT_LEARN}.`),
  conda: { name: "python-oldest", packages: ["python=3.9", `scikit-learn=${OLDEST_SCIKIT_LEARN}`] },
  byHand: `run, in an environment of its own: pip install "scikit-learn==${OLDEST_SCIKIT_LEARN}.*"`,
});

export const ruff = provider({
  title: `ruff ${RUFF}`,
  setting: "KERNELSCOPE_RUFF",
  commands: ["ruff"],
  usable: reports(`ruff ${RUFF}`),
  conda: PYTHON,
  byHand: `run: pip install ruff==${RUFF}`,
});

export const oldestNode = provider({
  title: "Node 20.1, the oldest that package.json admits",
  setting: "KERNELSCOPE_OLDEST_NODE",
  commands: ["node"],
  usable: reports(/^v20\.1\./),
  conda: { name: "node-20.1", packages: ["nodejs=20.1"] },
});

export const currentNode = provider({
  title: "Node 24 or later",
  setting: "KERNELSCOPE_CURRENT_NODE",
  commands: ["node"],
  usable: reports(/^v(2[4-9]|[3-9]\d)\./),
  conda: COMPILERS,
});

export const chromium = provider({
  title: "Chromium",
  setting: "KERNELSCOPE_CHROMIUM",
  commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
  locations: [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  usable: reports(/Chrom/),
  apt: ["chromium"],
  byHand: "install Chromium or Google Chrome",
});

export const firefox = provider({
  title: "Firefox",
  setting: "KERNELSCOPE_FIREFOX",
  commands: ["firefox", "firefox-esr"],
  locations: ["/Applications/Firefox.app/Contents/MacOS/firefox"],
  usable: reports(/Firefox/),
  apt: ["firefox-esr"],
  conda: { name: "firefox", packages: ["firefox"] },
  byHand: "install Firefox",
});

export const webkitDriver = provider({
  title: "WebKitGTK's WebDriver server",
  setting: "KERNELSCOPE_WEBKIT_DRIVER",
  commands: ["WebKitWebDriver"],
  usable: () => true,
  apt: ["webkit2gtk-driver"],
});

// WebKitGTK has no headless mode.
export const xvfb = provider({
  title: "Xvfb",
  setting: "KERNELSCOPE_XVFB",
  commands: ["Xvfb"],
  usable: () => true,
  apt: ["xvfb"],
});
