// Size arithmetic that cannot wrap: size_t has 32 bits in wasm, where 8 n^2 overflows at n = 23,171.
#pragma once

#include <stddef.h>
#include <stdint.h>

// a * b, or SIZE_MAX, which no arena can supply.
static inline size_t ks_product(size_t a, size_t b) {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

static inline size_t ks_min_size(size_t a, size_t b) {
  return a < b ? a : b;
}

static inline size_t ks_max_size(size_t a, size_t b) {
  return a > b ? a : b;
}
