// The data of the dual of smo.h, which every setting and both solvers share.
#pragma once

#include "kernel/row_cache.h"

// What a setting's second number means. W is the sum of the rows' larger bounds, in size.
typedef enum {
  KS_EPSILON,      // sum b = 0
  KS_NU_OF_SUM,    // sum b = nu W, with no b below 0
  KS_NU_OF_NORM,   // sum b = 0 and |b|_1 = nu W, with each b on one side of 0
  KS_NU_OF_BUDGET, // sum b = 0 and |b|_1 <= nu W
} ks_smo_form;

typedef struct {
  ks_smo_form form;
  ks_sample sample;
  const double *targets;
  const double *lower, *upper; // the bounds at C = 1
} ks_smo_problem;
