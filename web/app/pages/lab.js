import { html } from "lit";
import "../lab/lab.js";
import "../lab/toolbar.js";
import { enterLab } from "../session/address.js";
import { takePicture } from "../session/picture.js";
import { controller } from "../session/session.js";

/** @type {import("../app.js").Page} */
export default {
  title: "Lab",
  order: 1,
  enter: enterLab,
  render: () => html`<ks-lab .controller=${controller} @paint=${takePicture}></ks-lab>`,
  actions: () => html`<ks-toolbar .controller=${controller}></ks-toolbar>`,
};
