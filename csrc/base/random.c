#include "base/random.h"

#include <math.h>

enum { MIDDLE_WORD = 397 };

void ks_random_seed(ks_random *random, uint32_t seed) {
  *random = (ks_random){.position = KS_RANDOM_WORDS};
  for (uint32_t i = 0; i < KS_RANDOM_WORDS; i++) {
    random->words[i] = seed;
    seed = 1812433253U * (seed ^ (seed >> 30)) + i + 1;
  }
}

static void twist(uint32_t *words) {
  for (size_t i = 0; i < KS_RANDOM_WORDS; i++) {
    const uint32_t joined = (words[i] & 0x80000000U) | (words[(i + 1) % KS_RANDOM_WORDS] & 0x7fffffffU);
    words[i] = words[(i + MIDDLE_WORD) % KS_RANDOM_WORDS] ^ (joined >> 1) ^ ((joined & 1) ? 0x9908b0dfU : 0);
  }
}

static uint32_t next_word(ks_random *random) {
  if (random->position >= KS_RANDOM_WORDS) {
    twist(random->words);
    random->position = 0;
  }
  uint32_t word = random->words[random->position++];
  word ^= word >> 11;
  word ^= (word << 7) & 0x9d2c5680U;
  word ^= (word << 15) & 0xefc60000U;
  return word ^ (word >> 18);
}

double ks_random_sample(ks_random *random) {
  const double high = next_word(random) >> 5;
  const double low = next_word(random) >> 6;
  return (high * 0x1p26 + low) / 0x1p53;
}

// Marsaglia's polar method. NumPy returns the second value of the pair first.
double ks_random_normal(ks_random *random) {
  if (random->has_spare) {
    random->has_spare = 0;
    return random->spare;
  }
  for (;;) {
    const double first = 2 * ks_random_sample(random) - 1;
    const double second = 2 * ks_random_sample(random) - 1;
    const double radius_squared = first * first + second * second;
    if (radius_squared >= 1 || radius_squared == 0) continue;
    const double factor = sqrt(-2 * log(radius_squared) / radius_squared);
    random->spare = factor * first;
    random->has_spare = 1;
    return factor * second;
  }
}

// Rejection sampling under the smallest mask of ones that covers `largest`.
uint32_t ks_random_up_to(ks_random *random, uint32_t largest) {
  if (largest == 0) return 0;
  const uint32_t mask = UINT32_MAX >> __builtin_clz(largest);
  for (;;) {
    const uint32_t value = next_word(random) & mask;
    if (value <= largest) return value;
  }
}

void ks_random_shuffle(ks_random *random, size_t n, int32_t *values) {
  for (size_t i = n; i-- > 1;) {
    const size_t j = ks_random_up_to(random, (uint32_t)i);
    const int32_t held = values[i];
    values[i] = values[j];
    values[j] = held;
  }
}

void ks_random_permutation(ks_random *random, size_t n, int32_t *order) {
  for (size_t i = 0; i < n; i++) order[i] = (int32_t)i;
  ks_random_shuffle(random, n, order);
}
