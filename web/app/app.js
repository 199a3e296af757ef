// The frame of the page: the header, the address, the theme and the notices. Each file in web/app/pages is a page.
import pageModules from "glob:./pages/*.js";
import { html, LitElement, nothing } from "lit";
import { base, define } from "../ui/base.js";
import { closeDialog, showDialog } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";
import styles from "./app.css";
import "../figure/figure.js";
import { isLink } from "../../js/inspect/index.js";
import { notices, withdraw } from "../state/notices.js";
import { showLab } from "./session/address.js";
import { openExperiment } from "./session/session.js";
import "./session/unsaved-mark.js";
import { local } from "../state/storage.js";
import { Places } from "./places.js";

/**
 * @typedef {object} Page Shown while the address is `#NAME` or `#NAME/path`.
 * @property {string} title
 * @property {number} order
 * @property {boolean} [isAbsent] Whether this file was built without it.
 * @property {() => Promise<void>} [enter] Awaited before it is shown.
 * @property {(path: string) => unknown} render
 * @property {(path: string) => string | undefined} [subject] What is on show, for the window's title.
 * @property {() => unknown} [actions] Its buttons in the header.
 */

/** @type {[string, Page][]} */
const pages = [...pageModules].filter(([, page]) => !page.isAbsent).sort(([, a], [, b]) => a.order - b.order);
const NOTICE_MS = 5000;
const TITLE = document.title;
const root = document.documentElement;

/** @param {string} fragment */
const pathOf = (fragment) => (isLink(fragment) ? "lab" : fragment);

/** @param {string} fragment */
const pageAt = (fragment) => pages.find(([name]) => name === pathOf(fragment).split("/")[0]) ?? pages[0];

const logo = html`<svg viewBox="0 0 24 24" aria-hidden="true">
  <circle cx="12" cy="12" r="11" fill="var(--ks-class-1)"></circle>
  <path d="M1 12a11 11 0 0 1 22 0c-4 8-8 5-11 0S5 4 1 12" fill="var(--ks-class-0)"></path>
</svg>`;

/** Going back to the system's theme also goes back to following it. */
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "" : next;
  local.set("theme", root.dataset.theme);
}

function showCredits() {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("credits"));
  showDialog(
    "About kernelscope",
    html`<p>Every model is fitted in this page. Your data never leave the browser.</p>
      <pre tabindex="0" role="group" aria-label="Licences and credits">${content.textContent}</pre>`,
  );
}

class App extends LitElement {
  static properties = { route: { state: true }, notice: { state: true } };
  static styles = [base, styles];

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #fade;
  #followed = "";
  #places = new Places(() => /** @type {{} | null} */ (this.renderRoot?.querySelector("main > *")));

  constructor() {
    super();
    /** @type {string | undefined} Undefined until the first page is ready, so that nothing else is fitted first. */
    this.route = undefined;
    /** @type {{ text: string, isProblem: boolean } | undefined} */
    this.notice = undefined;
    notices.addEventListener("notice", (event) => this.#show(/** @type {CustomEvent} */ (event).detail));
    addEventListener("hashchange", () => this.#follow());
    // After Back, a dialog would seem to be about another lesson or experiment than it is.
    addEventListener("popstate", closeDialog);
    this.addEventListener("kernelscope-open", async (event) => {
      event.preventDefault();
      await openExperiment(() => /** @type {CustomEvent} */ (event).detail);
      showLab();
    });
    this.#follow();
  }

  /** Whether the address's page is not yet the one on show. */
  get isWaiting() {
    return this.route !== this.#followed;
  }

  async #follow() {
    const fragment = location.hash.slice(1);
    if (pageAt(fragment) !== pageAt(this.#followed)) withdraw();
    this.#followed = fragment;
    await pageAt(fragment)[1].enter?.();
    if (fragment !== this.#followed) return;
    const isSamePage = this.route !== undefined && pathOf(this.route) === pathOf(fragment);
    this.route = fragment;
    this.#places.arrive(isSamePage);
  }

  /** @param {App["notice"]} notice */
  #show(notice) {
    clearTimeout(this.#fade);
    this.notice = notice;
    if (notice && !notice.isProblem) this.#fade = setTimeout(() => this.#show(undefined), NOTICE_MS);
  }

  render() {
    if (this.route === undefined) return nothing;
    const [, ...rest] = pathOf(this.route).split("/");
    const [current, page] = pageAt(this.route);
    document.title = page.subject?.(rest.join("/")) ?? TITLE;
    const { notice } = this;
    return html`
      <header>
        <span class="brand">${logo}<span>kernelscope</span></span>
        <nav aria-label="Pages">
          ${pages.map(([name, { title }]) => html`<a href="#${name}" aria-current=${name === current ? "page" : nothing}>${title}</a>`)}
        </nav>
        <ks-unsaved-mark></ks-unsaved-mark>
        ${page.actions?.()} ${iconButton("theme", "Switch between light and dark", switchTheme)}
        ${iconButton("info", "About, licences and credits", showCredits)}
      </header>
      <main>${page.render(rest.join("/"))}</main>
      <div class="notices" role="status">
        ${
          notice
            ? html`<p class=${notice.isProblem ? "notice warning" : "notice"}>
                <span>${notice.text}</span>${iconButton("close", "Dismiss", () => this.#show(undefined))}
              </p>`
            : nothing
        }
      </div>`;
  }
}

root.dataset.theme = local.get("theme") ?? "";
define("ks-app", App);
