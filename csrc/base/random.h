// NumPy's legacy RandomState, draw for draw: MT19937 and the samplers built on it.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { KS_RANDOM_WORDS = 624 };

// js/core/random-state.js keeps this between calls, as 628 words.
typedef struct {
  uint32_t words[KS_RANDOM_WORDS];
  uint32_t position;
  uint32_t has_spare;
  double spare; // normals come in pairs; the unused one waits here, even across other draws
} ks_random;

void ks_random_seed(ks_random *random, uint32_t seed);

// Uniform on [0, 1), with 53 bits.
double ks_random_sample(ks_random *random);

double ks_random_normal(ks_random *random);

// Uniform on the integers 0 to `largest`, both included.
uint32_t ks_random_up_to(ks_random *random, uint32_t largest);

void ks_random_shuffle(ks_random *random, size_t n, int32_t *values);

// A shuffle of 0 to n - 1.
void ks_random_permutation(ks_random *random, size_t n, int32_t *order);
