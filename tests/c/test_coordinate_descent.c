// The conditions for a minimum, on tall and wide data, from cold and warm starts.
#include "check.h"
#include "linalg/vector.h"
#include "solver/coordinate_descent.h"

#include <math.h>

// The pull of the residual on a weight equals l1 in the weight's direction, or is at most l1 if it is zero.
static void check_minimum(ks_matrix X, const double *y, const double *w, ks_coordinate_options options) {
  for (size_t j = 0; j < X.cols; j++) {
    double pull = -options.l2 * w[j];
    for (size_t i = 0; i < X.rows; i++) pull += ks_row(X, i)[j] * (y[i] - ks_dot(X.cols, ks_row(X, i), w));
    if (w[j] != 0)
      CHECK_NEAR(pull, copysign(options.l1, w[j]), 1e-6);
    else
      CHECK((options.positive ? pull : fabs(pull)) <= options.l1 + 1e-6);
    CHECK(!options.positive || w[j] >= 0);
  }
}

static void check_shape(ks_arena *arena, ks_random *random, size_t n, size_t p, bool positive) {
  const ks_matrix X = random_matrix(arena, random, n, p);
  const double *y = random_matrix(arena, random, 1, n).data;
  const double penalties[][2] = {{2, 0}, {0.3, 0.5}, {0, 1}, {0.1, 0}};
  ks_coordinates state;
  CHECK_OK(ks_start_coordinates(arena, X, y, &state));
  for (size_t k = 0; k < 4; k++) {
    const ks_coordinate_options options = {penalties[k][0], penalties[k][1], 1e-13, 100000, positive};
    CHECK(ks_descend_coordinates(&state, options).converged == 1);
    check_minimum(X, y, state.w, options);
    if (k == 1) ks_restart_coordinates(&state);
  }
}

void run_checks(ks_arena *arena, ks_random *random) {
  for (size_t n = 1; n <= 13; n += 3)
    for (size_t p = 1; p <= 9; p++) check_shape(arena, random, n, p, (n + p) % 3 == 0);
}
