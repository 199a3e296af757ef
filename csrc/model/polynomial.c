#include "model/polynomial.h"

#include "base/simd.h"
#include "base/size.h"

// A term's own feature is its first, so feature j may go before any term of one degree less that starts at j
// or later. Those are a tail of that degree's list.
ks_status ks_list_terms(size_t features, size_t degree, bool distinct, ks_terms terms) {
  KS_REQUIRE(terms.count > 0);
  terms.parent[0] = 0;
  terms.feature[0] = INT32_MAX;
  size_t listed = 1;
  for (size_t level = 0, start = 0; level < degree; level++) {
    const size_t end = listed;
    for (int32_t j = 0; j < (int32_t)features; j++) {
      while (start < end && terms.feature[start] < j + distinct) start++;
      KS_REQUIRE(end - start <= terms.count - listed);
      for (size_t parent = start; parent < end; parent++, listed++) {
        terms.parent[listed] = (int32_t)parent;
        terms.feature[listed] = j;
      }
    }
    start = end;
  }
  return listed == terms.count ? KS_OK : KS_BAD_ARGUMENT;
}

// A term with powers k of total m has the coefficient d! / ((d - m)! k_1! ... k_p!) gamma^m coef0^(d - m).
ks_status ks_kernel_weights(ks_arena *arena, ks_terms terms, size_t degree, double gamma, double coef0,
                            double *weights) {
  struct {
    double multinomial, total, first_power;
  } *of = ks_take(arena, terms.count, sizeof *of);
  KS_TRY(arena->status);
  const double d = (double)degree;
  of[0].multinomial = 1;
  of[0].total = of[0].first_power = 0;
  for (size_t t = 1; t < terms.count; t++) {
    const int32_t parent = terms.parent[t];
    of[t].total = of[parent].total + 1;
    of[t].first_power = terms.feature[t] == terms.feature[parent] ? of[parent].first_power + 1 : 1;
    of[t].multinomial = of[parent].multinomial * (d - of[parent].total) / of[t].first_power;
  }
  for (size_t t = 0; t < terms.count; t++)
    weights[t] = sqrt(of[t].multinomial) * pow(gamma, of[t].total / 2) * pow(coef0, (d - of[t].total) / 2);
  return KS_OK;
}

// Two rows at a time, one in each lane. An odd last row fills both.
ks_status ks_expand_terms(ks_arena *arena, ks_terms terms, const double *weights, const int32_t *chosen,
                          ks_matrix X, ks_matrix expanded) {
  KS_REQUIRE(X.rows == expanded.rows);
  for (size_t j = 0; j < expanded.cols; j++) KS_REQUIRE((size_t)chosen[j] < terms.count);
  f64x2 *values = ks_take(arena, terms.count, sizeof *values);
  KS_TRY(arena->status);
  values[0] = f64x2_splat(1);
  for (size_t i = 0; i < X.rows; i += 2) {
    const size_t next = ks_min_size(i + 1, X.rows - 1);
    const double *first = ks_row(X, i);
    const double *second = ks_row(X, next);
    for (size_t t = 1; t < terms.count; t++)
      values[t] = values[terms.parent[t]] * f64x2_gather(first + terms.feature[t], second + terms.feature[t]);
    for (size_t j = 0; j < expanded.cols; j++) {
      const f64x2 weighted = values[chosen[j]] * f64x2_load_splat(weights + chosen[j]);
      ks_row(expanded, i)[j] = weighted[0];
      ks_row(expanded, next)[j] = weighted[1];
    }
  }
  return KS_OK;
}
