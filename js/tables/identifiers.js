// Tells a column that identifies its rows from one that measures them, by its name and its values together.
import { LIMITS } from "./limits.js";

/** @import { Profile } from "./profile.js" */

const ID_WORD = /^(?:id|ids|qid|uuid|guid|identifier)$/;
const ROW_WORD =
  /^(?:index|idx|key|row|rownames?|obs|case|instant|no|nr|sno|serial|(?:s|sl|sr|serial|row) no)$/;
const CLASS_WORD = /^(?:class|label|target|category|species|type)$/;
const NUMBERING_WORD = /^(?:number|num|no|nr|code|key)$/;

/** The things that are given numbers. */
const THING =
  "user|cust(?:omer)?|client|patient|passenger|row|sample|student|pupil|emp(?:loyee)?|staff|member|person|subject|" +
  "participant|respondent|applicant|candidate|account|order|invoice|ticket|transaction|record|case|policy|roll|" +
  "reg(?:istration)?|enroll?ment|admission|serial|matri(?:kel|cula|cule)|kunden|personal|patienten";

// These are matched against a name's words run together.
const THING_ID = new RegExp(`(?:${THING})id$`);
const THING_NUMBER = new RegExp(`(?:${THING})(?:no|nr|num|number|nummer|code)$`);
const THING_ALONE = new RegExp(`^(?:${THING})$`);
const ANY_NUMBER = /(?:id|nr|number|nummer)$|^(?:n[uú]mero|nro)/;

/** What is often set to 1, 2, 3... on purpose. */
const QUANTITY_WORD =
  /^(?:years?|yr|jahr|año|année|dose|dosage|dosis|age|conc|concentration|temp|temperature|depth|distance|length|weight|pressure|speed|voltage)$/;

/** @param {Profile} profile */
const rarelyRepeats = ({ counts, present }) => counts.size > Math.min(LIMITS.levels, 0.8 * present);

/**
 * Whether the values run 0, 1, 2... or 1, 2, 3...
 * @param {Profile} profile
 */
const isCounter = ({ column }) =>
  column.kind === "number" &&
  column.values.length >= 10 &&
  (column.values[0] === 0 || column.values[0] === 1) &&
  column.values.every((value, row) => value === column.values[0] + row);

/** Prices and settings are rounded, and numbers that were handed out are not. @param {number[]} values */
const areUnrounded = (values) => values.filter((value) => value % 10 === 0).length < values.length / 2;

/**
 * Long whole numbers that seldom repeat.
 * @param {Profile} profile
 */
function isSerialNumber(profile) {
  const values = [...profile.counts.keys()].map(Number);
  return (
    profile.isWhole &&
    rarelyRepeats(profile) &&
    values.every((value) => value >= 1000) &&
    values.some((value) => value >= 100_000) &&
    areUnrounded(values)
  );
}

/**
 * Whole numbers as a register hands them out: no two alike, and either with few gaps or all of one length.
 * @param {Profile} profile
 */
function areHandedOut({ column, isWhole, present }) {
  if (column.kind !== "number" || !isWhole || present < 10) return false;
  const values = [...column.values.filter((value) => value >= 0).sort()];
  if (new Set(values).size < present) return false;
  const [least, most] = [values[0], values[present - 1]];
  const areAlike = least >= 1000 && String(least).length === String(most).length;
  return areUnrounded(values) && (most - least < 3 * present || areAlike);
}

/**
 * @param {Profile} profile
 * @param {number} columnCount
 */
export function isIdentifier(profile, columnCount) {
  const { column, words, position, isWhole } = profile;
  if (column.kind === "number" && !isWhole) return false;
  const [first, last, name] = [words[0] ?? "", words.at(-1) ?? "", words.join("")];
  if (CLASS_WORD.test(first) && !rarelyRepeats(profile)) return false;
  if ([first, last].some((word) => ID_WORD.test(word) || THING_ID.test(word))) return true;
  if (ROW_WORD.test(words.join(" "))) return rarelyRepeats(profile);
  // "Student number" may also count students, but counts repeat.
  if (THING_NUMBER.test(name) && profile.counts.size > Math.min(LIMITS.levels, 0.95 * profile.present))
    return true;
  if (NUMBERING_WORD.test(last) && (isCounter(profile) || isSerialNumber(profile))) return true;
  const mayNumber = NUMBERING_WORD.test(last) || ANY_NUMBER.test(name) || THING_ALONE.test(name);
  if (mayNumber && areHandedOut(profile)) return true;
  if (position > 0 || words.some((word) => QUANTITY_WORD.test(word))) return false;
  // In a narrow table, 1, 2, 3... is as likely to be the x of a curve.
  return (isCounter(profile) && columnCount > 3) || (words.length === 0 && isSerialNumber(profile));
}
