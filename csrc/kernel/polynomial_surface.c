// For one centre, gamma x.c + coef0 is a(s) + b (t - t0), with a linear in s. So by the binomial theorem
//
//   f(s, t) = sum over k of C(p, k) (t - t0)^k g_k(s),  where g_k(s) = sum over centres of weight b^k
//   a(s)^(p-k).
//
// t0 is where the plane comes nearest to the origin of the features. No term is then much larger than the
// products in x.c itself, so little cancels that would not cancel point by point.
#include "kernel/polynomial_surface.h"

#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <math.h>

enum { LARGEST_DEGREE = 16 };

typedef struct {
  ks_kernel kernel;
  const ks_grid *grid;
  double t0, t_unit; // t - t0 is counted in this unit, so that its powers cannot overflow
  double *positions, *a, *power;
  ks_matrix g; // degree + 1 rows for each output
} expansion_in_t;

static ks_kernel as_polynomial(ks_kernel kernel) {
  return ks_traits(kernel)->is_linear ? (ks_kernel){.kind = KS_POLYNOMIAL, .gamma = 1, .degree = 1} : kernel;
}

bool ks_is_low_polynomial(ks_kernel kernel) {
  return ks_traits(kernel)->factors == KS_BINOMIAL_FACTORS && as_polynomial(kernel).degree <= LARGEST_DEGREE;
}

static double nearest_t(const ks_grid *grid) {
  const size_t d = grid->plane.cols;
  const double *origin = ks_row(grid->plane, 0), *v = ks_row(grid->plane, 2);
  // An axis of length 0 gives NaN, which fmax passes over.
  return fmin(fmax(-ks_dot(d, origin, v) / ks_dot(d, v, v), grid->ranges[2]), grid->ranges[3]);
}

static void add_center(const expansion_in_t *work, const ks_expansion *f, size_t j) {
  const size_t width = work->grid->width, degree = work->kernel.degree;
  double dots[3]; // with the origin and the axes
  ks_dot_rows(work->grid->plane, ks_row(f->centers, j), dots);
  ks_scale(3, work->kernel.gamma, dots);
  ks_fill(ks_view(work->a, 1, width), dots[0] + work->t0 * dots[2] + work->kernel.coef0);
  ks_add_scaled(width, dots[1], work->positions, work->a);

  double b_powers[LARGEST_DEGREE + 1] = {1};
  for (size_t k = 1; k <= degree; k++) b_powers[k] = b_powers[k - 1] * (dots[2] * work->t_unit);
  ks_fill(ks_view(work->power, 1, width), 1);
  for (size_t k = degree + 1; k-- > 0;) {
    for (size_t o = 0; o < f->weights.rows; o++)
      ks_add_scaled(width, ks_row(f->weights, o)[j] * b_powers[k], work->power,
                    ks_row(work->g, o * (degree + 1) + k));
    if (k > 0) ks_multiply(width, work->a, work->power);
  }
}

// Row j holds C(p, k) (t_j - t0)^k for each k.
static void fill_terms(const expansion_in_t *work, ks_matrix terms) {
  for (size_t j = 0; j < terms.rows; j++) {
    const double t = (ks_grid_position(work->grid->ranges + 2, terms.rows, j) - work->t0) / work->t_unit;
    double *row = ks_row(terms, j);
    row[0] = 1;
    for (size_t k = 1; k < terms.cols; k++) row[k] = row[k - 1] * t * (double)(terms.cols - k) / (double)k;
  }
}

ks_status ks_polynomial_surface(ks_arena *arena, const ks_expansion *f, const ks_grid *grid,
                                ks_matrix values) {
  const ks_kernel kernel = as_polynomial(f->kernel);
  const size_t width = grid->width, count = kernel.degree + 1;
  const size_t mark = arena->used;
  const expansion_in_t work = {.kernel = kernel,
                               .grid = grid,
                               .t0 = nearest_t(grid),
                               .t_unit = grid->ranges[3] - grid->ranges[2],
                               .positions = ks_take_doubles(arena, width),
                               .a = ks_take_doubles(arena, width),
                               .power = ks_take_doubles(arena, width),
                               .g = ks_take_matrix(arena, values.rows * count, width)};
  const ks_matrix terms = ks_take_matrix(arena, grid->height, count);
  KS_TRY(arena->status);
  for (size_t i = 0; i < width; i++) work.positions[i] = ks_grid_position(grid->ranges, width, i);
  ks_fill(work.g, 0);
  for (size_t j = 0; j < f->centers.rows; j++) add_center(&work, f, j);
  fill_terms(&work, terms);
  for (size_t o = 0; o < values.rows; o++) {
    ks_shift(width, f->intercepts[o], ks_row(work.g, o * count));
    KS_TRY(ks_gemm(arena, 1, terms, KS_AS_IS, ks_block(work.g, o * count, 0, count, width), KS_AS_IS, 0,
                   ks_view(ks_row(values, o), grid->height, width)));
  }
  ks_release(arena, mark);
  return KS_OK;
}
