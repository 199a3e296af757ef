import { checkBytes, KernelscopeError } from "../../../js/inspect/index.js";

/**
 * A file as it is sent to a worker. In a page opened from disk, WebKit's workers cannot read a `File`.
 * @param {Blob} file
 */
export async function bytesOf(file) {
  checkBytes(file.size);
  try {
    return await file.arrayBuffer();
  } catch (cause) {
    const message = "The file could not be read. It may be a folder, or have changed since. Choose it again.";
    throw new KernelscopeError("unreadable-file", message, { cause });
  }
}
