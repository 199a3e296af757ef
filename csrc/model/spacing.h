// Evenly spaced values, in NumPy's order of operations.
#pragma once

#include <stddef.h>

// Value i of n from `start` to `stop`, both included.
static inline double ks_spaced(double start, double stop, size_t n, size_t i) {
  if (i == 0) return start;
  return i + 1 == n ? stop : (double)i * ((stop - start) / (double)(n - 1)) + start;
}
