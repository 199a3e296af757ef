// Metrics of how well scores put the rows of one class above the rest.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// What passes each distinct score, taken as a threshold, from the highest down. Tied rows pass together, so
// nothing depends on the order of the rows. Point 0 is the threshold of infinity, which nothing passes.
typedef struct {
  size_t points;
  double *thresholds;
  double *true_positives;
  double *false_positives;
} ks_sweep;

// Sweeps one column of scores. The positive rows are those whose code is `positive`. A row counts as its
// weight, or as 1 if `row_weights` is NULL. The result lives in the arena.
ks_status ks_sweep_thresholds(ks_arena *arena, ks_matrix column, const int32_t *truth,
                              const double *row_weights, int32_t positive, ks_sweep *sweep);

// Both need a positive row, and the first a negative one too.
double ks_roc_area(ks_sweep sweep);
double ks_average_precision(ks_sweep sweep);

// The mean of `area` over the columns, each with its own class against the rest; `weighted` by class size or
// not. A single column scores class 1.
ks_status ks_mean_area(ks_arena *arena, ks_matrix scores, const int32_t *truth, const double *row_weights,
                       double (*area)(ks_sweep), bool weighted, double *mean);

// Fill the start of three rows, which have room for `sweep.points`, and return the count of points.
// False positive rate, true positive rate and threshold, by falling threshold.
size_t ks_roc_curve(ks_sweep sweep, bool drop_intermediate, ks_matrix curve);
// Precision, recall and threshold, by rising threshold. The last point is (1, 0, infinity).
size_t ks_precision_recall_curve(ks_sweep sweep, bool drop_intermediate, ks_matrix curve);
