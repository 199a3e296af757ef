// How a live number is written: the part of Python's format that prose needs, such as ".2f", ".0%" or ",d".

export const NUMBER_FORMAT = /^(,)?(?:\.(1?\d)([f%g])|d)?$/;

/**
 * @param {unknown} value
 * @param {string} format Left empty, a whole number is written in full and any other to three significant digits.
 */
export function writeValue(value, format) {
  if (typeof value === "string" || typeof value === "boolean") return String(value);
  if (typeof value !== "number" || Number.isNaN(value)) return "–";
  const [, comma, digits = "0", type] = NUMBER_FORMAT.exec(format) ?? [];
  const isSignificant = type === "g" || (!type && !format.endsWith("d") && !Number.isInteger(value));
  const precision = isSignificant
    ? { maximumSignificantDigits: Number(digits) || 3 }
    : { minimumFractionDigits: Number(digits), maximumFractionDigits: Number(digits) };
  const isTiny = isSignificant && value !== 0 && Math.abs(value) < 1e-5;
  return value
    .toLocaleString("en-US", {
      ...precision,
      useGrouping: Boolean(comma),
      style: type === "%" ? "percent" : "decimal",
      notation: isTiny ? "scientific" : "standard",
    })
    .replace("E", "e")
    .replace(/^-(?=[0.%]+$)/, "")
    .replace(/^-/, "−");
}
