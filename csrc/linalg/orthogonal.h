// An orthogonal matrix, kept as the steps that built it: Q = H_0 H_1 ... G_0 G_1 ..., Householder reflections
// and then plane rotations. Applying it to one vector costs O(n^2), where forming it would cost O(n^3). A
// least-squares solve or a few principal components never need more.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// Turns the pair of coordinates (x_i, x_j) into (c x_i + s x_j, c x_j - s x_i).
typedef struct {
  uint32_t i, j;
  double c, s;
} ks_rotation;

typedef struct ks_rotation_chunk ks_rotation_chunk;

typedef struct {
  ks_matrix reflectors; // H_k = I - v v', with v in row k from column k + offset on; Q is cols x cols
  size_t offset;
  ks_rotation_chunk *first, *last;
  ks_matrix outer; // if it has rows: longer reflectors, with no offset, that come before H_0 and set Q's size
} ks_orthogonal;

// Overwrites x with the v for which (I - v v') x = (beta, 0, ..., 0), and returns beta.
double ks_make_reflector(size_t n, double *x);

// The rotation that turns (x, z) into (r, 0).
ks_rotation ks_make_rotation(size_t i, size_t j, double x, double z, double *r);

// Appends a rotation to Q. A lack of room shows in arena->status.
void ks_record_rotation(ks_arena *arena, ks_orthogonal *Q, ks_rotation rotation);

// Sorts `values` into descending order, and the leading columns of Q and P (unless NULL) along with them.
void ks_sort_descending(ks_arena *arena, size_t n, double *values, ks_orthogonal *Q, ks_orthogonal *P);

// B = Q' B: the coordinates of B's columns in the basis Q.
void ks_to_basis(const ks_orthogonal *Q, ks_matrix B);

// B = Q B.
void ks_from_basis(const ks_orthogonal *Q, ks_matrix B);

// Applies some reflectors to each row of X, at the speed of a matrix product. Reflector k is in row k from
// column k on. `backward` takes the last of them first, as ks_from_basis does.
ks_status ks_reflect_rows(ks_arena *arena, ks_matrix reflectors, bool backward, ks_matrix X);

// Fills B with the leading columns of Q.
void ks_basis_columns(const ks_orthogonal *Q, ks_matrix B);

// Divides A by the power of two that brings its largest entry near 1, so that squares neither overflow nor
// vanish.
ks_status ks_normalise(ks_matrix A, double *scale);
