import { InvalidArgumentError } from "commander";
import { counted, KernelscopeError } from "../core/errors.js";

/** A day. A timer cannot wait for much more than three weeks. */
const MOST_SECONDS = 86_400;

/** @param {string} text */
export function parseSeconds(text) {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
  throw new InvalidArgumentError(
    `It must be a number of seconds above 0 and up to ${MOST_SECONDS}, such as 30.`,
  );
}

/**
 * @template Result
 * @param {number | undefined} seconds No limit if undefined.
 * @param {(signal: AbortSignal | undefined) => Promise<Result>} work
 */
export async function withinTime(seconds, work) {
  if (seconds === undefined) return work(undefined);
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  try {
    return await work(signal);
  } catch (error) {
    if (error !== signal.reason) throw error;
    throw new KernelscopeError(
      "timeout",
      `It was stopped after ${counted(seconds, "second")}. Use fewer rows or a smaller search, or raise --timeout.`,
      { values: { seconds } },
    );
  }
}
