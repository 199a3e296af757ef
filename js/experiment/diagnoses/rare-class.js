// A good accuracy from a model that seldom finds the class which is, most often, the one that matters.
import { counted, show, warning } from "../../core/errors.js";
import { commonest, tally } from "../../tables/table.js";
import { definitionOf } from "../format/steps.js";
import { markOf, scoreText } from "./yardstick.js";

/**
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { Examination } from "./examination.js"
 * @import { Reading } from "./yardstick.js"
 */

/** Fewer rows of a class than this say little about how often it is found. */
const FEWEST_ROWS = 4;
/** By how much accuracy must exceed balanced accuracy to mislead. */
const FLATTERY = 0.15;
/** The nearest model that can weigh classes, for one that cannot. */
const WEIGHING = { kernel: "SVC", linear: "LogisticRegression" };

/**
 * The class with the fewest rows, if it has under half of an even share.
 * @param {Labels} y
 */
function rareClassOf(y) {
  const counts = tally(y);
  const label = /** @type {Label} */ (commonest([...counts].map(([one, count]) => [one, -count])));
  const rows = counts.get(label) ?? 0;
  return 2 * rows * counts.size < y.length ? { label, rows } : null;
}

/** @param {Examination} examination */
export function hiddenClass(examination) {
  const { dataset, lastStep, experiment, train } = examination;
  const rareClass = dataset.classes && rareClassOf(train.y);
  const isMinded =
    Boolean(lastStep.classWeight || train.weights) ||
    lastStep.threshold !== undefined ||
    (experiment.search?.scoring ?? "accuracy") !== "accuracy";
  if (!rareClass || rareClass.rows < FEWEST_ROWS || isMinded) return null;
  const { label } = rareClass;
  /** @param {Reading | null} reading */
  const answersFor = (reading) =>
    [...(reading?.predicted ?? [])].filter((_, row) => reading?.y[row] === label);
  const unseen = examination.unseen();
  const reading = unseen && answersFor(unseen).length >= FEWEST_ROWS ? unseen : examination.onTraining;
  const answers = answersFor(reading);
  const found = answers.filter((answer) => answer === label).length;
  const [accuracy, balancedAccuracy] = /** @type {const} */ (["accuracy", "balancedAccuracy"]).map(
    (metric) => markOf(reading, metric).score,
  );
  if (2 * found >= answers.length || accuracy - balancedAccuracy < FLATTERY) return null;

  const { source } = reading;
  const { schema, tags } = definitionOf(lastStep);
  const share = rareClass.rows / train.y.length;
  const rows = counted(answers.length, source === "validation" ? "validation row" : "training row");
  return warning(
    "rare-class",
    `An accuracy of ${scoreText(accuracy)} hides the class ${show(label)}, which has ${Number((100 * share).toPrecision(2))}% of ` +
      `the rows: the model finds ${found} of its ${rows}${source === "trial" ? " that a trial held out" : ""}. ` +
      `The balanced accuracy is ${scoreText(balancedAccuracy)}.`,
    {
      values: { label, share, found, rows: answers.length, source, accuracy, balancedAccuracy },
      remedies: [
        {
          action: "balance-classes",
          ...(!("classWeight" in schema) && { type: WEIGHING[tags?.kernel ? "kernel" : "linear"] }),
        },
      ],
    },
  );
}
