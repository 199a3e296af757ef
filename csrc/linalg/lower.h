// The lower triangle of a symmetric or triangular matrix, as panels of four rows: 4 n^2 bytes, and already in
// the form that the micro-kernel reads. Panel p holds columns 0 to 4p + 3. Entries above the diagonal mean
// nothing. Rows past n are padded as in an identity matrix.
#pragma once

#include "linalg/panel.h"

typedef struct {
  double *data;
  size_t n;
} ks_lower;

static inline double *ks_lower_panel(ks_lower L, size_t panel) {
  return L.data + KS_TILE_AREA * (panel * (panel + 1) / 2);
}

static inline double *ks_lower_at(ks_lower L, size_t row, size_t col) {
  return ks_lower_panel(L, row / KS_TILE) + KS_TILE * col + row % KS_TILE;
}

// How many doubles `data` holds.
static inline size_t ks_lower_size(ks_lower L) {
  return (size_t)(ks_lower_panel(L, ks_panel_count(L.n)) - L.data);
}

ks_lower ks_take_lower(ks_arena *arena, size_t n);

ks_lower ks_take_lower_copy(ks_arena *arena, ks_lower A);

// Writes the padding rows. Whatever fills L calls this last.
void ks_pad_lower(ks_lower L);

// The same on the last panel alone, of a matrix of n rows, with this value on the diagonal.
void ks_pad_panel(size_t n, double diagonal, double *panel);

// Fills L from the lower triangle of the n x n matrix A.
void ks_lower_from(ks_matrix A, ks_lower L);

void ks_add_to_diagonal(ks_lower L, double value);

double ks_trace(ks_lower L);

// The greatest size of an entry.
double ks_largest_entry(ks_lower L);

// y = A x for the symmetric A, cut to its rows and columns from `first` on, which is a multiple of four.
// x and y have ks_padded(n) entries, and those of x past n are zero.
void ks_symmetric_product(ks_lower A, size_t first, const double *x, double *y);

// The share of that product of the panel whose first row is `top`. Take the panels in order.
void ks_symmetric_panel_product(const double *panel, size_t first, size_t top, const double *x, double *y);
