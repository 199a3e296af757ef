// Markdown for the generated docs.

/** @param {unknown} text */
export const code = (text) => `\`${text}\``;

/**
 * Its columns are aligned, as the formatter wants them.
 * @param {string[]} head
 * @param {string[][]} body
 */
export function table(head, body) {
  const [names, ...rows] = [head, ...body].map((cells) => cells.map((cell) => cell.replace(/[|*]/g, "\\$&")));
  const widths = names.map((name, i) => Math.max(3, name.length, ...rows.map((cells) => cells[i].length)));
  return [names, widths.map((width) => "-".repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}
