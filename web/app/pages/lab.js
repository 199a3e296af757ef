import { html } from "lit";
import "../lab/lab.js";
import { controller } from "../../state/session.js";
import "../lab/toolbar.js";

/** @type {import("../app.js").Page} */
export default {
  title: "Lab",
  order: 1,
  render: () => html`<ks-lab .controller=${controller}></ks-lab>`,
  actions: () => html`<ks-toolbar .controller=${controller}></ks-toolbar>`,
};
