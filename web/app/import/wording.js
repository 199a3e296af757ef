// The reader's options under the names that the page gives them, and its messages reworded to match.

/** @type {Record<string, string>} */
export const OPTION_LABELS = {
  format: "Kind of file",
  encoding: "Saved as",
  delimiter: "Separator",
  decimal: "Decimal mark",
  header: "First row holds names",
  skipRows: "Rows to skip above",
  skipFooter: "Rows to skip below",
  dropRagged: "Drop uneven rows",
  sheet: "Sheet",
  missing: "Missing values",
  numberColumns: "Read as numbers",
  stringColumns: "Read as labels",
  mergeCase: "Merge spellings",
};

/** For each role that a column can have: its field, what the field offers for none, and the column's note. */
export const ROLE_LABELS = {
  group: { label: "Keep together rows with the same", none: "(nothing)", note: "keeps rows together" },
  weight: { label: "Weight each row by", none: "(nothing)", note: "weights the rows" },
};

/** @type {Record<string, string>} */
const VALUE_NAMES = {
  auto: "work it out",
  true: "yes",
  false: "no",
  "\t": "tab",
  " ": "spaces",
  "  ": "two or more spaces",
  ",": "comma",
  ";": "semicolon",
  "|": "bar",
  ".": "point",
  delimited: "CSV or other text",
  xlsx: "Excel workbook",
  libsvm: "LIBSVM",
  arff: "ARFF",
  "utf-8": "UTF-8",
  "windows-1252": "Excel CSV, Western",
  "utf-16le": "Excel Unicode Text",
  "windows-1250": "Excel CSV, Central European",
  "windows-1251": "Excel CSV, Cyrillic",
  shift_jis: "Excel CSV, Japanese",
  gb18030: "Excel CSV, Chinese",
  "euc-kr": "Excel CSV, Korean",
};

/** @param {unknown} value */
export const valueName = (value) => VALUE_NAMES[String(value)] ?? String(value);

const KEYS = Object.keys(OPTION_LABELS).join("|");

/** A quotation, which stays as it is; or a key, where it is not an ordinary word. */
const MENTION = new RegExp(
  String.raw`( to )?"(?:[^"\\]|\\.)*"|\(option: (${KEYS})\)|(?<=\b[Ss]et |^|^readTable: )(${KEYS})\b|(?<= or )delimiter\b|\b(?=[a-z]+[A-Z])(?:${KEYS})\b`,
  "g",
);

/** @type {[RegExp, string][]} */
const PHRASES = [
  [/^readTable: /, ""],
  [/ to true or false/, " to yes or no"],
  [/Set task to "classification"/, "Under “It holds”, choose classes"],
  [/Set task to "regression"/, "Under “It holds”, choose an amount"],
  [/([Cc])hoose another target/, "$1hoose another column under “Predict”"],
  [/Choose a target with at least two classes/, "Under “Predict”, choose a column with at least two classes"],
  [/Name at least one in features/, "Tick at least one under “Learn from”"],
  [
    /but the fitted model can predict for them/,
    "so remove this file here. “Predict for new rows…” will take it once the model is fitted",
  ],
  [/Leave it out of the features/, "Untick it under “Learn from”"],
];

/**
 * @param {string} message The library's.
 * @returns {{ text: string, options: string[] }} The message for the page, and the reading options that it names.
 */
export function reworded(message) {
  /** @type {Set<string>} */
  const options = new Set();
  const named = message.replace(MENTION, (match, to, aside) => {
    if (match.endsWith('"'))
      return to && /^ to "[.,]"$/.test(match) ? ` to ${valueName(match.at(-2))}` : match;
    options.add(aside ?? match);
    return aside ? `(see “${OPTION_LABELS[aside]}” in Options for reading)` : `“${OPTION_LABELS[match]}”`;
  });
  const text = PHRASES.reduce((now, [phrase, plain]) => now.replace(phrase, plain), named);
  return { text, options: [...options] };
}

/** @param {readonly { message: string }[]} warnings */
export const rewordedAll = (warnings) => warnings.map(({ message }) => ({ message: reworded(message).text }));
