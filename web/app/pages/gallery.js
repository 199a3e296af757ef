import { html } from "lit";

/** @type {typeof import("../gallery/gallery.js")} It runs only once the gallery is asked for, so the lab need not wait. */
let view;

/** @type {import("../app.js").Page} */
export default {
  title: "Gallery",
  order: 3,
  isAbsent: !document.getElementById("gallery-contents"),
  subject: (path) => view.exhibitCalled(path)?.title,
  async enter() {
    view = await import("../gallery/gallery.js");
  },
  render: (path) => html`<ks-gallery .path=${path}></ks-gallery>`,
};
