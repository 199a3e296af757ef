// An experiment as the part of an address after "#", which a browser sends to no server.
// Version 1 is `e1.` and then the JSON, in zlib's format (which has a checksum), in URL-safe base64.
import { KernelscopeError } from "../core/errors.js";
import { parseJson } from "./format/index.js";

/** Chromium refuses an address of more than 2 MiB, and Firefox one of more than 1 MiB. */
const LONGEST_LINK = 1_000_000;
const LARGEST_JSON = 50_000_000;

/** @param {string} fragment Without the "#". */
export const isLink = (fragment) => /^e\d+\./.test(fragment);

/**
 * @param {unknown} experiment
 * @returns {Promise<string>} The fragment.
 */
export async function encodeLink(experiment) {
  const json = new Blob([JSON.stringify(experiment)]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  if (json.size > LARGEST_JSON || (packed.byteLength * 4) / 3 > LONGEST_LINK) {
    throw new KernelscopeError(
      "too-large",
      "The data are too large for a link. Save the experiment as a file instead.",
    );
  }
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `e1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} payload */
function unpack(payload) {
  const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
    c.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_JSON) throw new RangeError("too large");
      stream.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/**
 * @param {string} fragment
 * @returns {Promise<unknown>} The experiment, not yet checked.
 */
export async function decodeLink(fragment) {
  // A link copied out of a sentence often brings the punctuation that followed it.
  const [version, payload] = fragment.replace(/[.,;:!?)\]>]+$/, "").split(".");
  if (version !== "e1") {
    throw new KernelscopeError(
      "newer-format",
      "This link was made by a newer kernelscope. Open it in that one.",
    );
  }
  try {
    return parseJson(await unpack(decodeURIComponent(payload)));
  } catch (cause) {
    const message =
      "This link is damaged; it may have been cut short. Ask for it again, or for the saved experiment.";
    throw new KernelscopeError("damaged-link", message, { cause });
  }
}
