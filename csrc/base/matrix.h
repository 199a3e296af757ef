// A row-major view of doubles that someone else owns. js/wasm/call.js writes this layout.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  double *data;
  size_t rows;
  size_t cols;
  size_t stride; // doubles from one row to the next
} ks_matrix;

static inline ks_matrix ks_view(double *data, size_t rows, size_t cols) {
  return (ks_matrix){data, rows, cols, cols};
}

static inline double *ks_row(ks_matrix A, size_t row) {
  return A.data + row * A.stride;
}

static inline ks_matrix ks_block(ks_matrix A, size_t row, size_t col, size_t rows, size_t cols) {
  return (ks_matrix){ks_row(A, row) + col, rows, cols, A.stride};
}

static inline bool ks_has_shape(ks_matrix A, size_t rows, size_t cols) {
  return A.rows == rows && A.cols == cols;
}

void ks_fill(ks_matrix A, double value);

void ks_copy(ks_matrix from, ks_matrix to);

// `to` must not overlap `from`.
void ks_transpose(ks_matrix from, ks_matrix to);

// Copies the lower triangle of a square matrix onto its upper triangle.
void ks_mirror_lower(ks_matrix A);
