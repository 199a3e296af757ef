// A merge sort: qsort is neither stable nor able to see the keys without a global.
#include "base/sort.h"

#include "base/size.h"

#include <string.h>

static void merge(const double *values, const int32_t *from, size_t middle, size_t end, int32_t *to) {
  size_t left = 0;
  size_t right = middle;
  for (size_t k = 0; k < end; k++) {
    const bool take_left = right == end || (left < middle && values[from[left]] <= values[from[right]]);
    to[k] = take_left ? from[left++] : from[right++];
  }
}

ks_status ks_argsort(ks_arena *arena, size_t n, const double *values, int32_t *order) {
  const size_t mark = arena->used;
  int32_t *merged = ks_take(arena, n, sizeof *merged);
  KS_TRY(arena->status);
  for (size_t i = 0; i < n; i++) order[i] = (int32_t)i;
  for (size_t run = 1; run < n; run *= 2) {
    for (size_t start = 0; start < n; start += 2 * run)
      merge(values, order + start, ks_min_size(run, n - start), ks_min_size(2 * run, n - start),
            merged + start);
    memcpy(order, merged, n * sizeof *order);
  }
  ks_release(arena, mark);
  return KS_OK;
}
