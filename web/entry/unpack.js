// The page's only script as it arrives. It unpacks the bundle (scripts/lib/packing.js) and puts that in its own place.
import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "../../js/inspect/index.js";
import { hasSimd, NO_SIMD } from "../shared/support.js";

const own = /** @type {HTMLScriptElement} */ (document.currentScript);
const packed = /** @type {HTMLScriptElement} */ (document.getElementById("bundle"));

/** @param {string} textContent */
function refuse(textContent) {
  const notice = Object.assign(document.createElement("p"), { className: "unsupported", textContent });
  document.querySelector("ks-app")?.replaceWith(notice);
}

async function unpack() {
  const xz = /** @type {ReadableStream} */ (new Response(fromBase64(packed.text)).body);
  const bytes = await new Response(new XzReadableStream(xz)).arrayBuffer();
  const [start, end] = String(packed.dataset.core).split(" ").map(Number);
  const core = btoa(
    new Uint8Array(bytes.slice(start, end)).reduce((all, byte) => all + String.fromCharCode(byte), ""),
  );
  const text = [bytes.slice(0, start), bytes.slice(end)]
    .map((part) => new TextDecoder().decode(part))
    .join(core);
  own.replaceWith(Object.assign(document.createElement("script"), { id: own.id, text }));
}

if (!hasSimd()) refuse(NO_SIMD);
else {
  unpack().catch((error) =>
    refuse(
      `kernelscope could not start: ${error.message} If this site sets a content security policy, its script-src must allow 'wasm-unsafe-eval'.`,
    ),
  );
}
