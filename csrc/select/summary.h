// Summaries of the scores of a cross-validation.
#pragma once

#include <stddef.h>

// Both are NaN if any score is. n is at least 1.
typedef struct {
  double mean;
  double deviation; // of the population, as scikit-learn reports it
} ks_summary;

ks_summary ks_summarise(size_t n, const double *scores);
