// A figure as a lesson's Markdown.

/** @param {unknown} value */
const onOneLine = (value) =>
  JSON.stringify(value, null, 1)
    .replace(/\n */g, " ")
    .replace(/\[ | \]|"(?:\\.|[^"\\])*"/g, (part) => part.trim());

/** @param {unknown} value */
const isEmpty = (value) =>
  value === null || value === undefined || ["{}", "[]"].includes(JSON.stringify(value));

/**
 * One line for each section. What the author has revealed or unfolded in the lab is not the reader's.
 * @param {Record<string, any>} figure
 */
export function blockFor(figure) {
  const { revealed, looks, unfolded, firstModel, searchSizes, ...view } = figure.view;
  const sections = Object.entries({ ...figure, view })
    .filter(([, value]) => !isEmpty(value))
    .map(([key, value]) => `  "${key}": ${onOneLine(value)}`);
  return `\`\`\`figure\n{\n${sections.join(",\n")}\n}\n\`\`\`\n`;
}
