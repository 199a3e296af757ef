// The two ends of the arena that face JavaScript. Only the shipped wasm module links this file.
#include "api/export.h"

// Placed by the linker after the stack and the static data.
extern const unsigned char heap_base __asm__("__heap_base");

__attribute__((import_module("host"), import_name("commit"))) bool host_commit(const void *up_to);

KS_EXPORTED_AS(heap_start) const unsigned char *ks_heap_start(void) {
  return &heap_base;
}

// Sets up `arena` over the `capacity` bytes at `base`, of which `committed` exist so far.
KS_EXPORTED_AS(open_arena)
void ks_open_arena(ks_arena *arena, unsigned char *base, size_t capacity, size_t committed) {
  *arena = (ks_arena){.base = base, .capacity = capacity, .committed = committed, .commit = host_commit};
}
