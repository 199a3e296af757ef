// The ranges that several models share in their `usualGrid`.

export const DEGREES = { degree: { linspace: [1, 5, 5] } };
export const GAMMAS = { gamma: { geomspace: [0.01, 100, 9] } };
export const KERNEL_SHAPE = { ...DEGREES, ...GAMMAS };

export const ALPHAS = { alpha: { geomspace: [1e-4, 1000, 8] } };
export const LOGISTIC_PRICES = { C: { geomspace: [0.001, 1000, 7] } };
/** Below C = 0.01 an SVM gives every row the same answer. */
export const SVM_PRICES = { C: { geomspace: [0.01, 1000, 6] } };
export const SVM_SHARES = { nu: { linspace: [0.1, 0.6, 6] } };
