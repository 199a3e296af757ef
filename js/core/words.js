// Names in code as words for people.

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * "learningRate" as "learning rate".
 * @param {string} name
 */
export const wordsOf = (name) => name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
