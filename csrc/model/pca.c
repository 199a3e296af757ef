// The components are the eigenvectors of X'X for the centred X, or X' times those of XX' if that is smaller.
// Forming either is several times faster than an SVD of X, but buries small variances in the rounding of
// large ones. Where such a component is asked for, the SVD is used after all.
#include "model/pca.h"

#include "base/size.h"
#include "linalg/eigen.h"
#include "linalg/gemm.h"
#include "linalg/svd.h"
#include "linalg/vector.h"
#include "model/scaler.h"

#include <math.h>

// Of the largest variance. Above it, the products leave about twelve digits.
static const double LEAST_SHARE = 1e-3;

// Entries that differ only by rounding count as tied, and the first decides, so the order of the rows cannot.
void ks_make_largest_positive(size_t n, double *component) {
  const double nearly_largest = ks_max_abs(n, component) * (1 - 1e-12);
  size_t first = 0;
  while (fabs(component[first]) < nearly_largest) first++;
  if (component[first] < 0) ks_scale(n, -1, component);
}

// Both routes fill in the components, and put the sums of squares along them in the place of the variances.
static ks_status fit_by_svd(ks_arena *arena, ks_matrix X, const ks_pca *pca) {
  const ks_matrix columns = ks_take_matrix(arena, X.cols, pca->components.rows);
  KS_TRY(arena->status);
  ks_svd svd;
  KS_TRY(ks_decompose_svd(arena, X, &svd));
  ks_basis_columns(&svd.right, columns);
  ks_transpose(columns, pca->components);
  for (size_t k = 0; k < columns.cols; k++) pca->variances[k] = svd.values[k] * svd.values[k];
  return KS_OK;
}

static ks_status fit_by_products(ks_arena *arena, ks_matrix X, const ks_pca *pca, bool *fitted) {
  const bool tall = X.rows >= X.cols;
  const size_t size = ks_min_size(X.rows, X.cols), count = pca->components.rows;
  const ks_matrix products = ks_take_matrix(arena, size, size), vectors = ks_take_matrix(arena, size, count);
  KS_TRY(arena->status);
  KS_TRY(ks_syrk(arena, 1, X, tall ? KS_TRANSPOSED : KS_AS_IS, 0, products));
  ks_eigen eigen;
  KS_TRY(ks_symmetric_eigen(arena, products, &eigen));
  *fitted = eigen.values[count - 1] > LEAST_SHARE * eigen.values[0];
  if (!*fitted) return KS_OK;

  for (size_t k = 0; k < count; k++) pca->variances[k] = eigen.values[k];
  ks_basis_columns(&eigen.vectors, vectors);
  if (tall) {
    ks_transpose(vectors, pca->components);
    return KS_OK;
  }
  KS_TRY(ks_gemm(arena, 1, vectors, KS_TRANSPOSED, X, KS_AS_IS, 0, pca->components));
  for (size_t k = 0; k < count; k++) {
    double *component = ks_row(pca->components, k);
    ks_scale(X.cols, 1 / sqrt(ks_dot(X.cols, component, component)), component);
  }
  return KS_OK;
}

ks_status ks_fit_pca(ks_arena *arena, ks_matrix X, const ks_pca *pca) {
  const size_t count = pca->components.rows;
  KS_REQUIRE(count > 0 && count <= ks_min_size(X.rows, X.cols) && pca->components.cols == X.cols);
  ks_column_means(X, pca->means);
  ks_standardise(X, pca->means, NULL);
  double unit = 1, total = 0;
  KS_TRY(ks_normalise(X, &unit));
  for (size_t i = 0; i < X.rows; i++) total += ks_dot(X.cols, ks_row(X, i), ks_row(X, i));

  const size_t mark = arena->used;
  bool fitted = false;
  // Centred rows span one direction fewer than their number.
  if (count < X.rows) KS_TRY(fit_by_products(arena, X, pca, &fitted));
  ks_release(arena, mark);
  if (!fitted) KS_TRY(fit_by_svd(arena, X, pca));
  ks_release(arena, mark);

  for (size_t k = 0; k < count; k++) {
    ks_make_largest_positive(X.cols, ks_row(pca->components, k));
    pca->ratios[k] = total > 0 ? pca->variances[k] / total : 0;
    pca->variances[k] = pca->variances[k] / (double)ks_max_size(X.rows - 1, 1) * unit * unit;
  }
  return KS_OK;
}
