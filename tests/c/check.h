// The little that the C tests share. Each test file defines run_checks; check.c supplies main.
#pragma once

#include "base/arena.h"
#include "base/random.h"

void run_checks(ks_arena *arena, ks_random *random);

void record_check(bool passed, const char *what, const char *file, int line);
void record_near(double got, double want, double tolerance, const char *what, const char *file, int line);

#define CHECK(condition) record_check(condition, #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == KS_OK)
#define CHECK_NEAR(got, want, tolerance) record_near(got, want, tolerance, #got, __FILE__, __LINE__)

// Standard normal entries, in a view whose stride exceeds its width, with NaN in the gaps.
ks_matrix random_matrix(ks_arena *arena, ks_random *random, size_t rows, size_t cols);

// The largest absolute difference, or NaN if either matrix holds one.
double largest_difference(ks_matrix A, ks_matrix B);
