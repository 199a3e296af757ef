// With g and W the derivatives of the loss term and r = g + a, the Newton step is da = v - r, where
//
//   (W^-1 + K) v + db = K r,   sum(v) = sum(g).
//
// W may be all but singular, so each v is carried along with the t for which v = W t, and W is never
// inverted. If `residual` is what the first equation lacks, the scores move by -(t + residual).
//
// The preconditioner solves the same equations with K replaced by L'L + diag(leftover), a pivoted Cholesky
// factor stopped early. The diagonal merges into W, and what remains is a small primal problem on the rows of
// L. A smooth kernel is caught by L and a narrow one by the diagonal, so few products with K are needed.
#include "solver/newton_dual.h"

#include "base/size.h"

#include <math.h>
#include <string.h>

// A row becomes a pivot only if its curvature times its leftover exceeds this.
static const double WORTH_A_PIVOT = 0.05;
// A leftover this far below zero, relative to the diagonal, is not rounding: K is indefinite.
static const double NEGATIVE_LEFTOVER = -1e-6;
// One this close to zero is nothing but rounding.
static const double LEAST_LEFTOVER = 1e-13;
enum { MOST_PRODUCTS = 1000 };

// product = x K
static void multiply_rows(const ks_newton_dual *dual, ks_matrix x, ks_matrix product) {
  double *from = dual->padded, *to = from + ks_padded(x.cols);
  for (size_t o = 0; o < x.rows; o++) {
    memcpy(from, ks_row(x, o), x.cols * sizeof *from);
    ks_symmetric_product(dual->K, 0, from, to);
    memcpy(ks_row(product, o), to, x.cols * sizeof *to);
  }
}

ks_newton_dual ks_take_newton_dual(ks_arena *arena, ks_lower K, size_t intercepts, size_t outputs) {
  // Factoring the sketch's Hessian then costs about as much as ten products with K.
  const size_t rank = (size_t)(4 * sqrt((double)K.n / (double)ks_max_size(1, outputs - 1)));
  const size_t most_rows = intercepts + ks_max_size(1, ks_min_size(K.n, rank));
  return (ks_newton_dual){K,
                          {ks_take_matrix(arena, most_rows, K.n), intercepts},
                          most_rows,
                          ks_take_doubles(arena, K.n),
                          ks_take_zeros(arena, 2 * ks_padded(K.n))};
}

static size_t choose_pivot(size_t n, const double *importance, const double *leftover) {
  size_t pivot = 0;
  double largest = 0;
  for (size_t i = 0; i < n; i++) {
    if (importance[i] * leftover[i] <= largest) continue;
    largest = importance[i] * leftover[i];
    pivot = i;
  }
  return pivot;
}

// Pivoted Cholesky, choosing the rows where the curvature makes an error in K matter most.
static ks_status sketch_kernel(ks_arena *arena, ks_newton_dual *dual, ks_matrix curvature) {
  const ks_lower K = dual->K;
  const size_t n = K.n, intercepts = dual->sketch.intercepts;
  double *importance = ks_take_zeros(arena, n), *entries = ks_take_doubles(arena, n);
  double *leftover = dual->leftover;
  KS_TRY(arena->status);
  for (size_t k = 0; k < curvature.rows; k++) {
    ks_curvature_entries(curvature, k, k, entries);
    ks_add_scaled(n, 1, entries, importance);
  }
  for (size_t i = 0; i < n; i++) leftover[i] = *ks_lower_at(K, i, i);
  const double largest = ks_max_abs(n, leftover);
  ks_fill(ks_view(dual->sketch.Z.data, intercepts, n), 1);

  ks_matrix L = ks_block(dual->sketch.Z, intercepts, 0, 0, n);
  for (; intercepts + L.rows < dual->most_rows; L.rows++) {
    const size_t pivot = choose_pivot(n, importance, leftover);
    if (importance[pivot] * leftover[pivot] <= WORTH_A_PIVOT) break;
    if (leftover[pivot] <= LEAST_LEFTOVER * *ks_lower_at(K, pivot, pivot)) break;
    double *row = ks_row(L, L.rows);
    for (size_t i = 0; i < pivot; i++) row[i] = *ks_lower_at(K, pivot, i);
    for (size_t i = pivot; i < n; i++) row[i] = *ks_lower_at(K, i, pivot);
    for (size_t j = 0; j < L.rows; j++) entries[j] = ks_row(L, j)[pivot];
    ks_add_scores(-1, ks_view(entries, 1, L.rows), L, ks_view(row, 1, n));
    ks_scale(n, 1 / sqrt(leftover[pivot]), row);
    for (size_t i = 0; i < n; i++) leftover[i] -= row[i] * row[i];
  }
  dual->sketch.Z.rows = intercepts + L.rows;
  for (size_t i = 0; i < n; i++) {
    if (!(leftover[i] >= NEGATIVE_LEFTOVER * largest)) return KS_NO_CONVERGENCE;
    if (leftover[i] < 0) leftover[i] = 0;
  }
  return KS_OK;
}

// v = W t.
typedef struct {
  ks_matrix v, t;
} carried;

typedef struct {
  const ks_newton_dual *dual;
  ks_matrix merged; // the curvature (W^-1 + leftover)^-1
  ks_lower factor;
  ks_matrix reduced; // coefficients of the sketch's rows
} preconditioner;

// Solves the sketched equations for the right side `residual`, to which what `reduced` holds on entry adds
// coefficients of the rows of L, and for the sum that it holds in its intercept.
static void precondition(const preconditioner *M, ks_matrix residual, carried solution) {
  const ks_matrix Z = M->dual->sketch.Z;
  ks_apply_curvature(M->merged, residual, solution.v);
  ks_add_correlations(-1, solution.v, Z, M->reduced);
  ks_solve_hessian(M->factor, M->reduced);
  ks_copy(residual, solution.t);
  ks_add_scores(1, M->reduced, Z, solution.t);
  ks_apply_curvature(M->merged, solution.t, solution.v);
  for (size_t o = 0; o < residual.rows; o++)
    for (size_t i = 0; i < residual.cols; i++)
      ks_row(solution.t, o)[i] -= M->dual->leftover[i] * ks_row(solution.v, o)[i];
}

static ks_status take_preconditioner(ks_arena *arena, const ks_newton_dual *dual, ks_matrix W,
                                     preconditioner *M) {
  *M = (preconditioner){.dual = dual,
                        .merged = ks_take_matrix(arena, W.rows, W.cols),
                        .reduced = ks_take_matrix(arena, W.rows, dual->sketch.Z.rows)};
  KS_TRY(arena->status);
  for (size_t o = 0; o < W.rows; o++)
    for (size_t i = 0; i < W.cols; i++)
      ks_row(M->merged, o)[i] = ks_row(W, o)[i] / (1 + dual->leftover[i] * ks_row(W, o)[i]);
  return ks_factor_hessian(arena, dual->sketch, M->merged, &M->factor);
}

// The state of conjugate gradients. All matrices have the shape of the scores.
typedef struct {
  ks_matrix move; // da
  ks_matrix t, residual, product;
  carried direction, correction;
  double *intercept_moves;
} iterate;

static iterate take_iterate(ks_arena *arena, size_t outputs, size_t n) {
  iterate x = {.intercept_moves = ks_take_zeros(arena, outputs)};
  ks_matrix *parts[] = {&x.move,        &x.t,           &x.residual,     &x.product,
                        &x.direction.v, &x.direction.t, &x.correction.v, &x.correction.t};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    *parts[i] = ks_view(ks_take_zeros(arena, ks_product(outputs, n)), outputs, n);
  return x;
}

// Starts from the Newton step of the sketched kernel.
static void start(const preconditioner *M, ks_matrix a, ks_matrix gradient, const iterate *x) {
  const ks_design sketch = M->dual->sketch;
  const ks_matrix r = x->product;
  ks_copy(a, r);
  ks_accumulate(1, gradient, r);
  ks_fill(M->reduced, 0);
  ks_add_correlations(1, r, sketch.Z, M->reduced);
  for (size_t o = 0; o < r.rows; o++) {
    if (sketch.intercepts) ks_row(M->reduced, o)[0] = ks_sum(r.cols, ks_row(gradient, o));
    for (size_t i = 0; i < r.cols; i++) ks_row(x->residual, o)[i] = M->dual->leftover[i] * ks_row(r, o)[i];
  }
  precondition(M, x->residual, (carried){x->move, x->t});
  ks_accumulate(-1, r, x->move);
  multiply_rows(M->dual, x->move, x->residual);
  ks_accumulate(1, x->t, x->residual);
  ks_scale(r.rows * r.cols, -1, x->residual.data);
}

// Writes out the step that the iterate stands for, and tells whether it is accurate enough. In the norm of
// the Hessian, the square of its error is at most residual' W residual.
static bool finish(const ks_newton_system *system, const iterate *x, size_t intercepts, ks_newton_point *step,
                   double *penalty_slope) {
  const size_t n = x->move.cols;
  ks_fill(step->scores, 0);
  ks_accumulate(-1, x->t, step->scores);
  ks_accumulate(-1, x->residual, step->scores);
  ks_copy(x->move, ks_block(step->coef, 0, intercepts, x->move.rows, n));
  ks_copy(step->scores, x->product);
  *penalty_slope = 0;
  for (size_t o = 0; o < x->move.rows; o++) {
    if (intercepts) ks_row(step->coef, o)[0] = x->intercept_moves[o];
    ks_shift(n, -x->intercept_moves[o], ks_row(x->product, o));
    *penalty_slope += ks_dot(n, ks_row(system->point->coef, o) + intercepts, ks_row(x->product, o));
  }
  step->penalty = ks_inner(x->move, x->product) / 2;
  ks_apply_curvature(system->curvature, step->scores, x->product);
  const double size = 2 * step->penalty + ks_inner(step->scores, x->product);
  ks_apply_curvature(system->curvature, x->residual, x->product);
  return ks_inner(x->residual, x->product) <= system->accuracy * system->accuracy * fabs(size);
}

// Preconditions the residual, whose constant part belongs to the intercept. Returns their product.
static double correct(const preconditioner *M, const iterate *x) {
  ks_fill(M->reduced, 0);
  precondition(M, x->residual, x->correction);
  for (size_t o = 0; M->dual->sketch.intercepts && o < x->residual.rows; o++) {
    x->intercept_moves[o] -= ks_row(M->reduced, o)[0];
    ks_shift(x->residual.cols, ks_row(M->reduced, o)[0], ks_row(x->residual, o));
  }
  return ks_inner(x->residual, x->correction.v);
}

// direction = correction + kept * direction
static void turn(double kept, ks_matrix correction, ks_matrix direction) {
  ks_scale(direction.rows * direction.cols, kept, direction.data);
  ks_accumulate(1, correction, direction);
}

ks_status ks_dual_step(ks_arena *arena, void *context, const ks_newton_system *system, ks_newton_point *step,
                       double *penalty_slope) {
  ks_newton_dual *dual = context;
  const size_t mark = arena->used, outputs = step->scores.rows, n = dual->K.n;
  const size_t intercepts = dual->sketch.intercepts;
  preconditioner M;
  KS_TRY(sketch_kernel(arena, dual, system->curvature));
  KS_TRY(take_preconditioner(arena, dual, system->curvature, &M));
  const iterate x = take_iterate(arena, outputs, n);
  KS_TRY(arena->status);

  start(&M, ks_block(system->point->coef, 0, intercepts, outputs, n), system->gradient, &x);
  double last_energy = INFINITY;
  for (int products = 0; products < MOST_PRODUCTS; products++) {
    const double energy = correct(&M, &x);
    if (finish(system, &x, intercepts, step, penalty_slope)) {
      ks_release(arena, mark);
      return KS_OK;
    }
    turn(energy / last_energy, x.correction.v, x.direction.v);
    turn(energy / last_energy, x.correction.t, x.direction.t);
    last_energy = energy;
    multiply_rows(dual, x.direction.v, x.product);
    ks_accumulate(1, x.direction.t, x.product);
    const double length = energy / ks_inner(x.direction.v, x.product);
    if (!(length > 0 && isfinite(length))) break;
    ks_accumulate(length, x.direction.v, x.move);
    ks_accumulate(length, x.direction.t, x.t);
    ks_accumulate(-length, x.product, x.residual);
  }
  return KS_NO_CONVERGENCE;
}
