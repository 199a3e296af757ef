// With u and v the axes and c a centre less the origin, the distance from c to a grid point splits into
//
//   RBF, u orthogonal to v:   |u|^2 (s - a)^2 + |v|^2 (t - b)^2 + |c - a u - b v|^2,
//     with a = c.u / |u|^2 and b = c.v / |v|^2;
//   Laplacian, no feature in both axes:   the sum of |s u_k - c_k| over the features of u,
//     plus that of |t v_k - c_k| over the others.
//
// So the kernel is A[centre][s] * B[centre][t], and the surface is (weights * B)' A.
#include "kernel/surface.h"

#include "base/size.h"
#include "kernel/polynomial_surface.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"
#include "math/exp.h"

enum { BLOCK_CENTERS = 256 };

// The cosine between the axes is also the relative error that it leaves in a distance.
static const double LARGEST_COSINE = 1e-12;

bool ks_is_separable(ks_kernel kernel, ks_matrix plane) {
  if (ks_is_low_polynomial(kernel)) return true;
  const size_t d = plane.cols;
  const double *u = ks_row(plane, 1), *v = ks_row(plane, 2);
  if (ks_traits(kernel)->factors == KS_SQUARE_FACTORS) {
    const double lengths = sqrt(ks_dot(d, u, u)) * sqrt(ks_dot(d, v, v));
    return isnormal(lengths) && fabs(ks_dot(d, u, v)) <= LARGEST_COSINE * lengths;
  }
  bool disjoint = ks_traits(kernel)->factors == KS_ABSOLUTE_FACTORS;
  for (size_t k = 0; k < d; k++) disjoint = disjoint && (u[k] == 0 || v[k] == 0);
  return disjoint;
}

// One direction of the grid, with a row of `factors` for each centre of the current block.
typedef struct {
  const double *axis;
  double *positions;
  ks_matrix factors;
} direction;

static direction take_direction(ks_arena *arena, const double *axis, const double *range, size_t count) {
  const direction taken = {axis, ks_take_doubles(arena, count), ks_take_matrix(arena, BLOCK_CENTERS, count)};
  for (size_t i = 0; taken.positions && i < count; i++)
    taken.positions[i] = ks_grid_position(range, count, i);
  return taken;
}

// Writes the part of the squared distance that lies along the axis, and removes that part from `offset`.
static void squared_distances_along(direction along, size_t d, double *offset, double *distances) {
  const double length_squared = ks_dot(d, along.axis, along.axis);
  const double foot = ks_dot(d, offset, along.axis) / length_squared;
  ks_add_scaled(d, -foot, along.axis, offset);
  for (size_t i = 0; i < along.factors.cols; i++)
    distances[i] = length_squared * (along.positions[i] - foot) * (along.positions[i] - foot);
}

// The same for the sum of absolute differences.
static void absolute_distances_along(direction along, size_t d, double *offset, double *distances) {
  ks_fill(ks_view(distances, 1, along.factors.cols), 0);
  for (size_t k = 0; k < d; k++) {
    if (along.axis[k] == 0) continue;
    for (size_t i = 0; i < along.factors.cols; i++)
      distances[i] += fabs(along.positions[i] * along.axis[k] - offset[k]);
    offset[k] = 0;
  }
}

static void factor_center(ks_kernel kernel, size_t d, double *offset, direction x, direction y, size_t row) {
  double *across = ks_row(x.factors, row), *up = ks_row(y.factors, row);
  double off_plane = 0;
  if (ks_traits(kernel)->factors == KS_SQUARE_FACTORS) {
    squared_distances_along(x, d, offset, across);
    squared_distances_along(y, d, offset, up);
    off_plane = ks_dot(d, offset, offset);
  } else {
    absolute_distances_along(x, d, offset, across);
    absolute_distances_along(y, d, offset, up);
    for (size_t k = 0; k < d; k++) off_plane += fabs(offset[k]);
  }
  ks_shift(y.factors.cols, off_plane, up);
  ks_exp_scaled(x.factors.cols, -kernel.gamma, across);
  ks_exp_scaled(y.factors.cols, -kernel.gamma, up);
}

ks_status ks_separable_surface(ks_arena *arena, const ks_expansion *f, const ks_grid *grid,
                               ks_matrix values) {
  const size_t d = grid->plane.cols, width = grid->width, height = grid->height;
  KS_REQUIRE(grid->plane.rows == 3 && ks_is_separable(f->kernel, grid->plane));
  KS_REQUIRE(ks_has_shape(f->centers, f->weights.cols, d));
  KS_REQUIRE(ks_has_shape(values, f->weights.rows, ks_product(width, height)));
  if (ks_is_low_polynomial(f->kernel)) return ks_polynomial_surface(arena, f, grid, values);
  const size_t mark = arena->used;
  const direction x = take_direction(arena, ks_row(grid->plane, 1), grid->ranges, width);
  const direction y = take_direction(arena, ks_row(grid->plane, 2), grid->ranges + 2, height);
  const ks_matrix weighted = ks_take_matrix(arena, BLOCK_CENTERS, height);
  double *offset = ks_take_doubles(arena, d);
  KS_TRY(arena->status);

  for (size_t o = 0; o < values.rows; o++) ks_fill(ks_block(values, o, 0, 1, values.cols), f->intercepts[o]);
  for (size_t first = 0; first < f->centers.rows; first += BLOCK_CENTERS) {
    const size_t count = ks_min_size(BLOCK_CENTERS, f->centers.rows - first);
    for (size_t j = 0; j < count; j++) {
      memcpy(offset, ks_row(f->centers, first + j), d * sizeof *offset);
      ks_add_scaled(d, -1, ks_row(grid->plane, 0), offset);
      factor_center(f->kernel, d, offset, x, y, j);
    }
    const ks_matrix B = ks_block(weighted, 0, 0, count, height);
    for (size_t o = 0; o < values.rows; o++) {
      ks_copy(ks_block(y.factors, 0, 0, count, height), B);
      for (size_t j = 0; j < count; j++) ks_scale(height, ks_row(f->weights, o)[first + j], ks_row(B, j));
      KS_TRY(ks_gemm(arena, 1, B, KS_TRANSPOSED, ks_block(x.factors, 0, 0, count, width), KS_AS_IS, 1,
                     ks_view(ks_row(values, o), height, width)));
    }
  }
  ks_release(arena, mark);
  return KS_OK;
}
