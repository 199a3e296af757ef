// Scratch memory for one call: a stack of blocks, all dropped when the call returns.
//
// A failed request gives NULL and stays on record, so take several blocks and then check once:
//
//   double *gradient = ks_take_doubles(arena, n);
//   ks_matrix hessian = ks_take_matrix(arena, n, n);
//   KS_TRY(arena->status);
#pragma once

#include "base/matrix.h"
#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  unsigned char *base;
  size_t used;
  size_t capacity;
  size_t committed;                  // bytes known to be backed by memory
  bool (*commit)(const void *up_to); // asks the host for more; unused when all is committed
  ks_status status;
} ks_arena;

// An arena over `capacity` bytes that are all there already. `base` is aligned to 16 bytes.
ks_arena ks_arena_over(void *base, size_t capacity);

// `count` uninitialised elements of `size` bytes, aligned to 16 bytes.
void *ks_take(ks_arena *arena, size_t count, size_t size);

// Gives back every block taken since `mark` was read from `arena->used`.
void ks_release(ks_arena *arena, size_t mark);

static inline size_t ks_available(const ks_arena *arena) {
  return arena->capacity - arena->used;
}

// For a job that takes its memory late: one that cannot fit should fail before it starts.
ks_status ks_require_square(const ks_arena *arena, size_t n, size_t bytes_per_entry);

double *ks_take_doubles(ks_arena *arena, size_t count);

double *ks_take_zeros(ks_arena *arena, size_t count);

ks_matrix ks_take_matrix(ks_arena *arena, size_t rows, size_t cols);
