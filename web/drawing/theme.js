// A canvas cannot read CSS, so the tokens are resolved here to plain colours.

/**
 * @typedef {[number, number, number]} Rgb
 *
 * @typedef {object} Theme
 * @property {string} background
 * @property {string} panel
 * @property {string} text
 * @property {string} muted
 * @property {string} line
 * @property {string} edge
 * @property {string} accent
 * @property {string} font
 * @property {boolean} dark
 * @property {(index: number) => string} colour Of the palette.
 * @property {(code: number) => number} classStyle Which of the colours and marker shapes a class has.
 * @property {(code: number) => string} classColour
 */

const TOKENS = ["background", "panel", "text", "muted", "line", "edge", "accent"];
const CLASS_TOKENS = Array.from({ length: 8 }, (_, code) => `class-${code}`);

/** @type {Map<string, Rgb>} */
const parsed = new Map();

/**
 * Any CSS colour, by painting it.
 * @param {string} colour
 */
export function rgbOf(colour) {
  const plain = /^rgb\((\d+), ?(\d+), ?(\d+)\)$/.exec(colour);
  if (plain) return /** @type {Rgb} */ (plain.slice(1).map(Number));
  if (!parsed.has(colour)) {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d")
    );
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [r, g, b] = context.getImageData(0, 0, 1, 1).data;
    parsed.set(colour, [r, g, b]);
  }
  return /** @type {Rgb} */ (parsed.get(colour));
}

/**
 * @param {string} colour
 * @param {number} opacity
 */
export const faded = (colour, opacity) => `rgba(${rgbOf(colour)},${opacity})`;

/**
 * The colour that lies `share` of the way from one to another.
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mix(from, to, share) {
  const end = rgbOf(to);
  return `rgb(${rgbOf(from).map((start, i) => Math.round(start + share * (end[i] - start)))})`;
}

/**
 * Orange through the background to blue.
 * @param {Theme} theme
 * @param {number} value From -1 to 1.
 */
export const diverging = (theme, value) =>
  mix(theme.background, theme.colour(value < 0 ? 0 : 1), Math.min(1, Math.abs(value)));

/** @type {Map<string, Theme>} */
const themes = new Map();

/**
 * Made here, since a closure of `readTheme` would keep its probe, and so a removed figure, alive.
 * @type {(colours: string[]) => Theme["classColour"]}
 */
const cycleOf = (colours) => (code) => colours[code % colours.length];

/**
 * @param {HTMLElement} probe An empty element among those to be matched.
 * @returns {Theme}
 */
export function readTheme(probe) {
  const style = getComputedStyle(probe);
  /** @type {(token: string) => string} */
  const resolve = (token) => {
    probe.style.outlineColor = `var(--ks-${token})`;
    return style.outlineColor;
  };
  // Each token that is resolved restyles the probe, so charts that are styled alike share the work.
  const written = [...TOKENS, ...CLASS_TOKENS].map((token) => style.getPropertyValue(`--ks-${token}`));
  const key = [
    resolve("text"),
    resolve("background"),
    style.colorScheme,
    style.fontFamily,
    ...written,
  ].join();
  const known = themes.get(key);
  if (known) return known;

  const colours = /** @type {any} */ (Object.fromEntries(TOKENS.map((token) => [token, resolve(token)])));
  const classes = CLASS_TOKENS.map(resolve);
  /** @type {Theme} */
  const theme = {
    ...colours,
    font: style.fontFamily,
    dark: rgbOf(colours.text)[1] > rgbOf(colours.background)[1],
    colour: cycleOf(classes),
    classStyle: Number,
    classColour: cycleOf(classes),
  };
  themes.set(key, theme);
  return theme;
}

/** @type {WeakMap<Theme, Map<string, Theme>>} */
const reordered = new WeakMap();

/**
 * The theme for classes that do not take the colours in order, since one of them has been erased.
 * @param {Theme} theme
 * @param {number[]} [styles] One for each class.
 * @returns {Theme}
 */
export function withClassStyles(theme, styles) {
  if (!styles) return theme;
  const known = reordered.get(theme) ?? new Map();
  reordered.set(theme, known);
  const classStyle = (/** @type {number} */ code) => styles[code] ?? code;
  const classColour = (/** @type {number} */ code) => theme.colour(classStyle(code));
  if (!known.has(`${styles}`)) known.set(`${styles}`, { ...theme, classStyle, classColour });
  return known.get(`${styles}`);
}

/**
 * One part of the rows keeps one colour in every chart of lines.
 * @param {Theme} theme
 * @param {string} part
 */
export const partColour = (theme, part) =>
  part === "train"
    ? mix(theme.muted, theme.background, 0.3)
    : part === "test"
      ? theme.colour(2)
      : theme.accent;
