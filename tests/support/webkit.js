// Drives WebKitGTK through its W3C WebDriver server, on a virtual display. Playwright can drive only its own build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { webkitDriver, xvfb } from "../../scripts/lib/tools.js";

const TIMEOUT_MS = 240_000;
/** As the standard spells it. */
const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `WebKit: ${value?.error}: ${value?.message}`);
  return value;
}

/** Gives the address of a driver that is ready. Each program that it starts is added to `started`. */
async function startDriver(started) {
  const display = spawn(
    await xvfb(),
    ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"],
    {
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  started.push(display);
  await once(display.stdout, "readable");
  const number = display.stdout.read();
  assert.ok(number, "Xvfb did not start.");

  const port = await freePort();
  const env = {
    ...process.env,
    DISPLAY: `:${Number(number)}`,
    GDK_BACKEND: "x11",
    // A virtual display has no GPU, and emulating one takes most of a core.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn(await webkitDriver(), [`--port=${port}`], { env, stdio: "ignore" });
  started.push(driver);
  const url = `http://127.0.0.1:${port}`;
  while (!(await send("GET", `${url}/status`).catch(() => null))) {
    assert.equal(driver.exitCode ?? driver.signalCode, null, "WebKitWebDriver did not start.");
    await setTimeout(50);
  }
  return url;
}

/** `goto` and `evaluate` are those of a Playwright page. */
function pageOf(session) {
  const execute = (code, argument) =>
    send("POST", `${session}/execute/sync`, {
      script: typeof code === "function" ? `return (${code})(arguments[0])` : `return ${code}`,
      args: [argument ?? null],
    });
  return {
    goto: (url) => send("POST", `${session}/url`, { url }),
    evaluate: execute,
    /** `find` runs in the page, and gives the file input. */
    async chooseFile(find, path) {
      const input = (await execute(find))[ELEMENT_KEY];
      await send("POST", `${session}/element/${input}/value`, { text: path });
    },
  };
}

/** Gives what `use(page)` gives. */
export async function withWebKit(use) {
  const started = [];
  try {
    const driver = await startDriver(started);
    const alwaysMatch = { timeouts: { script: TIMEOUT_MS, pageLoad: TIMEOUT_MS } };
    const { sessionId } = await send("POST", `${driver}/session`, { capabilities: { alwaysMatch } });
    const session = `${driver}/session/${sessionId}`;
    try {
      await send("POST", `${session}/window/rect`, { width: 1280, height: 800 });
      return await use(pageOf(session));
    } finally {
      await send("DELETE", session);
    }
  } finally {
    for (const program of started.reverse()) program.kill();
  }
}
