// Column means and deviations that survive large offsets, and the maps built on them.
#pragma once

#include "base/arena.h"

// X has at least one row. A constant column's mean is exactly its value.
void ks_column_means(ks_matrix X, double *means);

// The population standard deviation of each column, or 0 for one that is constant to within rounding.
ks_status ks_column_deviations(ks_arena *arena, ks_matrix X, const double *means, double *deviations);

// X = (X - means) / scales, column by column. Either may be NULL.
void ks_standardise(ks_matrix X, const double *means, const double *scales);

// X = X * scales + means. Either may be NULL.
void ks_unstandardise(ks_matrix X, const double *means, const double *scales);
