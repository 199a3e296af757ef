#include "base/random.h"
#include "api/export.h"

KS_EXPORT(random_seed, ks_random *random, uint32_t seed) {
  ks_random_seed(random, seed);
  return KS_OK;
}

KS_EXPORT(random_uniform, ks_random *random, double low, double high, size_t n, double *values) {
  for (size_t i = 0; i < n; i++) values[i] = low + (high - low) * ks_random_sample(random);
  return KS_OK;
}

KS_EXPORT(random_normal, ks_random *random, double mean, double scale, size_t n, double *values) {
  for (size_t i = 0; i < n; i++) values[i] = mean + scale * ks_random_normal(random);
  return KS_OK;
}

KS_EXPORT(random_integers, ks_random *random, double low, double high, size_t n, double *values) {
  KS_REQUIRE(high - low >= 1 && high - low <= 0x1p32);
  const uint32_t largest = (uint32_t)(high - low - 1);
  for (size_t i = 0; i < n; i++) values[i] = low + ks_random_up_to(random, largest);
  return KS_OK;
}

KS_EXPORT(random_permutation, ks_random *random, size_t n, int32_t *order) {
  ks_random_permutation(random, n, order);
  return KS_OK;
}
