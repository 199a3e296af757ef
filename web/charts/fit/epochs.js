// Plays, pauses and scrubs a model's training.
import { html, nothing } from "lit";
import { integer } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { icon } from "../../ui/icons.js";
import "../../ui/slider.js";
import { epochOf, showEpoch, stopAtEpoch } from "../../state/epoch.js";

const PLAY_MS = 6000;
/** Most is learnt early, so the epoch goes as this power of the time. */
const PACE = 3;
const RULE = integer({ default: 0, min: 0, help: "" });

export default class Epochs extends ChartElement {
  static compute = null;

  /** @type {number | undefined} The frame that is waited for, while playing. */
  #frame;

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#pause();
  }

  #pause() {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = undefined;
    this.requestUpdate();
  }

  #play() {
    const { controller, options } = this;
    const start = epochOf(controller, options.variant);
    const began =
      performance.now() - (start.epoch < start.last ? PLAY_MS * (start.epoch / start.last) ** (1 / PACE) : 0);
    let shown = start.epoch;
    const advance = () => {
      const { epoch, last } = epochOf(controller, options.variant);
      // Something else has moved the epoch.
      if (epoch !== shown) return this.#pause();
      shown = Math.min(last, Math.round(last * ((performance.now() - began) / PLAY_MS) ** PACE));
      if (shown !== epoch) showEpoch(controller, shown, options.variant);
      if (shown < last) this.#frame = requestAnimationFrame(advance);
      else this.#pause();
    };
    advance();
    this.requestUpdate();
  }

  render() {
    const { epoch, last } = epochOf(this.controller, this.options.variant);
    if (last === 0) return html`${nothing}`;
    const isPlaying = this.#frame !== undefined;
    const label = isPlaying ? "Pause the training" : "Play the training";
    return html`<div class="player">
      <button class="primary icon" title=${label} aria-label=${label} @click=${isPlaying ? this.#pause : this.#play}>
        ${icon(isPlaying ? "pause" : "play")}
      </button>
      <ks-slider
        terse
        data-name="epoch"
        label="epoch"
        help="Shows the model as it was after this many steps."
        .value=${epoch}
        .span=${{ min: 0, max: last }}
        .rule=${RULE}
        @slide=${(/** @type {CustomEvent} */ event) => showEpoch(this.controller, event.detail, this.options.variant)}
      ></ks-slider>
      ${this.controller.controls ? nothing : html`<button title="Make this the model's last epoch" ?disabled=${epoch === last} @click=${() => stopAtEpoch(this.controller)}>Stop here</button>`}
    </div>`;
  }
}
