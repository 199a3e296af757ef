// With W the curvatures of the log loss, all goes through B = I + W^1/2 K W^1/2, whose eigenvalues are at
// least 1 however singular K is. The mode is f = K a, and S stands for W^1/2 B^-1 W^1/2, which is (K +
// W^-1)^-1.
#include "model/laplace.h"

#include "base/size.h"
#include "linalg/cholesky.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

enum { MOST_STEPS = 100, MOST_HALVINGS = 30 };
// Newton's method converges quadratically, so a step that promises less than this is the last one needed.
static const double LAST_GAIN = 1e-9;
// A negative eigenvalue within this share of the largest possible one is rounding error.
static const double ROUNDING_SHARE = 1e-12;

// Each vector is padded with zeros to whole tiles.
typedef struct {
  ks_lower K, L; // L L' = B
  const double *y;
  double *a, *f, *roots, *residuals; // the last is y minus the probabilities
  double *a_step, *f_step, *scratch;
} posterior;

static posterior take_posterior(ks_arena *arena, size_t n, const double *y) {
  posterior p = {.K = ks_take_lower(arena, n), .L = ks_take_lower(arena, n), .y = y};
  double **vectors[] = {&p.a, &p.f, &p.roots, &p.residuals, &p.a_step, &p.f_step, &p.scratch};
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
    *vectors[k] = ks_take_zeros(arena, ks_padded(n));
  return p;
}

static ks_status fill_covariance(ks_arena *arena, ks_process process, ks_matrix X, ks_lower K) {
  KS_REQUIRE(X.rows > 0 && process.signal > 0 && process.noise >= 0);
  KS_TRY(ks_gram_lower(arena, process.kernel, X, K));
  ks_scale(ks_lower_size(K), process.signal, K.data);
  ks_pad_lower(K);
  ks_add_to_diagonal(K, process.noise);
  return isfinite(ks_largest_entry(K) * (double)K.n) ? KS_OK : KS_NOT_FINITE;
}

// What K lacks on its diagonal to be positive semidefinite, to within a factor of ten. It spoils L.
static double missing_noise(const posterior *p, ks_kernel kernel) {
  if (kernel.definiteness == KS_DEFINITE) return 0;
  const double least = fmax(ROUNDING_SHARE * (double)p->K.n * ks_largest_entry(p->K), DBL_MIN);
  double noise = least;
  while (isfinite(noise)) {
    memcpy(p->L.data, p->K.data, ks_lower_size(p->K) * sizeof *p->L.data);
    ks_add_to_diagonal(p->L, noise);
    if (ks_cholesky(p->L)) break;
    noise *= 10;
  }
  return noise > least ? noise : 0;
}

// K and L may be the same.
static ks_status factor(ks_lower K, const double *roots, ks_lower L) {
  for (size_t top = 0; top < K.n; top += KS_TILE) {
    const double *from = ks_lower_panel(K, top / KS_TILE);
    double *to = ks_lower_panel(L, top / KS_TILE);
    const f64x2 upper = f64x2_load(roots + top), lower = f64x2_load(roots + top + 2);
    for (size_t j = 0; j < top + KS_TILE; j++, from += KS_TILE, to += KS_TILE) {
      f64x2_store(to, f64x2_load(from) * upper * roots[j]);
      f64x2_store(to + 2, f64x2_load(from + 2) * lower * roots[j]);
    }
  }
  ks_pad_lower(L);
  ks_add_to_diagonal(L, 1);
  return ks_cholesky(L) ? KS_OK : KS_NOT_FINITE;
}

// Brings the residuals, the roots and L up to date with f.
static ks_status linearise(const posterior *p) {
  for (size_t i = 0; i < p->K.n; i++) {
    const double odds = exp(-fabs(p->f[i])), greater = 1 / (1 + odds), lesser = odds * greater;
    const double sign = p->y[i] > 0 ? 1 : -1;
    p->residuals[i] = sign * (sign * p->f[i] > 0 ? lesser : greater);
    p->roots[i] = sqrt(lesser * greater);
  }
  return factor(p->K, p->roots, p->L);
}

// x -= S K x
static void subtract_explained(const posterior *p, double *x) {
  const size_t n = p->K.n;
  ks_symmetric_product(p->K, 0, x, p->scratch);
  ks_multiply(n, p->roots, p->scratch);
  ks_cholesky_solve(p->L, p->scratch);
  ks_multiply(n, p->roots, p->scratch);
  ks_add_scaled(n, -1, p->scratch, x);
}

// The log loss plus a'Ka / 2, after a share of the step.
static double loss_after(const posterior *p, double share) {
  double loss = 0;
  for (size_t i = 0; i < p->K.n; i++) {
    const double f = p->f[i] + share * p->f_step[i], margin = p->y[i] > 0 ? f : -f;
    loss += (p->a[i] + share * p->a_step[i]) * f / 2 + fmax(-margin, 0) + log1p(exp(-fabs(margin)));
  }
  return loss;
}

// False once no further step is worth taking.
static bool take_newton_step(const posterior *p) {
  const size_t n = p->K.n;
  for (size_t i = 0; i < n; i++) p->a_step[i] = p->residuals[i] - p->a[i];
  subtract_explained(p, p->a_step);
  ks_symmetric_product(p->K, 0, p->a_step, p->f_step);
  const double promised = ks_dot(n, p->residuals, p->f_step) - ks_dot(n, p->a, p->f_step);
  const bool is_last = fabs(promised) < LAST_GAIN;
  const double before = loss_after(p, 0);
  double share = 1;
  for (int halvings = 0; !is_last && !(loss_after(p, share) < before); halvings++) {
    if (halvings == MOST_HALVINGS) return false;
    share /= 2;
  }
  ks_add_scaled(n, share, p->a_step, p->a);
  ks_add_scaled(n, share, p->f_step, p->f);
  return !is_last;
}

static ks_status find_mode(const posterior *p, double *log_likelihood) {
  KS_TRY(linearise(p));
  bool goes_on = true;
  for (int steps = 0; goes_on && steps < MOST_STEPS; steps++) {
    goes_on = take_newton_step(p);
    KS_TRY(linearise(p));
  }
  *log_likelihood = -loss_after(p, 0);
  for (size_t i = 0; i < p->L.n; i++) *log_likelihood -= log(*ks_lower_at(p->L, i, i));
  return isfinite(*log_likelihood) ? KS_OK : KS_NOT_FINITE;
}

ks_status ks_fit_laplace(ks_arena *arena, ks_process process, ks_matrix X, double *y, double *roots,
                         ks_process_report *report) {
  const size_t mark = arena->used;
  const posterior p = take_posterior(arena, X.rows, y);
  KS_TRY(arena->status);
  KS_TRY(fill_covariance(arena, process, X, p.K));
  const double added = missing_noise(&p, process.kernel);
  ks_add_to_diagonal(p.K, added);
  *report = (ks_process_report){.noise = process.noise + added};
  KS_TRY(find_mode(&p, &report->log_likelihood));
  for (size_t i = 0; i < X.rows; i++) y[i] = process.signal * p.a[i];
  memcpy(roots, p.roots, X.rows * sizeof *roots);
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_laplace_variances(ks_arena *arena, ks_process process, ks_matrix X, const double *roots,
                               ks_matrix Z, double *variances) {
  const size_t mark = arena->used, n = X.rows;
  const ks_lower L = ks_take_lower(arena, n);
  double *scales = ks_take_zeros(arena, ks_padded(n));
  KS_TRY(arena->status);
  KS_TRY(fill_covariance(arena, process, X, L));
  KS_TRY(factor(L, memcpy(scales, roots, n * sizeof *roots), L));
  ks_scale(n, sqrt(process.signal), scales);
  KS_TRY(ks_remove_explained(arena, process.kernel, X, L, scales, Z, variances));
  ks_scale(Z.rows, process.signal, variances);
  ks_release(arena, mark);
  return KS_OK;
}

// The likelihood depends on K directly, as in regression with S for the inverse, and through the mode, which
// moves the log determinant of B. That adds u' dK a, where u is (I - S K) times its slopes in f.
static ks_status fill_slopes(ks_arena *arena, const ks_formula_process *process, const posterior *p,
                             double *slopes) {
  const size_t n = p->K.n, padded = ks_padded(n);
  double *inverse = ks_take_inverse_factor(arena, p->L), *u = ks_take_zeros(arena, padded);
  KS_TRY(arena->status);
  for (size_t i = 0; i < n; i++) {
    double *column = inverse + (i - i % KS_TILE) * padded + i % KS_TILE, diagonal = 0; // of B^-1
    for (size_t k = KS_TILE * i; k < KS_TILE * n; k += KS_TILE) {
      diagonal += column[k] * column[k];
      column[k] *= p->roots[i];
    }
    const double probability = p->y[i] - p->residuals[i];
    u[i] = (1 - diagonal) * (probability - 0.5);
  }
  subtract_explained(p, u);
  return ks_formula_slopes(arena, process, inverse, p->a, u, slopes);
}

ks_status ks_laplace_loss(ks_arena *arena, const ks_formula_process *process, double *loss, double *slopes) {
  const size_t mark = arena->used;
  const posterior p = take_posterior(arena, process->X.rows, process->y);
  KS_TRY(arena->status);
  double likelihood = 0;
  ks_status status =
      fill_covariance(arena, (ks_process){process->kernel, 1, process->noise}, process->X, p.K);
  if (status == KS_OK)
    status = missing_noise(&p, process->kernel) > 0 ? KS_UNDEFINED : find_mode(&p, &likelihood);
  if (status != KS_UNDEFINED && status != KS_NOT_FINITE) KS_TRY(status);
  if (status == KS_OK && slopes) KS_TRY(fill_slopes(arena, process, &p, slopes));
  *loss = status == KS_OK && (!slopes || ks_all_finite(process->count, slopes)) ? -likelihood : INFINITY;
  ks_release(arena, mark);
  return KS_OK;
}
