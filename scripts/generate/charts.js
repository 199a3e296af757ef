// Writes the tables of charts in docs/authoring.md from the kinds' declarations.
import { REQUIREMENTS } from "../../js/experiment/stages/requirements.js";
import { readChartKinds } from "../lib/chart-kinds.js";
import { code, table } from "../lib/markdown.js";
import { readText } from "../lib/project.js";

const PAGE = "docs/authoring.md";
const WRITTEN_PART = /(?<=\.kind\.js\. Do not edit\. -->\n).*?(?=<!-- End -->)/s;

export default async function generateCharts() {
  const kinds = Object.entries(await readChartKinds());
  const rows = kinds.map(([name, { shows, requires = [], options = {} }]) => [
    code(name),
    shows,
    requires.map((one) => REQUIREMENTS[one].words).join(", "),
    Object.keys(options).map(code).join(", "),
  ]);
  // A name that two kinds explain differently gets a row for each meaning.
  const meanings = new Map(
    kinds.flatMap(([, { options = {} }]) =>
      Object.entries(options).map(([name, { help }]) => [`${name} ${help}`, [code(name), help]]),
    ),
  );
  const tables = [
    table(["Kind", "Shows", "Needs", "Own options"], rows),
    table(["Own option", "Means"], [...meanings.values()].sort()),
  ];
  const text = readText(PAGE) ?? "";
  if (!WRITTEN_PART.test(text)) throw new Error(`${PAGE} has lost the comments around its tables of charts.`);
  return { [PAGE]: text.replace(WRITTEN_PART, () => `\n${tables.join("\n\n")}\n\n`) };
}
