// Rows of two classes, counted by where their scores fall.
#pragma once

#include "model/calibration.h"

// A row of `sums` for each bin of probabilities: the weight of its rows, their share that is positive, and
// their mean probability. Bins are of equal width or, `by_quantile`, of equally many rows. A probability on
// an edge goes to the lower bin.
ks_status ks_reliability(ks_arena *arena, ks_scored_rows rows, bool by_quantile, ks_matrix sums);

// For each of the ascending thresholds, a row of `outcomes` with the weight of the true negatives, the false
// positives, the false negatives and the true positives. A score at the threshold is called positive.
void ks_threshold_outcomes(ks_scored_rows rows, const double *thresholds, ks_matrix outcomes);
