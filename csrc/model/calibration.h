// Maps from a classifier's scores to the probability of one class.
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
  size_t n;
  const double *scores;
  const int32_t *truth;  // 1 for a row of the class, else 0
  const double *weights; // each above 0; NULL for all ones
} ks_scored_rows;

// Platt's method: the a and b for which 1 / (1 + exp(a score + b)) has the least log loss. The targets are
// not 1 and 0 but (P + 1) / (P + 2) and 1 / (N + 2), for P positive and N negative rows, so that a stays
// finite where the scores part the classes.
ks_status ks_fit_sigmoid(ks_arena *arena, ks_scored_rows rows, double *a, double *b);

// scores = 1 / (1 + exp(a scores + b))
void ks_apply_sigmoid(double a, double b, size_t n, double *scores);

// The rising function with the least squared error, by pooling adjacent violators. Writes its corners to the
// start of `xs` and `ys`, which have room for one a row.
ks_status ks_fit_isotonic(ks_arena *arena, ks_scored_rows rows, double *xs, double *ys, size_t *corners);

// Replaces each value by the height there of the line through the corners, which is level beyond its ends.
// `xs` never falls.
void ks_interpolate(size_t corners, const double *xs, const double *ys, size_t n, double *values);

// Adds to each row of P the probabilities from a column of `chances`: the second class's alone, or one for
// each class against the rest, which are scaled to sum to 1.
void ks_add_class_probabilities(ks_matrix chances, ks_matrix P);
