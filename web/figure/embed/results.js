// Tells the host of a figure its results, each time that they are complete for the controls as they stand.
import { nothing } from "lit";
import { ControlledElement, define } from "../../ui/base.js";

class Results extends ControlledElement {
  /** @type {(name: string, detail: unknown) => void} */
  tell = () => {};
  /** @type {import("../../engine/scheduler.js").Watch[]} The experiment's own, then each variant's. */
  #watches = [];
  /** @type {unknown[]} */
  #told = [];

  attach() {
    const { controller } = this;
    this.#watches = [undefined, ...controller.experiment.variants.keys()].map((variant) => {
      const searches = controller.variant(variant).search !== null;
      /** @returns {import("../../state/controller.js").Options} */
      const options = () => ({ variant, model: searches ? "best" : "steps" });
      return this.watch({ compute: "result", options, slow: searches }, () => this.#check());
    });
  }

  #check() {
    const watches = this.#watches;
    const answers = watches.map(({ error, data }) => error ?? data);
    if (watches.some(({ current }) => !current) || answers.every((one, i) => one === this.#told[i])) return;
    this.#told = answers;
    const error = watches.find((watch) => watch.error)?.error;
    if (error) return this.tell("error", { ...error });
    const { experiment } = this.controller;
    const [own, ...variants] = [experiment, ...experiment.variants].map(({ label }, i) => ({
      label,
      ...answers[i],
    }));
    // A copy, since the host may change what it is given.
    this.tell("result", structuredClone({ ...own, variants, experiment }));
  }

  render() {
    return nothing;
  }
}

define("ks-results", Results);
