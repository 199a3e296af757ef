import assert from "node:assert/strict";
import { test } from "node:test";
import { definitionOf } from "../../js/inspect/index.js";
import { readList } from "../../web/app/tuning/typed-list.js";
import { formatToFit } from "../../web/shared/format.js";

const { C, gamma } = definitionOf({ type: "SVC" }).schema;
const { alpha } = definitionOf({ type: "Ridge" }).schema;

test("a list that can mean only one thing is read, however it is punctuated", () => {
  for (const [text, values, rule = C] of [
    ["1,10, 100", [1, 10, 100]],
    ["1,10,100", [1, 10, 100]],
    ["0.5,2,8", [0.5, 2, 8]],
    [" 0.5, 2, 8, ", [0.5, 2, 8]],
    ["0.5 ,2", [0.5, 2]],
    ["0,5; 2; 8", [0.5, 2, 8]],
    ["1,5;2,5", [1.5, 2.5]],
    ["0,5 2", [0.5, 2]],
    ["0,001, 0,01", [0.001, 0.01]],
    ["0,001", [0.001], alpha],
    ["5e-1 2 8 8", [0.5, 2, 8]],
    ["1, 10, 1,000", [1, 10, 1000]],
    ["1,000,000", [1e6]],
    ["1 000; 10 000", [1000, 10_000]],
    ["1,000.5", [1000.5]],
    ["Scale,0.1", ["scale", 0.1], gamma],
  ]) {
    assert.deepEqual(readList(text, rule), { readings: [values] }, text);
  }
});

test("a list that can mean several things gives them all", () => {
  for (const [text, readings, rule = C] of [
    ["1,000", [[1], [1000]]],
    ["1,5", [[1, 5], [1.5]]],
    ["1,500", [[1, 500], [1.5], [1500]]],
    ["0,5", [[0, 5], [0.5]], alpha],
  ]) {
    assert.deepEqual(readList(text, rule), { readings }, text);
  }
});

test("a list with no reading names a word that will not do", () => {
  for (const [text, wrong] of [
    ["1, -3", "-3"],
    ["1,ten", "ten"],
    ["1,10,0100", "1,10,0100"],
    [" , ", ""],
  ]) {
    assert.deepEqual(readList(text, C), { readings: [], wrong }, text);
  }
});

test("a value loses digits to fit its box, and never its size", () => {
  const values = [
    10 ** -5.5,
    10 ** -4.5,
    10 ** -1.5,
    10 ** 2.5,
    10 ** 7.5,
    -1.2345e-10,
    0.00001,
    1e6,
    "scale",
  ];
  assert.deepEqual(
    values.map((value) => formatToFit(value, 7)),
    ["3.16e-6", "3.16e-5", "0.03162", "316.228", "3.162e7", "-1e-10", "0.00001", "1000000", "scale"],
  );
});
