#include "model/pca.h"

#include "base/size.h"
#include "linalg/svd.h"
#include "linalg/vector.h"
#include "model/scaler.h"

#include <math.h>

// Entries that differ only by rounding count as tied, and the first decides, so the order of the rows cannot.
static void make_largest_positive(size_t n, double *component) {
  const double nearly_largest = ks_max_abs(n, component) * (1 - 1e-12);
  size_t first = 0;
  while (fabs(component[first]) < nearly_largest) first++;
  if (component[first] < 0) ks_scale(n, -1, component);
}

ks_status ks_fit_pca(ks_arena *arena, ks_matrix X, const ks_pca *pca) {
  const size_t count = pca->components.rows;
  KS_REQUIRE(count > 0 && count <= ks_min_size(X.rows, X.cols) && pca->components.cols == X.cols);
  const size_t mark = arena->used;
  const ks_matrix columns = ks_take_matrix(arena, X.cols, count);
  KS_TRY(arena->status);
  ks_column_means(X, pca->means);
  ks_standardise(X, pca->means, NULL);
  ks_svd svd;
  KS_TRY(ks_decompose_svd(arena, X, &svd));
  ks_basis_columns(&svd.right, columns);
  ks_transpose(columns, pca->components);

  const double largest = svd.values[0] > 0 ? svd.values[0] : 1;
  double total = 0;
  for (size_t k = 0; k < svd.count; k++) total += (svd.values[k] / largest) * (svd.values[k] / largest);
  for (size_t k = 0; k < count; k++) {
    make_largest_positive(X.cols, ks_row(pca->components, k));
    pca->variances[k] = svd.values[k] * svd.values[k] / (double)ks_max_size(X.rows - 1, 1);
    pca->ratios[k] = total > 0 ? (svd.values[k] / largest) * (svd.values[k] / largest) / total : 0;
  }
  ks_release(arena, mark);
  return KS_OK;
}
