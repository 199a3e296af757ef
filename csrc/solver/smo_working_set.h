// Chooses the variables that SMO works on next, when there are too many to work on at once.
#pragma once

#include "solver/smo.h"

typedef struct {
  double urgency;
  size_t member;
} ks_candidate;

typedef struct {
  size_t capacity, count;
  size_t *members; // the oldest first
  bool *chosen;    // for each variable of the problem, whether it is a member
  ks_candidate *heap;
} ks_working_set;

// An empty set for a problem of n variables. Check the arena's status.
ks_working_set ks_take_working_set(ks_arena *arena, size_t n, size_t capacity);

// Keeps the newest free members, up to half the capacity, which stops successive sets from undoing each
// other's work. The rest of the room goes to the variables that gain most from rising and from falling.
void ks_renew_working_set(ks_working_set *set, const ks_dual *dual, ks_slopes slopes);
