// The kernel matrix of a problem that may be too large to hold: blocks of it, and sums of its rows.
#pragma once

#include "kernel/gram.h"

// Some of the training rows. With KS_PRECOMPUTED, X is the square kernel matrix of them all.
typedef struct {
  ks_kernel kernel;
  ks_matrix X;
  const size_t *rows;
  size_t n;
} ks_sample;

// A multiple of one row of a sample's kernel matrix.
typedef struct {
  size_t member; // its place in the sample
  double factor;
  bool keep; // whether the row is likely to be asked for again
} ks_row_term;

// Writes the sample's kernel matrix to the top left of K.
ks_status ks_sample_gram(ks_arena *arena, ks_sample sample, ks_matrix K);

// Writes its diagonal alone.
ks_status ks_sample_diagonal(ks_arena *arena, ks_sample sample, double *diagonal);

// values[j] -= the sum over the terms of factor * k(that member of `from`, member j of `to`). Keeps nothing.
ks_status ks_subtract_across(ks_arena *arena, ks_sample from, size_t count, const ks_row_term *terms,
                             ks_sample to, double *values);

// A sample laid out for computing rows against it.
typedef struct {
  ks_sample sample;
  const double *packed;
  double *panel;
  ks_matrix strip;
} ks_row_maker;

// It takes memory from the top of the arena as it fills, so that a job with few support vectors stays small.
// While it is open, whatever else is taken must be released before the cache is next used.
typedef struct {
  ks_row_maker maker;
  ks_matrix whole;  // the whole kernel matrix, if that was asked for; else it has no rows
  double **row_of;  // for each member, its row or NULL
  bool *wanted;     // for each member, whether its row was used since the hand last passed
  size_t hand;      // the member at which the search for a row to evict goes on
  size_t room;      // rows that may yet be taken from the arena
  ks_matrix spare;  // rows taken and not yet used
  size_t held;      // rows in use
  size_t overflows; // rows that found the cache full
} ks_row_cache;

// Holds at most `bytes` of kernel values. With `whole`, they are all computed at once if they fit.
ks_status ks_open_row_cache(ks_arena *arena, ks_sample sample, size_t bytes, bool whole, ks_row_cache *cache);

// Writes the kernel matrix of `count` members to the top left of K.
ks_status ks_cached_block(ks_arena *arena, const ks_row_cache *cache, size_t count, const size_t *members,
                          ks_matrix K);

// values -= the sum of the terms, which name distinct members and are left in another order.
ks_status ks_subtract_rows(ks_arena *arena, ks_row_cache *cache, size_t count, ks_row_term *terms,
                           double *values);
