#include "kernel/grid.h"

#include "base/size.h"

double ks_grid_position(const double *range, size_t count, size_t i) {
  return i > 0 && i + 1 == count
             ? range[1]
             : range[0] + (double)i * ((range[1] - range[0]) / (double)ks_max_size(count - 1, 1));
}

ks_status ks_grid_points(const ks_grid *grid, size_t first, ks_matrix points) {
  KS_REQUIRE(ks_has_shape(grid->plane, 3, points.cols) && grid->width > 0);
  const double *origin = ks_row(grid->plane, 0), *u = ks_row(grid->plane, 1), *v = ks_row(grid->plane, 2);
  for (size_t i = 0; i < points.rows; i++) {
    const double s = ks_grid_position(grid->ranges, grid->width, (first + i) % grid->width);
    const double t = ks_grid_position(grid->ranges + 2, grid->height, (first + i) / grid->width);
    double *point = ks_row(points, i);
    for (size_t k = 0; k < points.cols; k++) point[k] = origin[k] + s * u[k] + t * v[k];
  }
  return KS_OK;
}
