// How well each column, taken alone, explains a target: its F statistic, and the chance of one as large in
// noise. A constant column scores 0, and one that explains all of the target scores DBL_MAX.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// The variance between the classes' means over that within the classes. Each class has a row, and there are
// more rows than classes. Spoils X.
ks_status ks_f_classif(ks_arena *arena, ks_matrix X, const int32_t *codes, size_t classes, double *scores,
                       double *p_values);

// From the correlation r with y: (n - 2) r^2 / (1 - r^2), for at least 3 rows. Spoils X and y.
ks_status ks_f_regression(ks_arena *arena, ks_matrix X, double *y, double *scores, double *p_values);
