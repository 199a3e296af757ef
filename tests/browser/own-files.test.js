// From a person's files to predictions: the import dialog's questions, held-out files, groups, and new rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import { predictRecords, runExperiment } from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { visits } from "../experiment/visits.js";
import { survey } from "../experiment/weighted.js";
import {
  assertAccessible,
  choose,
  downloadOf,
  experimentOf,
  exported,
  openFiles,
  openPage,
  openTab,
  press,
  settled,
  tableOf,
  typeValue,
} from "./support.js";

const rowsOf = (bytes) => Papa.parse(String(bytes).trim()).data;
const fileOf = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

async function accept(page) {
  await page.getByRole("button", { name: "Use these data" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settled(page);
}

// A title, ids with leading zeros, accents, an empty row and a row with no target.
const HOMES = [
  "Homes sold",
  "id;größe;lage;preis",
  ...Array.from({ length: 30 }, (_, i) =>
    i === 3
      ? ""
      : [`00${i + 10}`, `${40 + 3 * i},5`, ["Süd", "Nord"][i % 2], i === 5 ? "" : 100 + 7 * i + (i % 2)].join(
          ";",
        ),
  ),
].join("\r\n");

test("Excel's files need one answer, and predictions lead back to their rows", async (t) => {
  const page = await openPage(t);
  const dialog = page.getByRole("dialog");
  for (const [bytes, answer] of [
    [Buffer.from(`\ufeff${HOMES}`, "utf16le"), /größe.*Unicode/],
    [Buffer.from(HOMES, "latin1"), /größe.*Western/],
  ]) {
    await openFiles(page, ["homes.csv", bytes]);
    await dialog.getByText("Press the line if it reads rightly").waitFor();
    assert.equal(await dialog.getByRole("combobox").count(), 0);
    await assertAccessible(page);
    await dialog.getByRole("button", { name: answer }).click();
    await dialog.getByText("29 rows, 4 columns, 2 to learn from").waitFor();
    await accept(page);
  }

  const { bytes } = await exported(page, "Predictions");
  assert.deepEqual([...bytes.subarray(0, 3)], [0xef, 0xbb, 0xbf]);
  const [header, ...rows] = rowsOf(bytes);
  assert.deepEqual(header, ["Row", "id", "Part", "Predicted", "preis", "größe", "lage"]);
  assert.ok(rows.length > 20);
  for (const [number, id] of rows) assert.equal(HOMES.split("\r\n")[number - 1].split(";")[0], id);

  const saved = (await runExperiment(await experimentOf(page), { workers: 0 })).saveModel();
  const records = [
    { größe: 77.5, lage: "Nord" },
    { größe: 900, lage: "Süd" },
  ];
  const expected = predictRecords(saved, records);
  await press(page, "Predict for new rows…");
  await choose(page, "lage", "Nord");
  await dialog.getByLabel("größe").fill("77,5");
  await dialog.getByText(`Predicted preis: ${Number(expected[0].toPrecision(5))}`).waitFor();
  await dialog.getByLabel("größe").fill("9000");
  await dialog.getByText(/No training row goes that far in größe/).waitFor();
  await dialog.getByLabel("größe").fill("big");
  await dialog.getByText(/write "big" as a plain number/).waitFor();
  await assertAccessible(page);

  await dialog
    .getByLabel("Or every row of a file")
    .setInputFiles(fileOf("new.csv", "lage,preis,größe,id\nnord,180,77.5,007\n\nSüd,400,900,008\n"));
  await dialog.getByText(/Against "preis", on 2 rows/).waitFor();
  await assertAccessible(page);
  const file = await downloadOf(page, () => press(page, "Download as CSV"));
  assert.deepEqual(
    rowsOf(file.bytes).map((row) => row.slice(0, 3)),
    [
      ["Row", "id", "Predicted"],
      ["2", "007", String(expected[0])],
      ["4", "008", String(expected[1])],
    ],
  );
});

test("held-out files and a group column reach the experiment, and Columns… keeps them and the split", async (t) => {
  const page = await openPage(t);
  const dialog = page.getByRole("dialog");
  await openFiles(page, ["visits_test.csv", toCsv(visits(5, 200))], ["visits_train.csv", toCsv(visits(30))]);
  await dialog.getByText("visits_test.csv, 20 rows").waitFor();
  await choose(page, "Predict", "ill");
  await choose(page, "Keep together rows with the same", "patient");
  await page.getByRole("row", { name: /patient.*keeps rows together/ }).waitFor();
  await assertAccessible(page);
  await accept(page);
  await page.getByText(/\d+ train · \d+ validation · 20 test/).click();
  await page.getByText("Rows with the same “patient” stay together").waitFor();
  assert.equal(await page.getByLabel("test, typed").count(), 0);
  await typeValue(page, "validation", 0.4);
  await openTab(page, "Tune");
  assert.equal(await page.getByRole("alert").count(), 0);

  const before = await experimentOf(page);
  await press(page, "Columns…");
  await accept(page);
  assert.deepEqual(await experimentOf(page), before);

  await press(page, "Columns…");
  await dialog.getByLabel("Validation rows from a file").setInputFiles(fileOf("dev.csv", "a,b\n1,2\n3,4\n"));
  await dialog
    .getByRole("alert")
    .getByText(/lacks "ill"/)
    .waitFor();
  await dialog.getByRole("group", { name: "Validation rows" }).getByRole("button").click();
  await dialog
    .getByLabel("Validation rows from a file")
    .setInputFiles(fileOf("dev.csv", toCsv(visits(3, 100))));
  await accept(page);
  const after = await experimentOf(page);
  assert.deepEqual(
    [after.split, after.data.test, after.data.group],
    [before.split, before.data.test, "patient"],
  );
  assert.deepEqual((await runExperiment(after, { workers: 0 })).split, {
    train: 120,
    validation: 12,
    test: 20,
  });

  await press(page, "Use the validation file");
  assert.equal((await experimentOf(page)).search.cv.type, "validation");
  await page.getByText("on the rows that chose it").waitFor();
  await settled(page);
  assert.equal(await page.getByText(/± (\d|SD)|1 fold/).count(), 0, "one score has no spread");
});

test("an experiment opens with all the files that it names", async (t) => {
  const page = await openPage(t);
  const data = { file: "a.csv", target: "ill", group: "patient", test: { file: "data/b.csv" } };
  const experiment = JSON.stringify({ kernelscope: 1, data, steps: [{ type: "SVC" }] });
  await openFiles(
    page,
    ["e.json", experiment],
    ["a.csv", toCsv(visits(10))],
    ["b.csv", toCsv(visits(2, 50))],
  );
  await page.getByText("40 train · 8 test").waitFor();
});

test("a column of weights reaches the experiment, and the scores on show are runExperiment's", async (t) => {
  const page = await openPage(t);
  await openFiles(page, ["survey.csv", toCsv(survey(120))]);
  await choose(page, "Predict", "votes");
  await page.getByText("Groups, weights, and validation or test files").click();
  await choose(page, "Weight each row by", "a");
  await page
    .getByRole("alert")
    .getByText(/is negative in/)
    .waitFor();
  await choose(page, "Weight each row by", "share");
  await page.getByRole("row", { name: /share.*weights the rows/ }).waitFor();
  await accept(page);
  await page.getByText("weighted by share").waitFor();
  await settled(page);
  const { data, scores, baseline } = await runExperiment(await experimentOf(page), { workers: 0 });
  assert.equal(data.weight, "share");
  const [[, ...shown]] = (await tableOf(page, "scores")).rows;
  assert.deepEqual(
    shown,
    ["train", "validation"].flatMap((part) => [scores[part].accuracy, baseline[part].accuracy]),
  );
});
