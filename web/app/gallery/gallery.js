// <ks-gallery>: the pictures to browse, or the figure that one of them opens.
import { html, LitElement, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { experimentOf } from "../../../js/inspect/index.js";
import { Figure } from "../../figure/figure.js";
import { base, define } from "../../ui/base.js";
import { notFound } from "../reader/not-found.js";
import onwardLinks from "../reader/onward.css";
import prose from "../reader/prose.css";
import { exhibits, gallery } from "./contents.js";
import styles from "./gallery.css";

/** @import { Exhibit } from "./contents.js" */

/** @param {string} id */
export const exhibitCalled = (id) => exhibits.find((exhibit) => exhibit.id === id);

/** @type {Map<Exhibit, Figure>} Kept, so that a figure is as it was after a visit to the lab. */
const figures = new Map();
/** @type {Exhibit | undefined} */
let lastOpened;

/** @param {Exhibit} exhibit */
function figureOf(exhibit) {
  const figure =
    figures.get(exhibit) ??
    Object.assign(new Figure(), { experiment: experimentOf(exhibit.figure, gallery.tables) });
  figures.set(exhibit, figure);
  return figure;
}

/** @param {Exhibit} exhibit */
const card = ({ id, title, picture }) =>
  html`<li><a id=${id} href="#gallery/${id}">${unsafeHTML(picture)}<span>${title}</span></a></li>`;

/**
 * @param {Exhibit | undefined} exhibit
 * @param {string} label
 */
const neighbour = (exhibit, label) =>
  exhibit
    ? html`<a class=${label.toLowerCase()} href="#gallery/${exhibit.id}"><small>${label}</small> <span>${exhibit.title}</span></a>`
    : nothing;

class GalleryView extends LitElement {
  static properties = { path: { attribute: false } };
  static styles = [base, prose, onwardLinks, styles];

  constructor() {
    super();
    /** The last part of the address. */
    this.path = "";
  }

  /**
   * The link that was followed has gone, so the keyboard goes on from the new title, or from the last picture opened.
   * @param {number} [top] Where the reader was, if they have been here before.
   */
  goTo(top) {
    const exhibit = exhibitCalled(this.path);
    const root = /** @type {ShadowRoot} */ (this.renderRoot);
    const left = lastOpened && !this.path ? root.getElementById(lastOpened.id) : null;
    if (left && top === undefined) left.scrollIntoView({ block: "center" });
    else scrollTo({ top: top ?? 0 });
    (exhibit ? root.querySelector("h1") : left)?.focus({ preventScroll: true });
    lastOpened = exhibit;
  }

  #overview() {
    const groups = gallery.groups.map(
      (group) => html`<section>
        <h2>${group.title}</h2>
        ${unsafeHTML(group.introduction)}
        ${group.exhibits.length > 0 ? html`<ul class="cards">${group.exhibits.map(card)}</ul>` : nothing}
      </section>`,
    );
    return html`<article>
      ${this.path ? notFound("figure", this.path) : nothing}
      <h1>Gallery</h1>
      <p>Each picture opens as a live figure, made after one of scikit-learn’s examples.</p>
      ${groups}
    </article>`;
  }

  render() {
    const exhibit = exhibitCalled(this.path);
    if (!exhibit) return this.#overview();
    const position = exhibits.indexOf(exhibit);
    const group = gallery.groups.find((one) => one.exhibits.includes(exhibit));
    return html`<article class="exhibit">
      <p class="place"><a href="#gallery">Gallery</a> · ${group?.title}</p>
      <h1 tabindex="-1">${exhibit.title}</h1>
      ${unsafeHTML(exhibit.before)}
      <figure>${figureOf(exhibit)}</figure>
      ${unsafeHTML(exhibit.after)}
      <nav class="onward" aria-label="Other figures">
        ${neighbour(exhibits[position - 1], "Previous")}${neighbour(exhibits[position + 1], "Next")}
      </nav>
    </article>`;
  }
}

define("ks-gallery", GalleryView);
