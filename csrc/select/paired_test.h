// Nadeau and Bengio's corrected t-test of two models' scores on the same folds. Folds share training rows, so
// their differences are not independent: the variance of their mean is taken as
// (1 / n + test rows / training rows) s^2, where the plain t-test has s^2 / n.
#pragma once

#include <stddef.h>

typedef struct {
  double mean, standard_error, statistic;
  double p_value; // two-sided
  double margin;  // half the width of the 95% confidence interval
} ks_paired_test;

// n is at least 2, and `ratio` is test rows over training rows.
ks_paired_test ks_corrected_t_test(size_t n, const double *differences, double ratio);
