#pragma once

#include <stddef.h>

// values = values^exponent, by repeated squaring.
void ks_raise_to(size_t n, unsigned exponent, double *values);
