#include "model/generators.h"

#include "model/spacing.h"

#include <math.h>

static const double PI = 3.141592653589793;

// The size of one of `groups` near-equal groups, the early ones larger.
static size_t group_size(size_t n, size_t groups, size_t group) {
  return n / groups + (group < n % groups);
}

static void put_point(ks_matrix X, size_t row, double first, double second) {
  ks_row(X, row)[0] = first;
  ks_row(X, row)[1] = second;
}

void ks_moons(ks_matrix X, double *y) {
  const size_t upper = X.rows / 2;
  for (size_t i = 0; i < X.rows; i++) {
    y[i] = i >= upper;
    if (i < upper) {
      const double angle = ks_spaced(0, PI, upper, i);
      put_point(X, i, cos(angle), sin(angle));
    } else {
      const double angle = ks_spaced(0, PI, X.rows - upper, i - upper);
      put_point(X, i, 1 - cos(angle), 1 - sin(angle) - 0.5);
    }
  }
}

void ks_circles(double factor, ks_matrix X, double *y) {
  const size_t outer = X.rows / 2;
  for (size_t i = 0; i < X.rows; i++) {
    const bool inner = i >= outer;
    // One more step than there are points, because the end of the turn is its start.
    const double angle = ks_spaced(0, 2 * PI, (inner ? X.rows - outer : outer) + 1, inner ? i - outer : i);
    const double radius = inner ? factor : 1;
    put_point(X, i, cos(angle) * radius, sin(angle) * radius);
    y[i] = inner;
  }
}

static const double *draw_in_square(ks_random *random, double *point) {
  for (size_t j = 0; j < 2; j++) point[j] = -1 + 2 * ks_random_sample(random);
  return point;
}

void ks_xor(ks_random *random, ks_matrix X, double *y) {
  for (size_t i = 0; i < X.rows; i++) {
    const double *point = draw_in_square(random, ks_row(X, i));
    y[i] = (point[0] > 0) != (point[1] > 0);
  }
}

void ks_checkerboard(ks_random *random, ks_matrix X, double *y) {
  for (size_t i = 0; i < X.rows; i++) {
    const double *point = draw_in_square(random, ks_row(X, i));
    y[i] = sin(2 * PI * point[0]) * cos(2 * PI * point[1]) > 0;
  }
}

void ks_spiral(ks_random *random, size_t arms, double noise, ks_matrix X, double *y) {
  for (size_t arm = 0, row = 0; arm < arms; arm++) {
    const size_t n = group_size(X.rows, arms, arm);
    const double start = 4 * (double)arm;
    for (size_t i = 0; i < n; i++, row++) {
      const double angle = ks_spaced(start, start + 4, n, i) + noise * ks_random_normal(random);
      const double radius = ks_spaced(0, 1, n, i);
      put_point(X, row, radius * sin(angle), radius * cos(angle));
      y[row] = (double)arm;
    }
  }
}

void ks_blobs(ks_random *random, ks_matrix centres, const double *spreads, ks_matrix X, double *y) {
  for (size_t blob = 0, row = 0; blob < centres.rows; blob++) {
    const double *centre = ks_row(centres, blob);
    for (size_t i = group_size(X.rows, centres.rows, blob); i > 0; i--, row++) {
      for (size_t j = 0; j < X.cols; j++)
        ks_row(X, row)[j] = centre[j] + spreads[blob] * ks_random_normal(random);
      y[row] = (double)blob;
    }
  }
}

double ks_curve(double x) {
  return exp(cos(3 * x)) + 4 * cos(2 * x) + sin(x) + cos(x) / 2;
}
