// The stated error bounds of exp, log and tanh, against long double.
#include "check.h"
#include "math/exp.h"
#include "math/log.h"
#include "math/tanh.h"

#include <float.h>

enum { SAMPLES = 20001 };

static void exp_of(size_t n, double *values) {
  ks_exp_scaled(n, 1, values);
}

// Samples run evenly over the range; with `as_powers` they are then used as exponents of two.
static double worst_error(ks_arena *arena, ks_random *random, void (*ours)(size_t, double *),
                          long double (*exact)(long double), double low, double high, bool as_powers) {
  const ks_matrix samples = ks_take_matrix(arena, 2, SAMPLES);
  double *inputs = ks_row(samples, 0), *results = ks_row(samples, 1);
  for (size_t i = 0; i < SAMPLES; i++) {
    const double sample = low + (high - low) * ks_random_sample(random);
    results[i] = inputs[i] = as_powers ? exp2(sample) : sample;
  }
  ours(SAMPLES, results);
  double worst = 0;
  for (size_t i = 0; i < SAMPLES; i++) {
    const double error = (double)fabsl(results[i] / exact(inputs[i]) - 1);
    if (!(error <= worst)) worst = isnan(error) ? INFINITY : error;
  }
  return worst;
}

void run_checks(ks_arena *arena, ks_random *random) {
  CHECK_NEAR(worst_error(arena, random, exp_of, expl, -700, 709.78, false), 0, 2.5e-16);
  CHECK_NEAR(worst_error(arena, random, exp_of, expl, -2, 2, false), 0, 2.5e-16);
  CHECK_NEAR(worst_error(arena, random, exp_of, expl, -708.39, -700, false), 0, 3.5e-16);
  CHECK_NEAR(worst_error(arena, random, ks_log, logl, -1022, 1023, true), 0, 2.5e-16);
  CHECK_NEAR(worst_error(arena, random, ks_log, logl, 0.3, 3, false), 0, 2.5e-16);
  CHECK_NEAR(worst_error(arena, random, ks_log, logl, 1 - 1e-6, 1 + 1e-6, false), 0, 2.5e-16);
  CHECK_NEAR(worst_error(arena, random, ks_tanh, tanhl, -30, 30, false), 0, 1e-14);
  CHECK_NEAR(worst_error(arena, random, ks_tanh, tanhl, -0.05, 0.05, false), 0, 1e-14);
  CHECK_NEAR(worst_error(arena, random, ks_tanh, tanhl, -900, 900, true), 0, 1e-14);

  double edges[] = {0, -709, -1e300, -INFINITY, -708.39};
  exp_of(5, edges);
  CHECK(edges[0] == 1 && edges[1] == 0 && edges[2] == 0 && edges[3] == 0 && edges[4] >= DBL_MIN);
  double one = 1;
  ks_log(1, &one);
  CHECK(one == 0);
}
