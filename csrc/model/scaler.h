// Column extremes, means and deviations that survive large offsets, and the maps built on them.
#pragma once

#include "base/arena.h"

// X has at least one row. A constant column's mean is exactly its value.
void ks_column_means(ks_matrix X, double *means);

// The population standard deviation of each column, or 0 for one that is constant to within rounding.
ks_status ks_column_deviations(ks_arena *arena, ks_matrix X, const double *means, double *deviations);

// The same two for rows with weights, which may be NULL.
void ks_weighted_means(ks_matrix X, const double *weights, double *means);
ks_status ks_weighted_deviations(ks_arena *arena, ks_matrix X, const double *weights, const double *means,
                                 double *deviations);

// X = (X - means) / scales, column by column. Either may be NULL.
void ks_standardise(ks_matrix X, const double *means, const double *scales);

// X = X * scales + means. Either may be NULL.
void ks_unstandardise(ks_matrix X, const double *means, const double *scales);

// The least and the greatest value of each column. X has at least one row.
void ks_column_extremes(ks_matrix X, double *least, double *greatest);

// Moves each value of X to the nearest from low to high.
void ks_clip(ks_matrix X, double low, double high);
