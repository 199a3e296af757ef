// Two doubles, or four floats, at a time. The only file that names intrinsics.
//
// The types are compiler vectors, so + - * / and comparisons work lane by lane and `v[0]` reads a lane.
// Without wasm SIMD the portable forms give the same bits, which lets the core run natively under sanitizers.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef double f64x2 __attribute__((vector_size(16)));
typedef float f32x4 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef int64_t mask64x2 __attribute__((vector_size(16))); // a comparison: each lane all ones or all zeros
typedef int32_t mask32x4 __attribute__((vector_size(16)));

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

static inline f64x2 f64x2_load(const double *from) {
  return (f64x2)wasm_v128_load(from);
}
static inline f64x2 f64x2_load_splat(const double *from) {
  return (f64x2)wasm_v128_load64_splat(from);
}
static inline f64x2 f64x2_gather(const double *first, const double *second) {
  return (f64x2)wasm_v128_load64_lane(second, wasm_v128_load64_zero(first), 1);
}
static inline void f64x2_store(double *to, f64x2 v) {
  wasm_v128_store(to, (v128_t)v);
}
static inline f64x2 f64x2_abs(f64x2 v) {
  return (f64x2)wasm_f64x2_abs((v128_t)v);
}
static inline f64x2 f64x2_sqrt(f64x2 v) {
  return (f64x2)wasm_f64x2_sqrt((v128_t)v);
}
// The pseudo-minimum and -maximum are one machine instruction each. They return `a` if either is NaN.
static inline f64x2 f64x2_min(f64x2 a, f64x2 b) {
  return (f64x2)wasm_f64x2_pmin((v128_t)a, (v128_t)b);
}
static inline f64x2 f64x2_max(f64x2 a, f64x2 b) {
  return (f64x2)wasm_f64x2_pmax((v128_t)a, (v128_t)b);
}
static inline f64x2 f64x2_select(mask64x2 mask, f64x2 chosen, f64x2 otherwise) {
  return (f64x2)wasm_v128_bitselect((v128_t)chosen, (v128_t)otherwise, (v128_t)mask);
}
static inline bool mask64x2_any(mask64x2 mask) {
  return wasm_v128_any_true((v128_t)mask);
}

static inline f32x4 f32x4_load(const float *from) {
  return (f32x4)wasm_v128_load(from);
}
static inline f32x4 f32x4_load_splat(const float *from) {
  return (f32x4)wasm_v128_load32_splat(from);
}
static inline void f32x4_store(float *to, f32x4 v) {
  wasm_v128_store(to, (v128_t)v);
}
static inline f32x4 f32x4_narrow(f64x2 low, f64x2 high) {
  return (f32x4)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)low),
                                   wasm_f32x4_demote_f64x2_zero((v128_t)high), 0, 2);
}
static inline f64x2 f64x2_load_floats(const float *from) {
  return (f64x2)wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from));
}

#else

static inline f64x2 f64x2_load(const double *from) {
  return (f64x2){from[0], from[1]};
}
static inline f64x2 f64x2_load_splat(const double *from) {
  return (f64x2){*from, *from};
}
static inline f64x2 f64x2_gather(const double *first, const double *second) {
  return (f64x2){*first, *second};
}
static inline void f64x2_store(double *to, f64x2 v) {
  to[0] = v[0];
  to[1] = v[1];
}
static inline f64x2 f64x2_abs(f64x2 v) {
  return (f64x2){fabs(v[0]), fabs(v[1])};
}
static inline f64x2 f64x2_sqrt(f64x2 v) {
  return (f64x2){sqrt(v[0]), sqrt(v[1])};
}
static inline f64x2 f64x2_select(mask64x2 mask, f64x2 chosen, f64x2 otherwise) {
  return (f64x2)((mask & (mask64x2)chosen) | (~mask & (mask64x2)otherwise));
}
static inline f64x2 f64x2_min(f64x2 a, f64x2 b) {
  return f64x2_select(b < a, b, a);
}
static inline f64x2 f64x2_max(f64x2 a, f64x2 b) {
  return f64x2_select(a < b, b, a);
}
static inline bool mask64x2_any(mask64x2 mask) {
  return (mask[0] | mask[1]) != 0;
}

static inline f32x4 f32x4_load(const float *from) {
  return (f32x4){from[0], from[1], from[2], from[3]};
}
static inline f32x4 f32x4_load_splat(const float *from) {
  return (f32x4){*from, *from, *from, *from};
}
static inline void f32x4_store(float *to, f32x4 v) {
  memcpy(to, &v, sizeof v);
}
static inline f32x4 f32x4_narrow(f64x2 low, f64x2 high) {
  return (f32x4){(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
}
static inline f64x2 f64x2_load_floats(const float *from) {
  return (f64x2){from[0], from[1]};
}

#endif

static inline f64x2 f64x2_splat(double value) {
  return (f64x2){value, value};
}

// `v` where the mask is set, and zero elsewhere.
static inline f64x2 f64x2_keep(mask64x2 mask, f64x2 v) {
  return (f64x2)(mask & (mask64x2)v);
}
static inline f32x4 f32x4_keep(mask32x4 mask, f32x4 v) {
  return (f32x4)(mask & (mask32x4)v);
}

static inline double f64x2_sum(f64x2 v) {
  return v[0] + v[1];
}

// (a[0], b[0]) and (a[1], b[1]): the rows of a transposed 2 x 2 block.
static inline f64x2 f64x2_firsts(f64x2 a, f64x2 b) {
  return __builtin_shufflevector(a, b, 0, 2);
}
static inline f64x2 f64x2_seconds(f64x2 a, f64x2 b) {
  return __builtin_shufflevector(a, b, 1, 3);
}
