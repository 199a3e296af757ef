#include "base/matrix.h"

#include "base/size.h"

#include <string.h>

// Side of the squares that a transposition moves, so that both stay in the first-level cache.
enum { SQUARE = 32 };

void ks_fill(ks_matrix A, double value) {
  for (size_t i = 0; i < A.rows; i++) {
    double *row = ks_row(A, i);
    for (size_t j = 0; j < A.cols; j++) row[j] = value;
  }
}

void ks_copy(ks_matrix from, ks_matrix to) {
  for (size_t i = 0; i < from.rows; i++) memcpy(ks_row(to, i), ks_row(from, i), from.cols * sizeof(double));
}

void ks_transpose(ks_matrix from, ks_matrix to) {
  for (size_t top = 0; top < from.rows; top += SQUARE) {
    const size_t bottom = ks_min_size(top + SQUARE, from.rows);
    for (size_t j = 0; j < from.cols; j++) {
      double *target = ks_row(to, j);
      for (size_t i = top; i < bottom; i++) target[i] = ks_row(from, i)[j];
    }
  }
}

void ks_mirror_lower(ks_matrix A) {
  for (size_t top = 0; top < A.rows; top += SQUARE) {
    const size_t rows = ks_min_size(SQUARE, A.rows - top);
    ks_transpose(ks_block(A, top, 0, rows, top), ks_block(A, 0, top, top, rows));
    for (size_t i = top; i < top + rows; i++)
      for (size_t j = top; j < i; j++) ks_row(A, j)[i] = ks_row(A, i)[j];
  }
}
