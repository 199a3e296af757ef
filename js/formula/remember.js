const MOST_REMEMBERED = 256;

/**
 * A fit, a search or a picture asks about one formula many times, so the latest answers are kept. Callers share them,
 * and must not change them.
 * @template {unknown[]} Args Plain data.
 * @template Answer
 * @param {(...args: Args) => Answer} work
 * @returns {(...args: Args) => Answer}
 */
export function remembering(work) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  return (...args) => {
    const key = JSON.stringify(args, (_, value) => (Object.is(value, -0) ? "-0" : value));
    const answer = answers.get(key) ?? work(...args);
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    answers.set(key, answer);
    return answer;
  };
}
