// Support vector machines: f(x) = intercept + sum of b_i k(x, x_i), where f minimises
//
//   classification:   |f|^2 / 2 + C sum of weight_i max(0, 1 - y_i f(x_i)),   with y_i = -1 or 1
//   regression:       |f|^2 / 2 + C sum of weight_i max(0, |y_i - f(x_i)| - epsilon)
//   one class:        |f|^2 / 2 + nu W intercept + sum of weight_i max(0, -f(x_i)),   with W the total weight
//
// With nu, classification finds its own margin rho in place of 1, at C = 1 and with a reward of nu W rho, and
// f is then divided by rho. Regression finds its own epsilon, at a price of C nu W epsilon.
//
// Each is a choice of targets and bounds for the dual in solver/smo.h.
//
// A classifier has a machine for each pair of classes, in the order 0-1, 0-2, ..., 1-2, .... Its values are
// positive for the first class of the pair, or for the second if there are only two classes. As in LIBSVM,
// the coefficients have a row for each opponent: those of a row of class c against class o are in row o if o
// < c, and in row o - 1 otherwise.
#pragma once

#include "solver/smo_path.h"

#include <stdint.h>

// The rows in order of class: class c has those from order[starts[c]] up to order[starts[c + 1]].
typedef struct {
  size_t count;
  const int32_t *starts;
  const int32_t *order;
  const double *weights; // of each row of X, or NULL
} ks_svm_classes;

static inline size_t ks_pair_count(size_t classes) {
  return classes * (classes - 1) / 2;
}

// `coefs` gets classes - 1 rows for each setting, with a column for each entry of `order`. `reports` gets an
// entry for each setting and pair, the pair varying fastest. With `by_nu`, each setting's C is 1, and its nu
// is at most twice the smaller class's share of the weight of every pair.
//
// Only the pairs from `first_pair` up to `end_pair` are solved. The entries of the others are left as they
// are.
ks_status ks_svc(ks_arena *arena, ks_kernel kernel, ks_matrix X, const ks_svm_classes *classes, bool by_nu,
                 size_t first_pair, size_t end_pair, const ks_smo_options *options, ks_matrix coefs,
                 ks_smo_report *reports);

// `coefs` gets a row, and `reports` an entry, for each setting. `weights` may be NULL.
ks_status ks_svr(ks_arena *arena, ks_kernel kernel, ks_matrix X, const double *y, const double *weights,
                 bool by_nu, const ks_smo_options *options, ks_matrix coefs, ks_smo_report *reports);

// The same for one class. Each setting's C is 1.
ks_status ks_one_class_svm(ks_arena *arena, ks_kernel kernel, ks_matrix X, const double *weights,
                           const ks_smo_options *options, ks_matrix coefs, ks_smo_report *reports);

// The machines of one or more settings, laid out as above. `f.centers` are in order of class, and `starts`
// marks the classes among them. A regressor counts as two classes, divided anywhere.
typedef struct {
  ks_expansion f;
  size_t classes;
  const int32_t *starts;
} ks_svm_machines;

// `values` gets a block of X.rows rows for each setting, with a column for each pair.
ks_status ks_svm_values(ks_arena *arena, const ks_svm_machines *machines, ks_matrix X, ks_matrix values);

// Turns the values of the pairs into a score for each class: the number of pairs that it wins. With
// `confidence`, a term of less than 1/3 is added that grows with the sum of its values.
ks_status ks_svm_votes(ks_matrix values, bool confidence, ks_matrix scores);
