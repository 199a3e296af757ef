// Ends the page that `kernelscope serve LESSON.md` gives. It reloads after each build, and lists the build's findings.
// The page keeps its reader's place over a reload by itself.
import { html, nothing, render } from "lit";

const STYLE = `position: fixed; inset: auto 0 0; z-index: 9; max-height: 40vh; overflow: auto; padding: 8px 16px;
  border-top: 2px solid #6d4500; background: #fdf3dc; color: #3d2700; font: 13px/1.5 ui-monospace, monospace;
  overflow-wrap: anywhere`;

const ownVersion = document.currentScript?.dataset.version;
const panel = document.createElement("aside");
document.documentElement.append(panel);

/**
 * @param {string} summary
 * @param {string[]} lines
 * @param {boolean} isOpen
 */
const findingsList = (
  summary,
  lines,
  isOpen,
) => html`<div style=${STYLE} role="alert"><details ?open=${isOpen}>
  <summary>${summary}</summary>${lines.map((line) => html`<p>${line}</p>`)}
</details></div>`;

const builds = new EventSource("builds");
builds.onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
  /** @type {{ version: string, findings: { text: string, isMistake: boolean }[] }} */
  const { version, findings } = JSON.parse(data);
  if (version !== ownVersion) return location.reload();
  const hasMistake = findings.some(({ isMistake }) => isMistake);
  const summary = hasMistake
    ? "The lesson has a mistake, and build would not write it"
    : "Warnings and notes";
  const lines = findings.map(({ text }) => text);
  render(lines.length > 0 ? findingsList(summary, lines, hasMistake) : nothing, panel);
};
builds.onerror = () =>
  render(findingsList("The preview has stopped", ["Run kernelscope serve again."], false), panel);
