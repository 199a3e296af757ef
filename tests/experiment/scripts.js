const LIBRARY = new URL("../../js/index.js", import.meta.url);

/** Runs a script in this process, and gives the values that it logs after each title. */
export async function logOf(script) {
  const source = script.replace('from "kernelscope"', `from "${LIBRARY}"`);
  const capture =
    "export const log = {}; const console = { log: (title, ...values) => { log[title] = values; } };";
  return (await import(`data:text/javascript,${encodeURIComponent(`${capture}\n${source}`)}`)).log;
}
