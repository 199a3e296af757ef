#pragma once

#include <stddef.h>

// How many of n ascending values are at most x.
static inline size_t ks_count_up_to(size_t n, const double *ascending, double x) {
  size_t low = 0, high = n;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (ascending[middle] <= x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
