import { html } from "lit";

/** Strokes on a 24 x 24 grid. */
const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5.5 5.5 0 0 0 0 11h3",
  link: "m9 15 6-6M11 6l1.5-1.5a5 5 0 0 1 7 7L18 13M13 18l-1.5 1.5a5 5 0 0 1-7-7L6 11",
  download: "M12 4v11m-5-5 5 5 5-5M4 20h16",
  open: "M3 19V5h6l2 3h10v11z",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8z",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18m3-17v16m3-14v12",
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 3-2 4 3",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  pen: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "m9 20-6-6L14 3l7 7-10 10zM8 9l7 7M9 20h12",
  close: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  reset: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  print: "M7 8V4h10v4M7 17H4V8h16v9h-3M7 14h10v6H7z",
  list: "M4 4h6v6H4zM4 14h6v6H4zM14 7h6M14 17h6",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v6M12 7.5v.1",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {(event: Event) => void} onClick
 */
export const iconButton = (name, label, onClick) =>
  html`<button class="quiet icon" title=${label} aria-label=${label} @click=${onClick}>${icon(name)}</button>`;
