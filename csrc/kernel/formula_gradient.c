#include "kernel/formula_gradient.h"

#include "base/size.h"
#include "kernel/matern.h"
#include "linalg/vector.h"
#include "math/cos.h"
#include "math/unrestricted.h"

static double *adjoint_of(const ks_formula_gradient *gradient, size_t step) {
  return gradient->adjoints + step * KS_BATCH;
}

// The derivative of a step's value w in its first argument u or its second v, where arithmetic gives it.
static inline f64x2 simple_slope(ks_operation operation, bool in_second, f64x2 u, f64x2 v, f64x2 w) {
  const f64x2 one = f64x2_splat(1);
  switch (operation) {
  case KS_OP_NEGATE:
    return -one;
  case KS_OP_ABS:
    return u / w;
  case KS_OP_SQUARE:
    return 2 * u;
  case KS_OP_SQRT:
    return 0.5 / w;
  case KS_OP_EXP:
    return w;
  case KS_OP_LOG:
    return 1 / u;
  case KS_OP_TANH:
    return 1 - w * w;
  case KS_OP_SUBTRACT:
    return in_second ? -one : one;
  case KS_OP_MULTIPLY:
    return in_second ? u : v;
  case KS_OP_DIVIDE:
    return in_second ? -w / v : 1 / v;
  case KS_OP_MIN:
  case KS_OP_MAX:
    return f64x2_keep(in_second ? w != u : w == u, one);
  case KS_OP_POWER:
    return v * w / u;
  case KS_OP_PRODUCT:
    return w / u;
  default:
    return one;
  }
}

static void fill_slopes(const ks_formula *formula, size_t at, bool in_second, size_t n, double *slopes) {
  const ks_step step = formula->steps[at];
  const double *u = ks_register(formula, step.a), *v = ks_register(formula, step.b),
               *w = ks_register(formula, at);
  if (step.operation == KS_OP_SIN) {
    ks_cos(n, memcpy(slopes, u, n * sizeof *u));
  } else if (step.operation == KS_OP_COS) {
    ks_sin(n, memcpy(slopes, u, n * sizeof *u));
    ks_scale(n, -1, slopes);
  } else if (step.operation == KS_OP_MATERN) {
    ks_matern_of(v[0], true, n, u, slopes);
  } else if (step.operation == KS_OP_POWER && in_second) {
    ks_log_of(n, u, slopes);
    ks_multiply(n, w, slopes);
  } else {
    for (size_t i = 0; i < n; i += 2)
      f64x2_store(slopes + i, simple_slope(step.operation, in_second, f64x2_load(u + i), f64x2_load(v + i),
                                           f64x2_load(w + i)));
  }
}

// A term that is not finite is left out. It comes from a corner, as of a distance at zero, where the value
// does not move; or from the padding, whose weight is zero.
static void pass_to_argument(const ks_formula_gradient *gradient, size_t at, bool in_second, size_t n) {
  const ks_step step = gradient->formula->steps[at];
  const size_t argument = in_second ? step.b : step.a;
  if (!gradient->depends[argument]) return;
  double slopes[KS_BATCH], *to = adjoint_of(gradient, argument);
  const double *from = adjoint_of(gradient, at);
  fill_slopes(gradient->formula, at, in_second, n, slopes);
  for (size_t i = 0; i < n; i += 2) {
    const f64x2 term = f64x2_load(from + i) * f64x2_load(slopes + i);
    f64x2_store(to + i, f64x2_load(to + i) + f64x2_keep(f64x2_abs(term) < (double)INFINITY, term));
  }
}

// Hands a step's adjoint on, and clears it for the next feature or batch.
static void pass_back(const ks_formula_gradient *gradient, size_t at, size_t n, size_t feature) {
  if (!gradient->depends[at]) return;
  const ks_step step = gradient->formula->steps[at];
  if (step.operation < KS_OP_LOOP)
    gradient->sums[step.a + (step.operation == KS_OP_LIST ? feature : 0)] +=
        ks_sum(n, adjoint_of(gradient, at));
  else
    pass_to_argument(gradient, at, false, n);
  if (step.operation >= KS_OP_ADD && step.operation != KS_OP_MATERN) pass_to_argument(gradient, at, true, n);
  memset(adjoint_of(gradient, at), 0, n * sizeof(double));
}

// The registers hold only the last feature's values, so each feature's are made again.
static void pass_back_loop(const ks_formula_gradient *gradient, const ks_tile_run *batch, size_t opening,
                           size_t closing) {
  const size_t n = KS_TILE_AREA * batch->count;
  for (size_t feature = 0; gradient->depends[closing] && feature < batch->depth; feature++) {
    ks_run_steps(gradient->formula, batch, opening + 1, closing, feature);
    pass_to_argument(gradient, closing, false, n);
    for (size_t at = closing - 1; at > opening; at--) pass_back(gradient, at, n, feature);
  }
  memset(adjoint_of(gradient, closing), 0, n * sizeof(double));
}

static void add_batch(const ks_formula_gradient *gradient, const ks_tile_run *batch) {
  const ks_formula *formula = gradient->formula;
  const size_t n = KS_TILE_AREA * batch->count;
  ks_run_steps(formula, batch, formula->constants, formula->count, 0);
  ks_add_scaled(n, 1, batch->out, adjoint_of(gradient, formula->count - 1));
  size_t at = formula->count;
  while (at-- > formula->constants) {
    const ks_operation operation = formula->steps[at].operation;
    if (operation != KS_OP_SUM && operation != KS_OP_PRODUCT) {
      pass_back(gradient, at, n, 0);
      continue;
    }
    const size_t closing = at;
    while (formula->steps[at].operation != KS_OP_LOOP) at--;
    pass_back_loop(gradient, batch, at, closing);
  }
}

void ks_add_to_gradient(const ks_formula_gradient *gradient, const ks_tile_run *run) {
  for (size_t first = 0; first < run->count; first += KS_BATCH_TILES) {
    const ks_tile_run batch = ks_batch_of(run, first);
    add_batch(gradient, &batch);
  }
}

// The constants are the same for every batch, so their adjoints have been adding up.
void ks_close_gradient(const ks_formula_gradient *gradient) {
  for (size_t at = gradient->formula->constants; at-- > 0;) pass_back(gradient, at, KS_BATCH, 0);
}

ks_formula_gradient ks_open_gradient(ks_arena *arena, const ks_formula *formula, size_t count, double *sums) {
  bool *depends = ks_take(arena, formula->count, sizeof *depends);
  for (size_t at = 0; depends && at < formula->count; at++) {
    const ks_step step = formula->steps[at];
    const bool is_number = step.operation == KS_OP_NUMBER || step.operation == KS_OP_LIST;
    depends[at] =
        step.operation > KS_OP_LOOP ? depends[step.a] || depends[step.b] : is_number && step.a < count;
  }
  memset(sums, 0, count * sizeof *sums);
  return (ks_formula_gradient){formula, sums, depends,
                               ks_take_zeros(arena, ks_product(formula->count, KS_BATCH))};
}
