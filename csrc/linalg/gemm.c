// Both operands are packed a block at a time, so that a panel of A stays in the first-level cache while a
// block of B streams past it from the second.
#include "linalg/gemm.h"

#include "base/size.h"
#include "linalg/tile.h"
#include "linalg/vector.h"

enum { BLOCK_DEPTH = 320, BLOCK_COLUMNS = 320, BLOCK_ROWS = 32 };
_Static_assert(BLOCK_COLUMNS % BLOCK_ROWS == 0, "a block of rows lies within one block of columns");

// A matrix seen as `count` vectors of length `depth`: its rows, or its columns.
typedef struct {
  ks_matrix matrix;
  bool by_rows;
  size_t count;
  size_t depth;
} operand;

static operand operand_of(ks_matrix A, bool by_rows) {
  return (operand){A, by_rows, by_rows ? A.rows : A.cols, by_rows ? A.cols : A.rows};
}

static void pack(operand from, size_t first, size_t count, size_t start, size_t depth, double *panels) {
  if (from.by_rows)
    ks_pack_rows(ks_block(from.matrix, first, start, count, depth), panels);
  else
    ks_pack_columns(ks_block(from.matrix, start, first, depth, count), panels);
}

// A tile that hangs over the edge of C goes through a buffer.
static void update_edge(size_t depth, const double *a, const double *b, double alpha, ks_matrix edge) {
  double buffer[KS_TILE_AREA] = {0};
  ks_tile_update(depth, a, b, alpha, buffer, KS_TILE);
  for (size_t i = 0; i < edge.rows; i++)
    for (size_t j = 0; j < edge.cols; j++) ks_row(edge, i)[j] += buffer[KS_TILE * i + j];
}

// Row i of the block is needed only up to column i + reach.
static void update_block(size_t depth, const double *a, const double *b, double alpha, ks_matrix C,
                         size_t reach) {
  for (size_t i = 0; i < C.rows; i += KS_TILE) {
    const size_t rows = ks_min_size(KS_TILE, C.rows - i);
    for (size_t j = 0; j < C.cols && j <= i + reach; j += KS_TILE) {
      const size_t cols = ks_min_size(KS_TILE, C.cols - j);
      if (rows == KS_TILE && cols == KS_TILE)
        ks_tile_update(depth, a + i * depth, b + j * depth, alpha, ks_row(C, i) + j, C.stride);
      else
        update_edge(depth, a + i * depth, b + j * depth, alpha, ks_block(C, i, j, rows, cols));
    }
  }
}

static ks_status multiply(ks_arena *arena, double alpha, operand A, operand B, double beta, ks_matrix C,
                          bool lower_only) {
  KS_REQUIRE(A.depth == B.depth && ks_has_shape(C, A.count, B.count));
  const size_t mark = arena->used;
  const size_t most_depth = ks_min_size(A.depth, BLOCK_DEPTH);
  double *a = ks_take_doubles(arena, BLOCK_ROWS * most_depth);
  double *b = ks_take_doubles(arena, BLOCK_COLUMNS * most_depth);
  KS_TRY(arena->status);

  if (beta == 0)
    ks_fill(C, 0);
  else if (beta != 1)
    for (size_t i = 0; i < C.rows; i++) ks_scale(C.cols, beta, ks_row(C, i));

  for (size_t left = 0; left < C.cols; left += BLOCK_COLUMNS) {
    const size_t cols = ks_min_size(BLOCK_COLUMNS, C.cols - left);
    for (size_t start = 0; start < A.depth; start += BLOCK_DEPTH) {
      const size_t depth = ks_min_size(BLOCK_DEPTH, A.depth - start);
      pack(B, left, cols, start, depth, b);
      for (size_t top = lower_only ? left : 0; top < C.rows; top += BLOCK_ROWS) {
        const size_t rows = ks_min_size(BLOCK_ROWS, C.rows - top);
        // In the symmetric form, B's block may hold these rows already.
        const bool is_packed = lower_only && top < left + cols;
        if (!is_packed) pack(A, top, rows, start, depth, a);
        update_block(depth, is_packed ? b + (top - left) * depth : a, b, alpha,
                     ks_block(C, top, left, rows, cols), lower_only ? top - left : cols);
      }
    }
  }
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_gemm(ks_arena *arena, double alpha, ks_matrix A, ks_orientation a_way, ks_matrix B,
                  ks_orientation b_way, double beta, ks_matrix C) {
  return multiply(arena, alpha, operand_of(A, a_way == KS_AS_IS), operand_of(B, b_way == KS_TRANSPOSED), beta,
                  C, false);
}

ks_status ks_syrk(ks_arena *arena, double alpha, ks_matrix A, ks_orientation way, double beta, ks_matrix C) {
  const operand both = operand_of(A, way == KS_AS_IS);
  KS_TRY(multiply(arena, alpha, both, both, beta, C, true));
  ks_mirror_lower(C);
  return KS_OK;
}
