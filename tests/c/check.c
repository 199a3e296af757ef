#include "check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ARENA_BYTES = 128 << 20, FAILURES_SHOWN = 20 };

static int checks;
static int failures;

void record_check(bool passed, const char *what, const char *file, int line) {
  checks++;
  if (!passed && failures++ < FAILURES_SHOWN) printf("%s:%d: %s\n", file, line, what);
}

void record_near(double got, double want, double tolerance, const char *what, const char *file, int line) {
  checks++;
  if (!(fabs(got - want) <= tolerance) && failures++ < FAILURES_SHOWN)
    printf("%s:%d: %s is %.17g, not %.17g within %g\n", file, line, what, got, want, tolerance);
}

ks_matrix random_matrix(ks_arena *arena, ks_random *random, size_t rows, size_t cols) {
  const ks_matrix whole = ks_take_matrix(arena, rows, cols + 3);
  ks_fill(whole, NAN);
  for (size_t i = 0; i < rows; i++)
    for (size_t j = 0; j < cols; j++) ks_row(whole, i)[j] = ks_random_normal(random);
  return ks_block(whole, 0, 0, rows, cols);
}

double largest_difference(ks_matrix A, ks_matrix B) {
  double largest = 0;
  for (size_t i = 0; i < A.rows; i++) {
    for (size_t j = 0; j < A.cols; j++) {
      const double difference = fabs(ks_row(A, i)[j] - ks_row(B, i)[j]);
      if (isnan(difference)) return NAN;
      largest = fmax(largest, difference);
    }
  }
  return largest;
}

int main(void) {
  void *memory = aligned_alloc(16, ARENA_BYTES);
  if (!memory) return EXIT_FAILURE;
  ks_arena arena = ks_arena_over(memory, ARENA_BYTES);
  ks_random random;
  ks_random_seed(&random, 1);
  run_checks(&arena, &random);
  free(memory);
  printf("%d checks, %d failed\n", checks, failures);
  return checks > 0 && failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
