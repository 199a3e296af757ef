#include "api/export.h"

#include <stdint.h>

// The class of each row of decision values: the first largest, or with one column whether it exceeds zero.
KS_EXPORT(choose_classes, ks_matrix decisions, int32_t *codes) {
  KS_REQUIRE(decisions.cols > 0);
  for (size_t i = 0; i < decisions.rows; i++) {
    const double *row = ks_row(decisions, i);
    size_t best = 0;
    for (size_t j = 1; j < decisions.cols; j++) best = row[j] > row[best] ? j : best;
    codes[i] = decisions.cols == 1 ? row[0] > 0 : (int32_t)best;
  }
  return KS_OK;
}
