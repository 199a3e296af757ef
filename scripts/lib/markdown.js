// Markdown for the generated docs.

/** @param {unknown} text */
export const code = (text) => `\`${text}\``;

/** @param {string[]} cells */
const row = (cells) => `| ${cells.map((cell) => cell.replace(/[|*]/g, "\\$&")).join(" | ")} |`;

/** @param {string[]} head @param {string[][]} body */
export const table = (head, body) => [head, head.map(() => "---"), ...body].map(row).join("\n");
