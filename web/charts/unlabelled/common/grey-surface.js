// A model that knows no classes is shaded in grey, so that colour is left to the rows' own labels.

import { paletteOf } from "../../../drawing/raster.js";
import { SurfaceChart } from "../../../drawing/surface-chart.js";
import { mix } from "../../../drawing/theme.js";
import { SHADES } from "../../../shared/marks.js";

/** How much grey the lowest shade has, the level itself, and the highest. */
const GREYS = { lowest: 0, level: 0.12, highest: 0.45 };

/**
 * @template {import("../../../drawing/surface-chart.js").SurfaceData} Data
 * @extends {SurfaceChart<Data>}
 */
export class GreySurface extends SurfaceChart {
  /** @param {number} share */
  grey(share) {
    return mix(this.theme.background, this.theme.muted, share);
  }

  /** The legend's swatch for the whole range. */
  get ramp() {
    return Object.values(GREYS).map((share) => this.grey(share));
  }

  palette() {
    return paletteOf(2 * SHADES, (shade) => {
      const end = shade < SHADES ? GREYS.lowest : GREYS.highest;
      return this.grey(GREYS.level + ((end - GREYS.level) * (shade % SHADES)) / SHADES);
    });
  }
}
