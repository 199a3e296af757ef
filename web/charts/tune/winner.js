// The search's winner: its score, how little may separate it from the rest, and its one look at the test rows.

import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { cautionAfter, sealedCard } from "../../drawing/seal.js";
import { paramsAt } from "../../engine/tuning.js";
import { formatCount, formatNumber, formatScore } from "../../shared/format.js";
import { extendRange } from "../../state/acts/search.js";
import { sentenceFor } from "../../state/advice/index.js";
import { settingName } from "../../state/labels.js";
import { attempt } from "../../state/notices.js";
import { download } from "../../ui/download.js";
import { iconButton } from "../../ui/icons.js";
import cards from "../fit/scores.css";
import {
  adopt,
  candidateInUse,
  candidateTable,
  experimentOf,
  metricOf,
  SEARCH_KEYS,
} from "./common/search-chart.js";
import styles from "./common/tuning.css";

/** @import { Found, Verdict } from "../../engine/tuning.js" */

/**
 * @param {Found} found
 * @param {Verdict} verdict
 */
function marginOf(
  { order, means, scoring, rows, folds, reached },
  { best, chosen, tied, near, standardError },
) {
  if (chosen !== best)
    return `The best scores ${formatScore(means[best])}. This is the simplest setting within one standard error (${formatScore(standardError)}) of it.`;
  if (!Number.isFinite(means[order[1]])) return "";
  if (reached[order[1]] < reached[best]) return "It alone reached the last round.";
  const lead = means[best] - means[order[1]];
  // Folds of unequal size give their rows unequal weight.
  const about = rows % folds.length === 0 ? "" : "about ";
  const margin =
    scoring === "accuracy" && lead * rows > 0.5
      ? `${about}${counted(Math.round(lead * rows), "row")} in ${formatCount(rows)}`
      : formatNumber(lead, 2);
  const first = tied > 1 ? `${tied} settings tie, and the first tried wins` : `It leads by ${margin}`;
  if (folds.length === 1) return `${first}.`;
  const error = `one standard error (${formatScore(standardError)})`;
  if (near === tied) return `${first}. No other is within ${error}.`;
  return `${first}. With ${near - tied} more within ${error}, the data hardly choose among them.`;
}

/** The winner, or the best so far. @param {Found} found */
const winnerOf = ({ verdict, order }) => verdict?.chosen ?? order[0];

/** @extends {ChartElement<Found>} */
export default class Winner extends ChartElement {
  static styles = [ChartElement.styles, cards, styles];
  static title = "Best setting";
  /** @readonly */
  static compute = "search";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @type {import("../../catalog/tasks.js").Watch<"test-score"> | undefined} */
  #test;

  get #subject() {
    return { variant: this.options.variant, model: /** @type {const} */ ("best") };
  }

  attach() {
    super.attach();
    const options = () => (this.controller.isUnsealed(this.#subject) ? this.#subject : null);
    this.#test = this.watch({ compute: "test-score", slow: true, options });
  }

  heading(/** @type {Found} */ { axes, verdict }) {
    return axes.length === 0
      ? "Cross-validation"
      : !verdict
        ? "Best so far"
        : verdict.chosen === verdict.best
          ? "Best"
          : "Simplest";
  }

  detail(/** @type {Found} */ found) {
    return found.order.length > 0 ? settingName(found, paramsAt(found, winnerOf(found))) : "";
  }

  tools() {
    const save = async () =>
      download("model.json", await this.controller.compute("model", this.#subject, { slow: true }));
    return this.data?.verdict
      ? iconButton("download", "Download the best model, refitted", () => attempt(save))
      : nothing;
  }

  menu(/** @type {Found} */ found) {
    const best = winnerOf(found);
    if (best === undefined || found.axes.length === 0) return nothing;
    const isInUse = candidateInUse(this, found) === best;
    const look = isInUse ? "quiet" : found.doubts.has(best) ? "" : "primary";
    return html`<button class=${look} aria-disabled=${isInUse} @click=${() => isInUse || adopt(this, found, best)}>
      ${isInUse ? "In use" : best === found.order[0] ? "Use the best" : "Use it"}
    </button>`;
  }

  #reveal() {
    this.controller.reveal(this.#subject);
    /** @type {HTMLElement} */ (this.renderRoot.querySelector("dl")).focus();
  }

  #testCard() {
    const { controller } = this;
    if (experimentOf(this).split.testSize === 0) return nothing;
    if (!controller.isUnsealed(this.#subject)) {
      return sealedCard(controller, () => this.#reveal(), Boolean(this.answer?.current));
    }
    const { current, error, data } = this.#test ?? {};
    const scored = current ? data : undefined;
    return html`<div data-part="test">
      <dt>Test</dt>
      <dd class="score">${formatScore(scored?.score)}</dd>
      <dd class="help">${error ? sentenceFor(error, controller, this.whose) : scored && `${counted(scored.rows, "row")}, after a refit`}</dd>
    </div>`;
  }

  /** @param {Verdict["edges"][number]} edge */
  #edge(edge) {
    const { name, end } = edge;
    const extend = () => attempt(() => extendRange(this.controller, edge, this.options.variant));
    return html`<p class="warning edge">
      <span>The best ${name} is at the ${end ? "upper" : "lower"} edge of its range: a better value may lie beyond.</span>
      <button aria-label="Extend the range of ${name}" @click=${extend}>Extend</button>
    </p>`;
  }

  body(/** @type {Found | undefined} */ found) {
    if (!found) return this.isWaiting && !this.answer?.stopped ? html`<dl></dl>` : nothing;
    const { means, stds, folds, doubts, verdict } = found;
    const winner = winnerOf(found);
    const doubt = doubts.get(winner);
    const [how, spread] =
      folds.length > 1
        ? ["cross-validated", `± ${formatScore(stds[winner])} over ${folds.length} folds`]
        : ["validation", "on the rows that chose it"];
    const isOfWinner = (/** @type {{ code: string }} */ { code }) => code === "doubtful-winner";
    const caution = this.controller.isUnsealed(this.#subject) && cautionAfter(this.controller.view.looks);
    return html`<dl tabindex="-1">
        <div data-part="validation" ?data-doubtful=${doubt}>
          <dt>${metricOf(found)}, ${how}</dt>
          <dd class="score">${formatScore(means[winner])}</dd>
          <dd class="help">${doubt ? `doubtful: it ${doubt}` : spread}</dd>
        </div>
        ${this.#testCard()}
      </dl>
      ${this.advice(verdict?.warnings.filter(isOfWinner))}
      <p class="help verdict" role="status">${verdict && marginOf(found, verdict)} <b>${caution || nothing}</b></p>
      ${verdict?.edges.map((edge) => this.#edge(edge))} ${this.advice(verdict?.warnings.filter((one) => !isOfWinner(one)))}`;
  }

  table(/** @type {Found} */ found) {
    return candidateTable(this, {
      ...found,
      order: found.order.filter((candidate) => candidate === winnerOf(found)),
    });
  }
}
