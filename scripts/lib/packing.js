// The bundle as the page holds it, for web/entry/unpack.js. gzip looks back 32 KB for a repetition and xz over the whole
// script, which makes it an eighth smaller to download and less than half the size on disk.
import lzma from "lzma-native";
import { hashOf } from "../../js/cli/page.js";
import { CORE_BASE64 } from "../../js/generated/core.js";

/**
 * Base64 would hide the core's repetitions, so the core goes in as bytes, and `data-core` says where they are.
 * `data-hash` is for a content security policy.
 * @param {string} script
 * @returns {Promise<string>} An element.
 */
export async function packed(script) {
  const [before, after] = script.split(CORE_BASE64).map((part) => Buffer.from(part));
  const core = Buffer.from(CORE_BASE64, "base64");
  /** @type {Buffer} */
  const xz = await new Promise((resolve) => lzma.compress(Buffer.concat([before, core, after]), 6, resolve));
  const place = `${before.length} ${before.length + core.length}`;
  return `<script type="application/x-xz" id="bundle" data-hash="${hashOf(script)}" data-core="${place}">${xz.toString("base64")}</script>`;
}
