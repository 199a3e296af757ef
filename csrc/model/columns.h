// Filling in missing values, and turning categories into indicator columns. A missing value is NaN.
#pragma once

#include "base/arena.h"
#include "base/shared.h"

#include <stdint.h>

KS_SHARED typedef enum { KS_MEAN, KS_MEDIAN, KS_MOST_FREQUENT } ks_statistic;

// The statistic of each column's known values, or NaN if it has none. Of equally frequent values the least
// wins.
ks_status ks_column_statistics(ks_arena *arena, ks_matrix X, ks_statistic statistic, double *values);

void ks_fill_missing(const double *fills, ks_matrix X);

// Counts the distinct values of each column j, and writes as many as fit to row j of `levels`, in ascending
// order.
ks_status ks_column_levels(ks_arena *arena, ks_matrix X, ks_matrix levels, int32_t *counts);

// `levels` holds each column's `counts[j]` sorted levels in turn, and `encoded` has an indicator for each of
// them. Returns the row-major position in X of the first value that is no level, or -1.
int32_t ks_one_hot(ks_matrix X, const int32_t *counts, const double *levels, ks_matrix encoded);
