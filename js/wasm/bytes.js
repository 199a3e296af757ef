import { CORE_BASE64 } from "../generated/core.js";

/**
 * Several times faster than `Uint8Array.from`, and the first fit waits for it.
 * @param {string} base64
 */
export function fromBase64(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export const coreBytes = () => fromBase64(CORE_BASE64);
