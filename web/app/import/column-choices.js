// The part of the import dialog that says what each column is for.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { isMissing, NO_TARGET, REASONS } from "../../../js/inspect/index.js";
import { formatValue, shorten } from "../../shared/format.js";
import { fieldOf } from "../../ui/base.js";
import { select } from "../../ui/fields.js";
import { ROLE_LABELS } from "./wording.js";

/**
 * @import { Choices } from "../../../js/inspect/index.js"
 * @import { Preview } from "./read-table.task.js"
 * @typedef {NonNullable<Preview["table"]>["columns"]} Columns
 * @typedef {{ columns: Columns, choices: Choices, suggestion: Preview["suggestion"], choose: (choices: Choices) => void }} Choosing
 *   `choose` takes all the choices.
 */

const TASKS = /** @type {const} */ ([
  ["classification", "classes"],
  ["regression", "an amount"],
]);
const KINDS = /** @type {const} */ ([
  [false, "number"],
  [true, "category"],
]);
const ROLES = /** @type {(keyof typeof ROLE_LABELS)[]} */ (Object.keys(ROLE_LABELS));

/** @param {Columns} columns @returns {[string | null, string][]} */
const namesOf = (columns) => columns.map(({ name }) => [name, shorten(name, 40)]);

/**
 * The target as the choices name it.
 * @param {Pick<Choosing, "choices" | "suggestion">} choosing
 */
export const targetOf = ({ choices, suggestion }) =>
  suggestion?.target === NO_TARGET ? false : (suggestion?.target ?? choices.target);

/** @param {Choosing} choosing */
export function targetFields({ columns, choices, suggestion, choose }) {
  const target = targetOf({ choices, suggestion });
  const task = choices.task ?? suggestion?.task ?? "classification";
  /** @param {Choices["target"]} name */
  const retarget = (name) => {
    const roles = ROLES.flatMap((role) => (choices[role] === name ? [] : [[role, choices[role]]]));
    choose({ target: name, ...Object.fromEntries(roles) });
  };
  /** @type {[Choices["target"], string][]} */
  const targets = [...namesOf(columns), [false, "(nothing)"]];
  const classes = suggestion?.classes ?? [];
  const labels = classes.map((label) => /** @type {const} */ ([label, shorten(String(label), 40)]));
  return html`<div class="fields">
    <label>Predict${select("Predict", targets, target, retarget)}</label>
    ${target === false ? nothing : html`<label>It holds${select("It holds", TASKS, task, (one) => choose({ ...choices, target, task: one, positiveClass: null }))}</label>`}
    ${
      classes.length === 2
        ? html`<label>Positive class${select("Positive class", labels, suggestion?.positiveClass, (positiveClass) => choose({ ...choices, positiveClass }))}</label>`
        : nothing
    }
  </div>`;
}

/** @param {Choosing} choosing */
export const roleFields = ({ columns, choices, suggestion, choose }) =>
  ROLES.map((role) => {
    const { label, none } = ROLE_LABELS[role];
    const target = targetOf({ choices, suggestion });
    /** @param {string | number | null} name */
    const cast = (name) =>
      choose({ ...choices, target, [role]: name, features: choices.features?.filter((one) => one !== name) });
    const others = namesOf(columns).filter(([name]) => name !== target);
    return html`<label>${label}${select(label, [[null, none], ...others], suggestion?.roles[role] ?? choices[role] ?? null, cast)}</label>`;
  });

/**
 * @param {Columns[number]} column
 * @param {Choosing} choosing
 */
export function columnRow({ name, kind, missing, first }, { columns, choices, suggestion, choose }) {
  const features = suggestion?.features ?? [];
  const isTarget = name === suggestion?.target;
  const isUsed = features.includes(name);
  const role = ROLES.find((one) => suggestion?.roles[one] === name);
  const toggle = (/** @type {Event} */ event) => {
    const isOn = fieldOf(event).checked;
    const ticked = /** @type {string[]} */ (
      choices.features?.every((one) => typeof one === "string") ? choices.features : features
    );
    const names = columns.map((column) => column.name);
    choose({
      ...choices,
      target: targetOf({ choices, suggestion }),
      exclude: null,
      features: names.filter((one) => (one === name ? isOn : ticked.includes(one))),
    });
  };
  const codes = suggestion?.categorical ?? [];
  const recode = (/** @type {boolean} */ isCode) =>
    choose({ ...choices, categorical: isCode ? [...codes, name] : codes.filter((one) => one !== name) });
  const mayBeCodes = codes.includes(name) || suggestion?.maybeCategorical.includes(name);
  const leftOut = suggestion?.leftOut.find((one) => one.name === name && one.reason !== "chosen");
  const notes = [
    isTarget && "the target",
    role && ROLE_LABELS[role].note,
    leftOut && REASONS[leftOut.reason],
    missing > 0 && `${missing} missing`,
  ];
  return html`<tr class=${isTarget ? "target" : isUsed ? "" : "unused"}>
    <td><label class="row"><input type="checkbox" .checked=${live(isUsed || isTarget)} ?disabled=${isTarget || !suggestion} @change=${toggle} /><span>${name}</span></label></td>
    <td>${mayBeCodes ? select(`Kind of ${name}`, KINDS, codes.includes(name), recode) : kind}</td>
    <td class="help">${notes.filter(Boolean).join("; ")}</td>
    <td class="help">${first.map((value) => (isMissing(value) ? "–" : shorten(formatValue(value, 8), 18))).join(" · ")}</td>
  </tr>`;
}
