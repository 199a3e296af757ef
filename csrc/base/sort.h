#pragma once

#include "base/arena.h"

#include <stdint.h>

// The indices that put `values` (no NaN) in ascending order. Equal values keep their order.
ks_status ks_argsort(ks_arena *arena, size_t n, const double *values, int32_t *order);
