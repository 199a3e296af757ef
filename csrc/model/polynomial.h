// The monomials of some features up to a degree, in scikit-learn's order: by degree, then alphabetically.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// Term 0 is the constant. Any other term t is x[feature[t]] times the earlier term parent[t].
typedef struct {
  size_t count;
  int32_t *parent;
  int32_t *feature;
} ks_terms;

// Fills `terms`, whose count must be right. With `distinct`, no feature appears twice in a term.
ks_status ks_list_terms(size_t features, size_t degree, bool distinct, ks_terms terms);

// The root of each term's coefficient in (gamma x.z + coef0)^degree. With these weights, the dot product of
// two expanded rows is that kernel.
ks_status ks_kernel_weights(ks_arena *arena, ks_terms terms, size_t degree, double gamma, double coef0,
                            double *weights);

// Column j of `expanded` is term chosen[j] times its weight.
ks_status ks_expand_terms(ks_arena *arena, ks_terms terms, const double *weights, const int32_t *chosen,
                          ks_matrix X, ks_matrix expanded);
