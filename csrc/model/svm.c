#include "model/svm.h"

#include "base/size.h"
#include "linalg/vector.h"

#include <math.h>
#include <string.h>

// Kernel values are computed for this many rows at a time.
enum { BATCH_ROWS = 64 };

// Storage for a problem, filled one row at a time.
typedef struct {
  size_t n;
  size_t *rows;
  double *targets, *lower, *upper;
  const double *weights; // of each row of X, or NULL
} draft;

static draft take_draft(ks_arena *arena, size_t n, const double *weights) {
  draft taken = {.rows = ks_take(arena, n, sizeof(size_t)), .weights = weights};
  taken.targets = ks_take_doubles(arena, n);
  taken.lower = ks_take_doubles(arena, n);
  taken.upper = ks_take_doubles(arena, n);
  return taken;
}

// The bounds are those of a row of weight 1.
static void add_row(draft *to, size_t row, double target, double lower, double upper) {
  const double weight = to->weights ? to->weights[row] : 1;
  to->rows[to->n] = row;
  to->targets[to->n] = target;
  to->lower[to->n] = weight * lower;
  to->upper[to->n++] = weight * upper;
}

static ks_smo_problem problem_from(ks_smo_form form, const draft *from, ks_kernel kernel, ks_matrix X) {
  return (ks_smo_problem){form, {kernel, X, from->rows, from->n}, from->targets, from->lower, from->upper};
}

static size_t class_size(const int32_t *starts, size_t code) {
  return (size_t)(starts[code + 1] - starts[code]);
}

// Makes the margin 1, which gives the machine of C = 1 / margin. Without a margin the best f is zero, and
// whatever the coefficients add up to is rounding.
static void divide_by_margin(size_t n, double *coef, ks_smo_report *report) {
  if (report->epsilon == 0) {
    ks_fill(ks_view(coef, 1, n), 0);
    report->intercept = report->objective = 0;
    return;
  }
  // An unfinished solve may not have found its margin yet.
  const double C = report->epsilon < 0 ? -1 / report->epsilon : 1;
  for (size_t i = 0; i < n; i++) coef[i] *= C;
  report->intercept *= C;
  report->objective *= C * C;
}

static ks_status solve_pair(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_svm_classes *classes,
                            size_t first, size_t second, bool by_nu, const ks_smo_options *options,
                            ks_matrix coefs, ks_smo_report *reports) {
  const int32_t *starts = classes->starts;
  const size_t mark = arena->used, settings = options->settings.rows;
  const size_t firsts = class_size(starts, first), seconds = class_size(starts, second);
  const int32_t *first_rows = classes->order + starts[first], *second_rows = classes->order + starts[second];
  draft pair = take_draft(arena, firsts + seconds, classes->weights);
  const ks_matrix solutions = ks_take_matrix(arena, settings, firsts + seconds);
  ks_smo_report *outcomes = ks_take(arena, settings, sizeof *outcomes);
  KS_TRY(arena->status);
  for (size_t i = 0; i < firsts; i++) add_row(&pair, (size_t)first_rows[i], by_nu ? 0 : 1, 0, 1);
  for (size_t i = 0; i < seconds; i++) add_row(&pair, (size_t)second_rows[i], by_nu ? 0 : -1, -1, 0);
  const ks_smo_problem problem = problem_from(by_nu ? KS_NU_OF_NORM : KS_EPSILON, &pair, kernel, X);
  KS_TRY(ks_smo_path(arena, &problem, options, solutions, outcomes));

  for (size_t s = 0; s < settings; s++) {
    double *solution = ks_row(solutions, s);
    if (by_nu) divide_by_margin(pair.n, solution, &outcomes[s]);
    if (classes->count == 2) {
      // Subtracting from zero never gives -0, which JSON cannot hold.
      for (size_t i = 0; i < pair.n; i++) solution[i] = 0 - solution[i];
      outcomes[s].intercept = 0 - outcomes[s].intercept;
    }
    const size_t top = s * (classes->count - 1);
    memcpy(ks_row(coefs, top + second - 1) + starts[first], solution, firsts * sizeof(double));
    memcpy(ks_row(coefs, top + first) + starts[second], solution + firsts, seconds * sizeof(double));
    reports[s * ks_pair_count(classes->count)] = outcomes[s];
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_svc(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_svm_classes *classes, bool by_nu,
                 size_t first_pair, size_t end_pair, const ks_smo_options *options, ks_matrix coefs,
                 ks_smo_report *reports) {
  KS_REQUIRE(classes->count >= 2 &&
             ks_has_shape(coefs, options->settings.rows * (classes->count - 1), X.rows));
  for (size_t first = 0, pair = 0; first < classes->count; first++)
    for (size_t second = first + 1; second < classes->count; second++, pair++)
      if (pair >= first_pair && pair < end_pair)
        KS_TRY(solve_pair(arena, kernel, X, classes, first, second, by_nu, options, coefs, reports + pair));
  return KS_OK;
}

ks_status ks_svr(ks_arena *arena, ks_kernel kernel, ks_matrix X, const double *y, const double *weights,
                 bool by_nu, const ks_smo_options *options, ks_matrix coefs, ks_smo_report *reports) {
  const size_t mark = arena->used;
  draft all = take_draft(arena, X.rows, weights);
  KS_TRY(arena->status);
  // A shift of the targets moves only the intercept, and without one a large offset would cost digits.
  const double mean = ks_sum(X.rows, y) / (double)X.rows;
  for (size_t i = 0; i < X.rows; i++) add_row(&all, i, y[i] - mean, -1, 1);
  const ks_smo_problem problem = problem_from(by_nu ? KS_NU_OF_BUDGET : KS_EPSILON, &all, kernel, X);
  KS_TRY(ks_smo_path(arena, &problem, options, coefs, reports));
  for (size_t s = 0; s < coefs.rows; s++) reports[s].intercept += mean;
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_one_class_svm(ks_arena *arena, ks_kernel kernel, ks_matrix X, const double *weights,
                           const ks_smo_options *options, ks_matrix coefs, ks_smo_report *reports) {
  const size_t mark = arena->used;
  draft all = take_draft(arena, X.rows, weights);
  KS_TRY(arena->status);
  for (size_t i = 0; i < X.rows; i++) add_row(&all, i, 0, 0, 1);
  const ks_smo_problem problem = problem_from(KS_NU_OF_SUM, &all, kernel, X);
  KS_TRY(ks_smo_path(arena, &problem, options, coefs, reports));
  ks_release(arena, mark);
  return KS_OK;
}

// The part of a machine's sum that comes from the centres of one class.
static double class_sum(const ks_svm_machines *machines, size_t code, size_t coef_row,
                        const double *kernel_row) {
  const int32_t start = machines->starts[code];
  return ks_dot(class_size(machines->starts, code), ks_row(machines->f.weights, coef_row) + start,
                kernel_row + start);
}

static void pair_values(const ks_svm_machines *machines, size_t setting, const double *kernel_row,
                        double *values) {
  const size_t classes = machines->classes, top = setting * (classes - 1);
  const double *intercept = machines->f.intercepts + setting * ks_pair_count(classes);
  for (size_t first = 0; first < classes; first++)
    for (size_t second = first + 1; second < classes; second++)
      *values++ = class_sum(machines, first, top + second - 1, kernel_row) +
                  class_sum(machines, second, top + first, kernel_row) + *intercept++;
}

ks_status ks_svm_values(ks_arena *arena, const ks_svm_machines *machines, ks_matrix X, ks_matrix values) {
  const ks_expansion *f = &machines->f;
  KS_REQUIRE(machines->classes >= 2 && (size_t)machines->starts[machines->classes] == f->weights.cols);
  const size_t settings = f->weights.rows / (machines->classes - 1), mark = arena->used;
  KS_REQUIRE(ks_has_shape(values, settings * X.rows, ks_pair_count(machines->classes)));
  const ks_matrix K = ks_take_matrix(arena, ks_min_size(BATCH_ROWS, X.rows), f->weights.cols);
  KS_TRY(arena->status);
  for (size_t top = 0; top < X.rows; top += BATCH_ROWS) {
    const size_t rows = ks_min_size(BATCH_ROWS, X.rows - top);
    if (K.cols > 0)
      KS_TRY(ks_gram(arena, f->kernel, ks_block(X, top, 0, rows, X.cols), f->centers,
                     ks_block(K, 0, 0, rows, K.cols)));
    for (size_t i = 0; i < rows; i++)
      for (size_t s = 0; s < settings; s++)
        pair_values(machines, s, ks_row(K, i), ks_row(values, s * X.rows + top + i));
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_svm_votes(ks_matrix values, bool confidence, ks_matrix scores) {
  const size_t classes = scores.cols;
  KS_REQUIRE(classes > 2 && ks_has_shape(values, scores.rows, ks_pair_count(classes)));
  for (size_t i = 0; i < scores.rows; i++) {
    double *score = ks_row(scores, i);
    const double *value = ks_row(values, i);
    for (size_t c = 0; c < classes; c++) score[c] = 0;
    if (confidence) {
      for (size_t first = 0, pair = 0; first < classes; first++) {
        for (size_t second = first + 1; second < classes; second++, pair++) {
          score[first] += value[pair];
          score[second] -= value[pair];
        }
      }
      for (size_t c = 0; c < classes; c++) score[c] /= 3 * (fabs(score[c]) + 1);
    }
    for (size_t first = 0; first < classes; first++)
      for (size_t second = first + 1; second < classes; second++) score[*value++ >= 0 ? first : second]++;
  }
  return KS_OK;
}
