import assert from "node:assert/strict";

const FOREIGN = {
  "a key or a class": /\b[A-Za-z][a-z]+[A-Z]|\b(SVC|SVR|(?<!Kernel )PCA)\b|\w__\w|\w_[a-z]/,
  "a path": /\b(data|split|search|steps|view|variants)[.[]\w/,
  JSON: /["{}[\]]|\b(null|undefined|NaN|Infinity|true|false)\b/,
  "a long number": /\d{7}|e\+|\d\.\d{3,}e/,
};

/** Fails if a message has anything in it that is meant for a programmer. */
export function assertPageWords(message, usersWords = []) {
  const text = usersWords.reduce((rest, word) => rest.replaceAll(`"${word}"`, word), message);
  for (const [what, pattern] of Object.entries(FOREIGN))
    assert.doesNotMatch(text, pattern, `${what} in: ${text}`);
}
