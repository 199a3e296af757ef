// Mean losses of probabilities or decision values. There is a column for each class, or for two classes one
// column that speaks for class 1.
#pragma once

#include "base/matrix.h"
#include "base/status.h"

#include <stdint.h>

typedef enum {
  KS_LOG_LOSS,   // -log p(true class), with p kept 2^-52 away from 0 and 1
  KS_BRIER_LOSS, // the squared distance to the one-hot truth, halved for two classes
  KS_HINGE_LOSS, // max(0, 1 - margin); with more columns the margin is over the best wrong class
} ks_loss;

// `weights` may be NULL.
ks_status ks_mean_loss(ks_loss loss, ks_matrix scores, const int32_t *truth, const double *weights,
                       double *mean);
