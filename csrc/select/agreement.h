// Metrics that compare predicted classes with true ones. A class is a code from 0 to `classes` - 1.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// The code -1 stands for any class that the caller chose to leave out.
typedef struct {
  size_t n;
  size_t classes;
  const int32_t *truth;
  const int32_t *predicted;
  const double *weights; // of each row, or NULL
} ks_predictions;

typedef enum { KS_PRECISION, KS_RECALL, KS_F1 } ks_class_metric;
typedef enum { KS_MACRO, KS_WEIGHTED, KS_MICRO } ks_average;
typedef enum { KS_COUNTS, KS_SHARE_OF_TRUE, KS_SHARE_OF_PREDICTED, KS_SHARE_OF_ALL } ks_confusion_scale;

typedef struct {
  double accuracy;
  double balanced_accuracy; // the mean recall of the classes that occur in the truth
  double matthews;
} ks_agreement;

ks_status ks_measure_agreement(ks_arena *arena, ks_predictions rows, ks_agreement *agreement);

// Writes one score for each class and then their average. 0 / 0 counts as `zero_division`.
ks_status ks_class_scores(ks_arena *arena, ks_predictions rows, ks_class_metric metric, ks_average average,
                          double zero_division, double *scores);

// A row for each true class and a column for each predicted one.
ks_status ks_confusion(ks_arena *arena, ks_predictions rows, ks_confusion_scale scale, ks_matrix table);
