// Declares a function that JavaScript calls as `compute("name", ...)`. It receives the arena, then the
// arguments: a number as it is, a typed array as a pointer, a Matrix as a ks_matrix, null as NULL.
// An exported function checks shapes and delegates; the work belongs in the layers below.
//
// `npm run generate` turns these declarations into the types that tsc holds each call to. A pointer that is
// not const, and a ks_result, must be passed as `output(...)` or `updated(...)`.
#pragma once

#include "base/arena.h"

// A matrix that is handed back.
typedef ks_matrix ks_result;

#define KS_OPTIONAL // a pointer that may be NULL
#define KS_SCRATCH  // a pointer that is not const, and yet is not handed back

#ifdef __wasm__
#define KS_EXPORTED_AS(name) __attribute__((export_name(#name)))
#else
#define KS_EXPORTED_AS(name)
#endif

#define KS_EXPORT(name, ...)                                                                                 \
  KS_EXPORTED_AS(name) ks_status ks_api_##name(ks_arena *arena __attribute__((unused)), __VA_ARGS__)
