#include "linalg/orthogonal.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/gemm.h"
#include "linalg/vector.h"

#include <float.h>

// Columns of B are taken a few at a time, so that they stay in cache through all the steps.
enum { CHUNK_ROTATIONS = 512, BLOCK_COLUMNS = 32, STRIP_COLUMNS = 8, BLOCK_REFLECTORS = 32 };

// Below this a sum of squares has lost digits. Beside entries near 1, its terms count as zero.
static const double NEGLIGIBLE_SQUARE = DBL_MIN / DBL_EPSILON;

struct ks_rotation_chunk {
  ks_rotation_chunk *previous, *next;
  size_t count;
  ks_rotation rotations[CHUNK_ROTATIONS];
};

double ks_make_reflector(size_t n, double *x) {
  const double head = x[0];
  const double tail_square = ks_dot(n - 1, x + 1, x + 1);
  if (tail_square < NEGLIGIBLE_SQUARE) {
    ks_fill(ks_view(x, 1, n), 0);
    return head;
  }
  const double beta = -copysign(sqrt(head * head + tail_square), head);
  x[0] = head - beta;
  ks_scale(n, 1 / sqrt(-beta * x[0]), x);
  return beta;
}

ks_rotation ks_make_rotation(size_t i, size_t j, double x, double z, double *r) {
  const double square = x * x + z * z;
  const bool negligible = square < NEGLIGIBLE_SQUARE;
  *r = negligible ? x : sqrt(square);
  return (ks_rotation){(uint32_t)i, (uint32_t)j, negligible ? 1 : x / *r, negligible ? 0 : z / *r};
}

void ks_record_rotation(ks_arena *arena, ks_orthogonal *Q, ks_rotation rotation) {
  if (!Q->last || Q->last->count == CHUNK_ROTATIONS) {
    ks_rotation_chunk *chunk = ks_take(arena, 1, sizeof *chunk);
    if (!chunk) return;
    chunk->previous = Q->last;
    chunk->next = NULL;
    chunk->count = 0;
    if (Q->last)
      Q->last->next = chunk;
    else
      Q->first = chunk;
    Q->last = chunk;
  }
  Q->last->rotations[Q->last->count++] = rotation;
}

// A quarter turn swaps two columns and negates one, which neither Q D Q' nor Q D P' notices.
void ks_sort_descending(ks_arena *arena, size_t n, double *values, ks_orthogonal *Q, ks_orthogonal *P) {
  for (size_t i = 0; i < n; i++) {
    size_t largest = i;
    for (size_t j = i + 1; j < n; j++) largest = values[j] > values[largest] ? j : largest;
    if (largest == i) continue;
    const double held = values[i];
    values[i] = values[largest];
    values[largest] = held;
    const ks_rotation quarter_turn = {(uint32_t)i, (uint32_t)largest, 0, 1};
    if (Q) ks_record_rotation(arena, Q, quarter_turn);
    if (P) ks_record_rotation(arena, P, quarter_turn);
  }
}

// Reflects the first eight columns of B, whose projections on v stay in registers.
static void reflect_strip(const double *v, size_t first, ks_matrix B) {
  f64x2 along0 = {0, 0}, along1 = along0, along2 = along0, along3 = along0;
  for (size_t i = first; i < B.rows; i++) {
    const double *row = ks_row(B, i);
    const f64x2 entry = f64x2_load_splat(v + i);
    along0 += entry * f64x2_load(row);
    along1 += entry * f64x2_load(row + 2);
    along2 += entry * f64x2_load(row + 4);
    along3 += entry * f64x2_load(row + 6);
  }
  for (size_t i = first; i < B.rows; i++) {
    double *row = ks_row(B, i);
    const f64x2 entry = f64x2_load_splat(v + i);
    f64x2_store(row, f64x2_load(row) - entry * along0);
    f64x2_store(row + 2, f64x2_load(row + 2) - entry * along1);
    f64x2_store(row + 4, f64x2_load(row + 4) - entry * along2);
    f64x2_store(row + 6, f64x2_load(row + 6) - entry * along3);
  }
}

static void reflect(ks_matrix reflectors, size_t k, size_t offset, ks_matrix B) {
  const size_t first = k + offset;
  const double *v = ks_row(reflectors, k);
  B.rows = reflectors.cols;
  if (B.stride == 1) {
    ks_add_scaled(B.rows - first, -ks_dot(B.rows - first, v + first, B.data + first), v + first,
                  B.data + first);
    return;
  }
  for (; B.cols >= STRIP_COLUMNS; B.data += STRIP_COLUMNS, B.cols -= STRIP_COLUMNS)
    reflect_strip(v, first, B);
  if (B.cols == 0) return;
  double projections[STRIP_COLUMNS] = {0};
  for (size_t i = first; i < B.rows; i++) ks_add_scaled(B.cols, v[i], ks_row(B, i), projections);
  for (size_t i = first; i < B.rows; i++) ks_add_scaled(B.cols, -v[i], projections, ks_row(B, i));
}

// The two rows may be the same one: with s = 0 that multiplies it by c.
static inline void rotate(ks_rotation rotation, double direction, ks_matrix B) {
  double *upper = ks_row(B, rotation.i), *lower = ks_row(B, rotation.j);
  const double c = rotation.c, s = direction * rotation.s;
  size_t col = 0;
  for (; col + 2 <= B.cols; col += 2) {
    const f64x2 x = f64x2_load(upper + col), z = f64x2_load(lower + col);
    f64x2_store(upper + col, c * x + s * z);
    f64x2_store(lower + col, c * z - s * x);
  }
  if (col < B.cols) {
    const double x = upper[col], z = lower[col];
    upper[col] = c * x + s * z;
    lower[col] = c * z - s * x;
  }
}

static ks_matrix column_block(ks_matrix B, size_t left) {
  return ks_block(B, 0, left, B.rows, ks_min_size(BLOCK_COLUMNS, B.cols - left));
}

void ks_to_basis(const ks_orthogonal *Q, ks_matrix B) {
  for (size_t left = 0; left < B.cols; left += BLOCK_COLUMNS) {
    const ks_matrix block = column_block(B, left);
    for (size_t k = 0; k < Q->outer.rows; k++) reflect(Q->outer, k, 0, block);
    for (size_t k = 0; k < Q->reflectors.rows; k++) reflect(Q->reflectors, k, Q->offset, block);
    for (const ks_rotation_chunk *chunk = Q->first; chunk; chunk = chunk->next)
      for (size_t k = 0; k < chunk->count; k++) rotate(chunk->rotations[k], 1, block);
  }
}

void ks_from_basis(const ks_orthogonal *Q, ks_matrix B) {
  for (size_t left = 0; left < B.cols; left += BLOCK_COLUMNS) {
    const ks_matrix block = column_block(B, left);
    for (const ks_rotation_chunk *chunk = Q->last; chunk; chunk = chunk->previous)
      for (size_t k = chunk->count; k-- > 0;) rotate(chunk->rotations[k], -1, block);
    for (size_t k = Q->reflectors.rows; k-- > 0;) reflect(Q->reflectors, k, Q->offset, block);
    for (size_t k = Q->outer.rows; k-- > 0;) reflect(Q->outer, k, 0, block);
  }
}

// A row x becomes x - sum of w_k v_k, where w_k is v_k . x, less what the earlier reflectors took from that.
static ks_status reflect_by_block(ks_arena *arena, ks_matrix reflectors, bool backward, ks_matrix X) {
  const size_t mark = arena->used, count = reflectors.rows;
  const ks_matrix V = ks_take_matrix(arena, count, X.cols), W = ks_take_matrix(arena, count, X.rows);
  const ks_matrix overlaps = ks_take_matrix(arena, count, count);
  KS_TRY(arena->status);
  ks_copy(reflectors, V);
  for (size_t k = 0; k < count; k++) ks_fill(ks_block(V, k, 0, 1, k), 0);
  KS_TRY(ks_syrk(arena, 1, V, KS_AS_IS, 0, overlaps));
  KS_TRY(ks_gemm(arena, 1, V, KS_AS_IS, X, KS_TRANSPOSED, 0, W));
  for (size_t done = 1; done < count; done++) {
    const size_t k = backward ? count - 1 - done : done, earlier = backward ? k + 1 : 0;
    for (size_t l = earlier; l < earlier + done; l++)
      ks_add_scaled(X.rows, -ks_row(overlaps, k)[l], ks_row(W, l), ks_row(W, k));
  }
  KS_TRY(ks_gemm(arena, -1, W, KS_TRANSPOSED, V, KS_AS_IS, 1, X));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_reflect_rows(ks_arena *arena, ks_matrix reflectors, bool backward, ks_matrix X) {
  KS_REQUIRE(reflectors.cols == X.cols && reflectors.rows <= X.cols);
  const size_t blocks = (reflectors.rows + BLOCK_REFLECTORS - 1) / BLOCK_REFLECTORS;
  for (size_t block = 0; block < blocks; block++) {
    const size_t first = BLOCK_REFLECTORS * (backward ? blocks - 1 - block : block), rest = X.cols - first;
    const size_t count = ks_min_size(BLOCK_REFLECTORS, reflectors.rows - first);
    KS_TRY(reflect_by_block(arena, ks_block(reflectors, first, first, count, rest), backward,
                            ks_block(X, 0, first, X.rows, rest)));
  }
  return KS_OK;
}

void ks_basis_columns(const ks_orthogonal *Q, ks_matrix B) {
  ks_fill(B, 0);
  for (size_t j = 0; j < B.cols; j++) ks_row(B, j)[j] = 1;
  ks_from_basis(Q, B);
}

ks_status ks_normalise(ks_matrix A, double *scale) {
  double largest = DBL_MIN;
  for (size_t i = 0; i < A.rows; i++) {
    if (!ks_all_finite(A.cols, ks_row(A, i))) return KS_NOT_FINITE;
    largest = fmax(largest, ks_max_abs(A.cols, ks_row(A, i)));
  }
  *scale = ldexp(1, ilogb(largest));
  for (size_t i = 0; i < A.rows; i++) ks_scale(A.cols, 1 / *scale, ks_row(A, i));
  return KS_OK;
}
