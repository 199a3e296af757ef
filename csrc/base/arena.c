#include "base/arena.h"

#include "base/size.h"

#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

// Under AddressSanitizer the blocks are kept apart, so that an overrun of one is caught.
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { GUARD = 64 };
#else
#define ASAN_POISON_MEMORY_REGION(address, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, bytes) ((void)0)
enum { GUARD = 0 };
#endif

enum { ALIGNMENT = 16 };

ks_arena ks_arena_over(void *base, size_t capacity) {
  ASAN_POISON_MEMORY_REGION(base, capacity);
  return (ks_arena){.base = base, .capacity = capacity, .committed = capacity};
}

void *ks_take(ks_arena *arena, size_t count, size_t size) {
  if (arena->status != KS_OK) return NULL;
  const size_t bytes = ks_product(count, size);
  if (bytes > ks_available(arena) || ks_available(arena) - bytes < ALIGNMENT + GUARD) {
    arena->status = KS_TOO_LARGE;
    return NULL;
  }
  const size_t end = arena->used + (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GUARD;
  if (end > arena->committed) {
    if (!arena->commit(arena->base + end)) {
      arena->status = KS_NO_MEMORY;
      return NULL;
    }
    arena->committed = end;
  }
  unsigned char *block = arena->base + arena->used;
  arena->used = end;
  ASAN_UNPOISON_MEMORY_REGION(block, bytes);
  return block;
}

void ks_release(ks_arena *arena, size_t mark) {
  ASAN_POISON_MEMORY_REGION(arena->base + mark, arena->used - mark);
  arena->used = mark;
}

ks_status ks_require_square(const ks_arena *arena, size_t n, size_t bytes_per_entry) {
  return ks_product(ks_product(n, n), bytes_per_entry) > ks_available(arena) ? KS_TOO_LARGE : KS_OK;
}

double *ks_take_doubles(ks_arena *arena, size_t count) {
  return ks_take(arena, count, sizeof(double));
}

double *ks_take_zeros(ks_arena *arena, size_t count) {
  double *values = ks_take_doubles(arena, count);
  if (values) memset(values, 0, count * sizeof(double));
  return values;
}

ks_matrix ks_take_matrix(ks_arena *arena, size_t rows, size_t cols) {
  return ks_view(ks_take_doubles(arena, ks_product(rows, cols)), rows, cols);
}
