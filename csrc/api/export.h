// Declares a function that JavaScript calls as `compute("name", ...)`. It receives the arena, then the
// arguments: a number as it is, a typed array as a pointer, a Matrix as a ks_matrix, null as NULL.
// An exported function checks shapes and delegates; the work belongs in the layers below.
#pragma once

#include "base/arena.h"

#ifdef __wasm__
#define KS_EXPORTED_AS(name) __attribute__((export_name(#name)))
#else
#define KS_EXPORTED_AS(name)
#endif

#define KS_EXPORT(name, ...)                                                                                 \
  KS_EXPORTED_AS(name) ks_status ks_api_##name(ks_arena *arena __attribute__((unused)), __VA_ARGS__)
