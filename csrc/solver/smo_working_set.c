#include "solver/smo_working_set.h"

#include "base/simd.h"

ks_working_set ks_take_working_set(ks_arena *arena, size_t n, size_t capacity) {
  ks_working_set set = {.capacity = capacity};
  set.members = ks_take(arena, capacity, sizeof *set.members);
  set.heap = ks_take(arena, capacity, sizeof *set.heap);
  set.chosen = ks_take(arena, n, sizeof *set.chosen);
  if (set.chosen) memset(set.chosen, 0, n * sizeof *set.chosen);
  return set;
}

static void keep_newest_free(ks_working_set *set, const ks_dual *dual) {
  size_t kept = 0;
  for (size_t i = set->count; i-- > 0;) {
    const size_t member = set->members[i];
    set->chosen[member] = kept < set->capacity / 2 && ks_is_free(dual, member);
    if (set->chosen[member]) set->members[set->count - ++kept] = member;
  }
  memmove(set->members, set->members + set->count - kept, kept * sizeof *set->members);
  set->count = kept;
}

// Puts `entry` in place of the least urgent candidate, which is at the root.
static void replace_root(ks_candidate *heap, size_t size, ks_candidate entry) {
  size_t place = 0;
  for (size_t child = 1; child < size; child = 2 * place + 1) {
    child += child + 1 < size && heap[child + 1].urgency < heap[child].urgency;
    if (entry.urgency <= heap[child].urgency) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = entry;
}

// Adds the `size` outsiders with the largest sign * (residual + offset), of those where it exceeds `least`.
static void add_most_urgent(ks_working_set *set, const ks_dual *dual, const double *offsets, double sign,
                            double least, size_t size) {
  ks_candidate *heap = set->heap;
  for (size_t i = 0; i < size; i++) heap[i] = (ks_candidate){least, SIZE_MAX};
  for (size_t i = 0; i < dual->n; i += 2) {
    const f64x2 urgency = sign * (f64x2_load(dual->residual + i) + f64x2_load(offsets + i));
    if (!mask64x2_any(urgency > f64x2_splat(heap[0].urgency))) continue;
    if (urgency[0] > heap[0].urgency && !set->chosen[i])
      replace_root(heap, size, (ks_candidate){urgency[0], i});
    if (urgency[1] > heap[0].urgency && !set->chosen[i + 1])
      replace_root(heap, size, (ks_candidate){urgency[1], i + 1});
  }
  for (size_t i = 0; i < size; i++) {
    if (heap[i].member == SIZE_MAX) continue;
    set->chosen[heap[i].member] = true;
    set->members[set->count++] = heap[i].member;
  }
}

void ks_renew_working_set(ks_working_set *set, const ks_dual *dual, ks_slopes slopes) {
  keep_newest_free(set, dual);
  const size_t each = (set->capacity - set->count) / 2;
  add_most_urgent(set, dual, dual->rise, 1, slopes.lowest, each);
  add_most_urgent(set, dual, dual->fall, -1, -slopes.highest, each);
}
