// Read from csrc/ by `npm run generate`. Do not edit.
/** @import { Matrix, Struct, Written } from "../wasm/call.js" */

/**
 * The arguments of each function in csrc/api.
 * @typedef {object} Signatures
 * @property {[K: Matrix, root: Written<Matrix>]} inverse_square_root
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, centers: Matrix, root: Matrix, features: Written<Matrix>]} nystroem_features
 * @property {[weights: Matrix, root: Matrix, kernel_weights: Written<Matrix>]} nystroem_weights
 * @property {[X: Matrix, frequencies: Matrix, phases: Float64Array, features: Written<Matrix>]} fourier_features
 * @property {[n: number, scores: Float64Array, truth: Int32Array, weights: Float64Array | null, a_and_b: Written<Float64Array>]} sigmoid_fit
 * @property {[a: number, b: number, n: number, scores: Written<Float64Array>]} sigmoid_apply
 * @property {[n: number, scores: Float64Array, truth: Int32Array, weights: Float64Array | null, xs: Written<Float64Array>, ys: Written<Float64Array>, corners: Written<Int32Array>]} isotonic_fit
 * @property {[corners: number, xs: Float64Array, ys: Float64Array, n: number, values: Written<Float64Array>]} interpolate
 * @property {[chances: Matrix, P: Written<Matrix>]} add_class_probabilities
 * @property {[P: Matrix, least: number, values: Written<Float64Array>]} log_odds
 * @property {[n: number, probabilities: Float64Array, truth: Int32Array, weights: Float64Array | null, by_quantile: boolean, sums: Written<Matrix>]} reliability
 * @property {[n: number, scores: Float64Array, truth: Int32Array, weights: Float64Array | null, thresholds: Float64Array, outcomes: Written<Matrix>]} threshold_outcomes
 * @property {[A: Matrix, mean: Written<Float64Array>]} mean_of_rows
 * @property {[decisions: Matrix, codes: Written<Int32Array>]} choose_classes
 * @property {[codes: Int32Array, other: number, targets: Written<Matrix>]} code_targets
 * @property {[n: number, codes: Int32Array, row_weights: Float64Array | null, classes: number, weights: Written<Float64Array>]} balanced_weights
 * @property {[n: number, codes: Int32Array, class_weights: Float64Array, row_weights: Written<Float64Array>]} weigh_by_class
 * @property {[X: Matrix, y: Float64Array, row_weights: Float64Array | null, fit_intercept: boolean, positive: boolean, l1_ratio: number, tol: number, most_sweeps: number, starts_warm: boolean, alphas: Float64Array, weights: Written<Matrix>, intercepts: Written<Float64Array>, reports: Written<Struct<"ks_coordinate_report">>]} elastic_net_fit
 * @property {[X: Matrix, y: Float64Array, row_weights: Float64Array | null, fit_intercept: boolean, positive: boolean, l1_ratio: number, share: number, count: number, alphas: Written<Float64Array>]} elastic_net_alphas
 * @property {[n: number, values: Written<Float64Array>]} logarithms
 * @property {[n: number, values: Written<Float64Array>]} exponentials
 * @property {[X: Matrix, codes: Int32Array, classes: number, scores: Written<Float64Array>, p_values: Written<Float64Array>]} f_classif
 * @property {[X: Matrix, y: Float64Array, scores: Written<Float64Array>, p_values: Written<Float64Array>]} f_regression
 * @property {[X: Matrix, y: Float64Array, scales: Written<Struct<"ks_process_scales">>, outcome: Written<Int32Array>]} process_choose_scales
 * @property {[X: Matrix, y: Float64Array, has_labels: boolean, kernel: Struct<"ks_kernel_code">, noise: number, count: number, chosen: Written<Float64Array>, outcome: Written<Int32Array>]} process_choose_numbers
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, signal: number, noise: number, y: Written<Float64Array>, report: Written<Struct<"ks_process_report">>]} process_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, signal: number, noise: number, Z: Matrix, scale: number, with_noise: boolean, deviations: Written<Float64Array>]} process_deviations
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, signal: number, noise: number, Z: Matrix, scale: number, with_noise: boolean, covariance: Written<Matrix>]} process_covariance
 * @property {[covariance: Matrix, draws: Written<Matrix>]} correlate_draws
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, signal: number, y: Written<Float64Array>, roots: Written<Float64Array>, report: Written<Struct<"ks_process_report">>]} laplace_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, signal: number, noise: number, roots: Float64Array, Z: Matrix, variances: Written<Float64Array>]} laplace_variances
 * @property {[variances: Matrix, means: Written<Matrix>]} laplace_decisions
 * @property {[X: Written<Matrix>, y: Written<Float64Array>]} make_moons
 * @property {[factor: number, X: Written<Matrix>, y: Written<Float64Array>]} make_circles
 * @property {[random: Written<Uint32Array>, checkerboard: boolean, X: Written<Matrix>, y: Written<Float64Array>]} make_pattern
 * @property {[random: Written<Uint32Array>, arms: number, noise: number, X: Written<Matrix>, y: Written<Float64Array>]} make_spiral
 * @property {[random: Written<Uint32Array>, centres: Matrix, spreads: Float64Array, X: Written<Matrix>, y: Written<Float64Array>]} make_blobs
 * @property {[n: number, x: Float64Array, y: Written<Float64Array>]} true_curve
 * @property {[random: Written<Uint32Array>, scale: number, n: number, values: Written<Float64Array>]} add_noise
 * @property {[start: number, stop: number, n: number, values: Written<Float64Array>]} linspace
 * @property {[start: number, stop: number, n: number, values: Written<Float64Array>]} geomspace
 * @property {[X: Matrix, Z: Matrix, kernel: Struct<"ks_kernel_code">, K: Written<Matrix>]} gram
 * @property {[X: Matrix, Z: Matrix, kernel: Struct<"ks_kernel_code">, K: Written<Matrix>, transposed: Written<Matrix>]} gram_both_ways
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, jitter: number, K: Written<Matrix>]} gram_symmetric
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, diagonal: Written<Float64Array>]} gram_diagonal
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, verdict: Written<Int32Array>]} is_semidefinite
 * @property {[K: Matrix, lowest: Written<Struct<"ks_lowest_eigenvalue">>, vector: Written<Float64Array>]} lowest_eigenpair
 * @property {[X: Matrix, weights: Float64Array | null, gamma: Written<Float64Array>]} scale_gamma
 * @property {[K: Matrix, place: Written<Int32Array>]} find_asymmetry
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, centers: Matrix, weights: Matrix, intercepts: Float64Array, values: Written<Matrix>]} evaluate
 * @property {[plane: Matrix, ranges: Float64Array, width: number, height: number, first: number, points: Written<Matrix>]} grid_points
 * @property {[plane: Matrix, kernel: Struct<"ks_kernel_code">, separable: Written<Int32Array>]} is_separable
 * @property {[kernel: Struct<"ks_kernel_code">, centers: Matrix, weights: Matrix, intercepts: Float64Array, plane: Matrix, ranges: Float64Array, width: number, height: number, values: Written<Matrix>]} separable_surface
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, eigenvalues: Written<Float64Array>, vectors: Written<Matrix>, means: Written<Float64Array>, ratios: Written<Float64Array>]} kernel_pca_fit
 * @property {[eigenvalues: Float64Array, vectors: Matrix, means: Float64Array, weights: Written<Matrix>, intercepts: Written<Float64Array>]} kernel_pca_expansion
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, row_weights: Float64Array | null, targets: Matrix, count: number, alphas: Float64Array, dual: Written<Matrix>, reports: Written<Struct<"ks_ridge_report">>]} kernel_ridge_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, row_weights: Float64Array | null, count: number, alphas: Float64Array, eigenvalues: Written<Float64Array>, freedom: Written<Float64Array>, conditions: Written<Float64Array>]} gram_spectrum
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, row_weights: Float64Array | null, targets: Matrix, count: number, alphas: Float64Array, eigenvalues: Written<Float64Array>, freedom: Written<Float64Array>, conditions: Written<Float64Array>, predictions: Written<Matrix>, errors: Written<Float64Array>]} leave_one_out
 * @property {[X: Matrix, codes: Int32Array, weights: Float64Array | null, rest_weights: Float64Array | null, classes: number, is_squared: boolean, intercept_scaling: number, tol: number, max_iter: number, C: Matrix, coef: Written<Matrix>, intercepts: Written<Float64Array>, reports: Written<Struct<"ks_linear_svc_report">>]} linear_svc_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code"> | null, codes: Int32Array, weights: Float64Array | null, classes: number, fit_intercept: boolean, tol: number, max_iter: number, C: Matrix, coef: Written<Matrix>, intercepts: Written<Float64Array>, reports: Written<Struct<"ks_logistic_report">>]} logistic_fit
 * @property {[X: Matrix, codes: Int32Array, weights: Float64Array | null, losses: Written<Float64Array> | null, X_validation: Matrix, validation_codes: Int32Array, validation_weights: Float64Array | null, validation_losses: Written<Float64Array> | null, classes: number, start: Matrix, epochs: number, count: number, settings: Struct<"ks_descent_setting">, coef: Written<Matrix>, intercepts: Written<Float64Array>, reports: Written<Struct<"ks_descent_report">>]} descent_fit
 * @property {[scores: Matrix, P: Written<Matrix>]} logistic_probabilities
 * @property {[n: number, classes: number, truth: Int32Array, predicted: Int32Array, weights: Float64Array | null, agreement: Written<Float64Array>]} metric_agreement
 * @property {[n: number, classes: number, truth: Int32Array, predicted: Int32Array, weights: Float64Array | null, metric: number, average: number, zero_division: number, scores: Written<Float64Array>]} metric_by_class
 * @property {[n: number, classes: number, truth: Int32Array, predicted: Int32Array, weights: Float64Array | null, scale: number, table: Written<Matrix>]} metric_confusion
 * @property {[roc: boolean, scores: Matrix, truth: Int32Array, weights: Float64Array | null, weighted: boolean, area: Written<Float64Array>]} metric_area
 * @property {[roc: boolean, scores: Matrix, truth: Int32Array, weights: Float64Array | null, drop_intermediate: boolean, curve: Written<Matrix>, points: Written<Uint32Array>]} metric_curve
 * @property {[loss: number, scores: Matrix, truth: Int32Array, weights: Float64Array | null, mean: Written<Float64Array>]} metric_loss
 * @property {[metric: number, n: number, truth: Float64Array, predicted: Float64Array, weights: Float64Array | null, score: Written<Float64Array>]} metric_residuals
 * @property {[X: Matrix, correlation: Written<Matrix>]} metric_correlation
 * @property {[features: number, degree: number, distinct: boolean, count: number, parent: Written<Int32Array>, feature: Written<Int32Array>]} polynomial_terms
 * @property {[count: number, parent: Int32Array, feature: Int32Array, degree: number, gamma: number, coef0: number, weights: Written<Float64Array>]} polynomial_weights
 * @property {[count: number, parent: Int32Array, feature: Int32Array, weights: Float64Array | null, chosen: Int32Array, X: Matrix, expanded: Written<Matrix>]} polynomial_expand
 * @property {[X: Matrix, statistic: number, values: Written<Float64Array>]} column_statistics
 * @property {[fills: Float64Array, X: Written<Matrix>]} fill_missing
 * @property {[X: Matrix, levels: Written<Matrix>, counts: Written<Int32Array>]} column_levels
 * @property {[X: Matrix, counts: Int32Array, levels: Float64Array, encoded: Written<Matrix>, first_unseen: Written<Int32Array>]} one_hot
 * @property {[X: Matrix, weights: Float64Array | null, means: Written<Float64Array>, scales: Written<Float64Array>]} scaler_fit
 * @property {[X: Matrix, least: Written<Float64Array>, greatest: Written<Float64Array>, spans: Written<Float64Array>]} min_max_fit
 * @property {[X: Written<Matrix>, low: number, high: number]} clip
 * @property {[X: Written<Matrix>, means: Float64Array | null, scales: Float64Array | null]} standardise
 * @property {[X: Written<Matrix>, means: Float64Array | null, scales: Float64Array | null]} unstandardise
 * @property {[X: Matrix, means: Written<Float64Array>, components: Written<Matrix>, variances: Written<Float64Array>, ratios: Written<Float64Array>]} pca_fit
 * @property {[X: Matrix, means: Float64Array | null, components: Matrix, scores: Written<Matrix>]} project
 * @property {[scores: Matrix, means: Float64Array, components: Matrix, X: Written<Matrix>]} unproject
 * @property {[random: Written<Uint32Array>, seed: number]} random_seed
 * @property {[random: Written<Uint32Array>, low: number, high: number, n: number, values: Written<Float64Array>]} random_uniform
 * @property {[random: Written<Uint32Array>, mean: number, scale: number, n: number, values: Written<Float64Array>]} random_normal
 * @property {[random: Written<Uint32Array>, low: number, high: number, n: number, values: Written<Float64Array>]} random_integers
 * @property {[random: Written<Uint32Array>, n: number, order: Written<Int32Array>]} random_permutation
 * @property {[X: Matrix, targets: Matrix, row_weights: Float64Array | null, fit_intercept: boolean, tol: number, weights: Written<Matrix>, intercepts: Written<Float64Array>, report: Written<Struct<"ks_linear_report">>, singular_values: Written<Float64Array>]} least_squares_fit
 * @property {[X: Matrix, targets: Matrix, row_weights: Float64Array | null, fit_intercept: boolean, count: number, alphas: Float64Array, weights: Written<Matrix>, intercepts: Written<Float64Array>, reports: Written<Struct<"ks_linear_report">>]} ridge_fit
 * @property {[X: Matrix, targets: Matrix, row_weights: Float64Array | null, fit_intercept: boolean, count: number, alphas: Float64Array, predictions: Written<Matrix>]} ridge_leave_one_out
 * @property {[X: Matrix, targets: Matrix, row_weights: Float64Array | null, fit_intercept: boolean, is_first: boolean, origin: Written<Float64Array>, sums: Written<Matrix>]} add_moments
 * @property {[origin: Float64Array, sums: Matrix, fit_intercept: boolean, count: number, alphas: Float64Array, weights: Written<Matrix>, intercepts: Written<Float64Array>, reports: Written<Struct<"ks_linear_report">>, solved: Written<Int32Array>]} ridge_from_moments
 * @property {[n: number, scores: Float64Array, summary: Written<Float64Array>]} summarise_scores
 * @property {[n: number, differences: Float64Array, ratio: number, test: Written<Float64Array>]} corrected_t_test
 * @property {[random: Written<Uint32Array>, low: number, high: number, value: Written<Float64Array>]} random_loguniform
 * @property {[n: number, means: Float64Array, deviations: Float64Array, best: number, gains: Written<Float64Array>]} expected_improvement
 * @property {[random: Written<Uint32Array>, n: number, classes: number, codes: Int32Array, n_train: number, train: Written<Int32Array>, n_test: number, test: Written<Int32Array>]} stratified_split
 * @property {[random: Written<Uint32Array> | null, n: number, classes: number, codes: Int32Array | null, folds: number, fold_of: Written<Int32Array>]} assign_folds
 * @property {[random: Written<Uint32Array> | null, n: number, groups: number, group_codes: Int32Array, classes: number, codes: Int32Array | null, folds: number, fold_of: Written<Int32Array>]} assign_group_folds
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, classes: number, starts: Int32Array, order: Int32Array, weights: Float64Array | null, by_nu: boolean, first_pair: number, end_pair: number, settings: Matrix, code: Struct<"ks_smo_code">, coefs: Written<Matrix>, reports: Written<Struct<"ks_smo_report">>]} svc_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, y: Float64Array, weights: Float64Array | null, by_nu: boolean, settings: Matrix, code: Struct<"ks_smo_code">, coefs: Written<Matrix>, reports: Written<Struct<"ks_smo_report">>]} svr_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, weights: Float64Array | null, settings: Matrix, code: Struct<"ks_smo_code">, coefs: Written<Matrix>, reports: Written<Struct<"ks_smo_report">>]} one_class_fit
 * @property {[X: Matrix, kernel: Struct<"ks_kernel_code">, centers: Matrix, coefs: Matrix, intercepts: Float64Array, classes: number, starts: Int32Array, values: Written<Matrix>]} svm_values
 * @property {[values: Matrix, confidence: boolean, scores: Written<Matrix>]} svm_votes
 */

export const STRUCT_FIELDS = /** @type {const} */ ({
  ks_lowest_eigenvalue: ["value","tolerance"],
  ks_kernel_code: ["kind","definiteness","gamma","degree","coef0"],
  ks_process_report: ["log_likelihood","condition","noise"],
  ks_ridge_report: ["used_fallback","rank","condition"],
  ks_linear_svc_report: ["objective","iterations","converged"],
  ks_logistic_report: ["objective","iterations","end","condition","indefinite"],
  ks_process_scales: ["nu","length_scale","signal","noise"],
  ks_linear_report: ["rank","is_inexact"],
  ks_coordinate_report: ["sweeps","converged","gap","objective"],
  ks_descent_setting: ["rate","l1","l2","divisor","proximal"],
  ks_descent_report: ["objective","epochs","last_move","growth","overshoot"],
  ks_smo_code: ["tol","most_steps","cache_bytes","shrinking","warm"],
  ks_smo_report: ["intercept","objective","steps","gap","rounding","epsilon","converged"],
});

export const ENUM_MEMBERS = /** @type {const} */ ({
  ks_operation: ["KS_OP_NUMBER","KS_OP_LIST","KS_OP_X","KS_OP_Z","KS_OP_X_AT","KS_OP_Z_AT","KS_OP_SAME_ROW","KS_OP_DOT","KS_OP_SQUARES","KS_OP_WEIGHTED","KS_OP_MANHATTAN","KS_OP_OVERLAP","KS_OP_LOOP","KS_OP_SUM","KS_OP_PRODUCT","KS_OP_NEGATE","KS_OP_ABS","KS_OP_SQUARE","KS_OP_SQRT","KS_OP_EXP","KS_OP_LOG","KS_OP_SIN","KS_OP_COS","KS_OP_TANH","KS_OP_ADD","KS_OP_SUBTRACT","KS_OP_MULTIPLY","KS_OP_DIVIDE","KS_OP_MIN","KS_OP_MAX","KS_OP_POWER","KS_OP_MATERN"],
  ks_kernel_kind: ["KS_LINEAR","KS_POLYNOMIAL","KS_RBF","KS_LAPLACIAN","KS_SIGMOID","KS_COSINE","KS_CHI2","KS_PRECOMPUTED","KS_MATERN","KS_FORMULA"],
  ks_definiteness: ["KS_MAYBE_DEFINITE","KS_DEFINITE","KS_INDEFINITE"],
  ks_statistic: ["KS_MEAN","KS_MEDIAN","KS_MOST_FREQUENT"],
  ks_likelihood_outcome: ["KS_INNER_MAXIMUM","KS_SHORTEST_SCALE","KS_LONGEST_SCALE","KS_NO_VARIATION","KS_STILL_RISING"],
  ks_newton_end: ["KS_NEWTON_CONVERGED","KS_NEWTON_OUT_OF_STEPS","KS_NEWTON_STUCK"],
});
