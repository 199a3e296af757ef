#include "base/matrix.h"

#include "base/simd.h"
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
    for (size_t j = 0; j + 2 <= from.cols; j += 2) {
      double *first = ks_row(to, j), *second = ks_row(to, j + 1);
      size_t i = top;
      for (; i + 2 <= bottom; i += 2) {
        const f64x2 upper = f64x2_load(ks_row(from, i) + j), lower = f64x2_load(ks_row(from, i + 1) + j);
        f64x2_store(first + i, f64x2_firsts(upper, lower));
        f64x2_store(second + i, f64x2_seconds(upper, lower));
      }
      if (i < bottom) {
        first[i] = ks_row(from, i)[j];
        second[i] = ks_row(from, i)[j + 1];
      }
    }
    for (size_t i = top; from.cols % 2 && i < bottom; i++)
      ks_row(to, from.cols - 1)[i] = ks_row(from, i)[from.cols - 1];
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
