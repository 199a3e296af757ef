// Chooses the numbers of a Gaussian process's formula by maximising its marginal likelihood.
#pragma once

#include "model/formula_likelihood.h"
#include "model/marginal_likelihood.h"

// Climbs from the formula's numbers and from other starts, and leaves the best in the formula. A number that
// starts above zero stays so. With `has_labels`, it is a classifier's likelihood.
ks_status ks_tune_formula(ks_arena *arena, const ks_formula_process *process, bool has_labels,
                          ks_likelihood_outcome *outcome);
