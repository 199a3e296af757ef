// Uses every export of the library, and hashes every result down to its last bit.
import * as library from "kernelscope";
import { dataCases } from "./data.js";
import { modelCases } from "./models.js";
import { selectionCases } from "./selection.js";

/** JSON writes the shortest text that reads back as the same double, but for the values spelt out here. */
function exact(_key, value) {
  if (ArrayBuffer.isView(value)) return [...value];
  if (Object.is(value, -0)) return "-0";
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

async function digestOf(value) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value, exact)));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `digest` covers all of `parts`, which show where two engines part ways. */
export async function survey() {
  const unused = new Set(Object.keys(library));
  const watched = new Proxy(
    { ...library },
    {
      get(target, name) {
        unused.delete(name);
        return target[name];
      },
    },
  );
  const parts = {};
  for (const cases of [dataCases, modelCases, selectionCases]) {
    for (const [name, compute] of cases(watched)) {
      try {
        parts[name] = await digestOf(await compute());
      } catch (cause) {
        throw new Error(`${name}: ${cause.message}`, { cause });
      }
    }
  }
  return { digest: await digestOf(parts), parts, unused: [...unused] };
}
