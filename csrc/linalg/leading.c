// Block Lanczos with full reorthogonalisation (Golub and Van Loan, Matrix Computations, section 10.3). A
// block as tall as the number of vectors wanted finds a repeated eigenvalue as often as it counts. Where the
// basis would grow too large to pay, A is decomposed in full.
#include "linalg/leading.h"

#include "base/random.h"
#include "base/size.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <float.h>
#include <math.h>

enum { LEAST_BLOCK = 4, FEWEST_BLOCKS = 12, MOST_BLOCKS = 100 };

// A residual below this share of A's norm is as small as the full decomposition would leave.
static const double SETTLED = 64 * DBL_EPSILON;

typedef struct {
  ks_matrix basis;     // Q, with orthonormal rows
  ks_matrix images;    // Q A
  ks_matrix projected; // the lower triangle of Q A Q'
  size_t size;         // the rows in use
} krylov_space;

static ks_matrix rows_of(ks_matrix A, size_t first, size_t count) {
  return ks_block(A, first, 0, count, A.cols);
}

static double length_of(size_t n, const double *x) {
  return sqrt(ks_dot(n, x, x));
}

// `norm` gets the largest size of any eigenvalue.
static ks_status decompose(ks_arena *arena, ks_matrix A, double *values, ks_matrix vectors, double *norm) {
  const size_t mark = arena->used;
  const ks_matrix columns = ks_take_matrix(arena, A.rows, vectors.rows);
  KS_TRY(arena->status);
  KS_TRY(ks_require_square(arena, A.rows, KS_EIGEN_BYTES));
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, A, &eigen));
  for (size_t k = 0; k < vectors.rows; k++) values[k] = eigen.values[k];
  *norm = ks_max_abs(A.rows, eigen.values);
  ks_basis_columns(&eigen.vectors, columns);
  ks_transpose(columns, vectors);
  ks_release(arena, mark);
  return KS_OK;
}

// Makes x a unit vector orthogonal to the rows of Q. A pass that cancels most of x leaves rounding that is
// not orthogonal, so it is repeated; if nothing is left, any new direction serves.
static void orthonormalise(ks_matrix Q, double *x, double *overlaps, ks_random *random) {
  for (;;) {
    const double before = length_of(Q.cols, x);
    if (before < DBL_EPSILON * DBL_EPSILON) {
      for (size_t j = 0; j < Q.cols; j++) x[j] = ks_random_sample(random) - 0.5;
      continue;
    }
    ks_dot_rows(Q, x, overlaps);
    ks_subtract_combination(Q, overlaps, x);
    const double after = length_of(Q.cols, x);
    if (after < 0.7 * before) continue;
    ks_scale(Q.cols, 1 / after, x);
    return;
  }
}

// Appends the last block's images, less what the basis already holds of them.
static ks_status extend(ks_arena *arena, ks_matrix A, krylov_space *space, size_t block, ks_random *random) {
  const size_t old = space->size, mark = arena->used;
  const ks_matrix fresh = rows_of(space->basis, old, block), images = rows_of(space->images, old, block);
  double *overlaps = ks_take_doubles(arena, old + block);
  KS_TRY(arena->status);
  if (old == 0)
    ks_fill(fresh, 0);
  else {
    ks_copy(rows_of(space->images, old - block, block), fresh);
    KS_TRY(ks_gemm(arena, -1, ks_block(space->projected, old - block, 0, block, old), KS_AS_IS,
                   rows_of(space->basis, 0, old), KS_AS_IS, 1, fresh));
  }
  for (; space->size < old + block; space->size++)
    orthonormalise(rows_of(space->basis, 0, space->size), ks_row(space->basis, space->size), overlaps,
                   random);
  ks_release(arena, mark);
  KS_TRY(ks_gemm(arena, 1, fresh, KS_AS_IS, A, KS_TRANSPOSED, 0, images));
  return ks_gemm(arena, 1, images, KS_AS_IS, rows_of(space->basis, 0, space->size), KS_TRANSPOSED, 0,
                 ks_block(space->projected, old, 0, block, space->size));
}

// The best estimates within the space (Rayleigh and Ritz), and whether they are eigenvectors of A.
static ks_status estimate(ks_arena *arena, const krylov_space *space, double *values, ks_matrix vectors,
                          bool *settled) {
  const size_t m = space->size, n = vectors.cols, mark = arena->used;
  const ks_matrix T = ks_take_matrix(arena, m, m), mixtures = ks_take_matrix(arena, vectors.rows, m);
  const ks_matrix residuals = ks_take_matrix(arena, vectors.rows, n);
  KS_TRY(arena->status);
  ks_copy(ks_block(space->projected, 0, 0, m, m), T);
  ks_mirror_lower(T);
  double norm = 0;
  KS_TRY(decompose(arena, T, values, mixtures, &norm));
  KS_TRY(ks_gemm(arena, 1, mixtures, KS_AS_IS, rows_of(space->basis, 0, m), KS_AS_IS, 0, vectors));
  KS_TRY(ks_gemm(arena, 1, mixtures, KS_AS_IS, rows_of(space->images, 0, m), KS_AS_IS, 0, residuals));
  *settled = true;
  for (size_t k = 0; k < vectors.rows; k++) {
    ks_add_scaled(n, -values[k], ks_row(vectors, k), ks_row(residuals, k));
    if (length_of(n, ks_row(residuals, k)) > SETTLED * norm) *settled = false;
  }
  ks_release(arena, mark);
  return KS_OK;
}

static ks_status try_lanczos(ks_arena *arena, ks_matrix A, double *values, ks_matrix vectors, bool *settled) {
  const size_t n = A.rows, block = ks_max_size(vectors.rows, LEAST_BLOCK);
  const size_t most = ks_min_size(n / 3 / block, MOST_BLOCKS) * block;
  if (most < FEWEST_BLOCKS * block) return KS_OK;
  krylov_space space = {.basis = ks_take_matrix(arena, most, n)};
  space.images = ks_take_matrix(arena, most, n);
  space.projected = ks_take_matrix(arena, most, most);
  KS_TRY(arena->status);
  ks_fill(space.projected, 0);
  ks_random random;
  ks_random_seed(&random, 0);
  // An estimate costs the cube of the size, so they are made ever more rarely.
  for (size_t due = 6 * block; space.size < most && !*settled; due += due / 4) {
    while (space.size < ks_min_size(due, most)) KS_TRY(extend(arena, A, &space, block, &random));
    KS_TRY(estimate(arena, &space, values, vectors, settled));
  }
  return KS_OK;
}

ks_status ks_leading_eigen(ks_arena *arena, ks_matrix A, double *values, ks_matrix vectors) {
  KS_REQUIRE(A.cols == A.rows && vectors.cols == A.rows && vectors.rows > 0 && vectors.rows <= A.rows);
  double unit = 1, norm = 0;
  KS_TRY(ks_normalise(A, &unit));
  const size_t mark = arena->used;
  bool settled = false;
  KS_TRY(try_lanczos(arena, A, values, vectors, &settled));
  ks_release(arena, mark);
  if (!settled) KS_TRY(decompose(arena, A, values, vectors, &norm));
  ks_scale(vectors.rows, unit, values);
  return KS_OK;
}
