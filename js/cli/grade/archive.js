// The files in a zip archive, each unpacked only if it is asked for and small enough.
import { unzipSync } from "fflate";
import { KernelscopeError } from "../../core/errors.js";

/** @import { UnzipFileFilter, UnzipFileInfo } from "fflate" */

/** Finding one entry reads the whole list of them, so the small ones of a large class are unpacked in one pass. */
const TOGETHER = { entryBytes: 50e3, totalBytes: 100e6 };

/**
 * @param {Uint8Array} archive
 * @param {UnzipFileFilter} filter
 */
function unzip(archive, filter) {
  try {
    return unzipSync(archive, { filter });
  } catch {
    const message = "The zip archive is damaged, or has a password. Ask for it again.";
    throw new KernelscopeError("unreadable-file", message);
  }
}

/**
 * fflate unpacks no more than an entry claims to hold.
 * @param {UnzipFileInfo} entry
 */
export const sizeOf = ({ size, originalSize }) => Math.max(size, originalSize);

/** @param {Uint8Array} archive */
export function entriesOf(archive) {
  /** @type {UnzipFileInfo[]} */
  const entries = [];
  unzip(archive, (entry) => {
    entries.push(entry);
    return false;
  });
  return entries;
}

/**
 * By its position, since two entries may have one name.
 * @param {Uint8Array} archive
 * @param {number} position
 */
export function entryAt(archive, position) {
  let at = 0;
  return Object.values(unzip(archive, () => at++ === position))[0];
}

/**
 * @param {Uint8Array} archive
 * @returns {Map<number, Uint8Array>} By position. It is empty if one of them is damaged, and `entryAt` then tells which.
 */
export function smallEntries(archive) {
  /** @type {Map<string, number>} */
  const positions = new Map();
  let [at, total] = [0, 0];
  /** @type {UnzipFileFilter} */
  const take = (entry) => {
    const [position, size] = [at++, sizeOf(entry)];
    if (size > TOGETHER.entryBytes || total > TOGETHER.totalBytes || positions.has(entry.name)) return false;
    total += size;
    positions.set(entry.name, position);
    return true;
  };
  try {
    const files = Object.entries(unzip(archive, take));
    return new Map(files.map(([name, bytes]) => [Number(positions.get(name)), bytes]));
  } catch {
    return new Map();
  }
}
