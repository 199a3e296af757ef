// Says where a new table's model came from, until a person changes it.
import { html } from "lit";
import { base, ControlledElement, define } from "../../ui/base.js";
import { firstModelSearch } from "../session/session.js";

const SEARCHING = "Looking for a better model on the training rows. If you change this one, yours stays.";

class FirstModelNote extends ControlledElement {
  static styles = [base];

  attach() {
    this.listen(this.controller, "status", () => this.requestUpdate());
  }

  render() {
    const text = firstModelSearch.isRunning ? SEARCHING : this.controller.view.firstModel?.sentence;
    return html`<p class="help" role="status">${text}</p>`;
  }
}

define("ks-first-model-note", FirstModelNote);
