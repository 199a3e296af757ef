/** What a marker may say about its row. A row's marks are a sum of these. */
export const Mark = Object.freeze({ validation: 1, test: 2, wrong: 4, support: 8, offSlice: 16 });

/** How many strengths each colour of a surface has. */
export const SHADES = 64;
