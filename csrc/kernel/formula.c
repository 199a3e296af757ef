#include "kernel/formula.h"

#include "base/size.h"
#include "kernel/matern.h"
#include "math/cos.h"
#include "math/power.h"
#include "math/unrestricted.h"

// Up to this size, a whole exponent is worked by repeated squaring.
static const double LARGEST_WHOLE_EXPONENT = 1024;

// Sets `to` to an expression in u and v, which run through `a` and `b`. n is a multiple of four.
#define FOR_LANES(expression)                                                                                \
  for (size_t i = 0; i < n; i += 4) {                                                                        \
    f64x2 u = f64x2_load(a + i), v __attribute__((unused)) = f64x2_load(b + i);                              \
    f64x2_store(to + i, expression);                                                                         \
    u = f64x2_load(a + i + 2);                                                                               \
    v = f64x2_load(b + i + 2);                                                                               \
    f64x2_store(to + i + 2, expression);                                                                     \
  }

static void fill(size_t n, double value, double *to) {
  for (size_t i = 0; i < n; i += 2) f64x2_store(to + i, f64x2_splat(value));
}

static void spread_x(const ks_tile_run *batch, size_t feature, double *to) {
  for (size_t t = 0; t < batch->count; t++, to += KS_TILE_AREA) {
    const double *x = batch->a + t * batch->a_step + KS_TILE * feature;
    const f64x2 x0 = f64x2_load_splat(x), x1 = f64x2_load_splat(x + 1), x2 = f64x2_load_splat(x + 2),
                x3 = f64x2_load_splat(x + 3);
    ks_store_tile((ks_tile){x0, x0, x1, x1, x2, x2, x3, x3}, to, KS_TILE);
  }
}

static void spread_z(const ks_tile_run *batch, size_t feature, double *to) {
  for (size_t t = 0; t < batch->count; t++, to += KS_TILE_AREA) {
    const double *z = batch->b + t * batch->b_step + KS_TILE * feature;
    const f64x2 left = f64x2_load(z), right = f64x2_load(z + 2);
    ks_store_tile((ks_tile){left, right, left, right, left, right, left, right}, to, KS_TILE);
  }
}

// A step that reads the rows or the numbers.
static void read_input(const ks_formula *formula, ks_step step, const ks_tile_run *batch, size_t feature,
                       double *to) {
  const size_t n = KS_TILE_AREA * batch->count;
  ks_tile_run run = *batch;
  run.out = to;
  run.out_step = KS_TILE_AREA;
  run.out_stride = KS_TILE;
  switch (step.operation) {
  case KS_OP_NUMBER:
    fill(n, formula->numbers[step.a], to);
    break;
  case KS_OP_LIST:
    fill(n, formula->numbers[step.a + feature], to);
    break;
  case KS_OP_X:
    spread_x(batch, feature, to);
    break;
  case KS_OP_Z:
    spread_z(batch, feature, to);
    break;
  case KS_OP_X_AT:
    spread_x(batch, step.a, to);
    break;
  case KS_OP_Z_AT:
    spread_z(batch, step.a, to);
    break;
  case KS_OP_DOT:
    ks_dot_products(&run);
    break;
  case KS_OP_SQUARES:
    ks_squared_distances(&run);
    break;
  case KS_OP_WEIGHTED:
    ks_weighted_distances(&run, formula->numbers + step.a);
    break;
  case KS_OP_MANHATTAN:
    ks_manhattan_distances(&run);
    break;
  case KS_OP_OVERLAP:
    ks_overlaps(&run);
    break;
  default:
    fill(n, batch->is_same_row, to);
  }
}

static void raise_to_constant(size_t n, const double *a, const double *b, double *to) {
  const double size = fabs(b[0]);
  if (size > LARGEST_WHOLE_EXPONENT || size != floor(size)) {
    ks_power_of(n, a, b, to);
    return;
  }
  memcpy(to, a, n * sizeof *to);
  ks_raise_to(n, (unsigned)size, to);
  a = to;
  if (b[0] < 0) FOR_LANES(1 / u)
}

static void apply(const ks_formula *formula, ks_step step, size_t n, double *to) {
  const double *a = ks_register(formula, step.a), *b = ks_register(formula, step.b);
  switch (step.operation) {
  case KS_OP_NEGATE:
    FOR_LANES(-u) break;
  case KS_OP_ABS:
    FOR_LANES(f64x2_abs(u)) break;
  case KS_OP_SQUARE:
    FOR_LANES(f64x2_product(u, u)) break;
  case KS_OP_SQRT:
    FOR_LANES(f64x2_sqrt(u)) break;
  case KS_OP_EXP:
    ks_exp_of(n, a, to);
    break;
  case KS_OP_LOG:
    ks_log_of(n, a, to);
    break;
  case KS_OP_SIN:
    ks_sin(n, memcpy(to, a, n * sizeof *to));
    break;
  case KS_OP_COS:
    ks_cos(n, memcpy(to, a, n * sizeof *to));
    break;
  case KS_OP_TANH:
    ks_tanh_of(n, a, to);
    break;
  case KS_OP_ADD:
    FOR_LANES(u + v) break;
  case KS_OP_SUBTRACT:
    FOR_LANES(u - v) break;
  case KS_OP_MULTIPLY:
    FOR_LANES(f64x2_product(u, v)) break;
  case KS_OP_DIVIDE:
    FOR_LANES(u / v) break;
  // A NaN on either side comes through.
  case KS_OP_MIN:
    FOR_LANES(f64x2_select(v <= (double)INFINITY, f64x2_min(u, v), v)) break;
  case KS_OP_MAX:
    FOR_LANES(f64x2_select(v <= (double)INFINITY, f64x2_max(u, v), v)) break;
  case KS_OP_POWER:
    (step.b < formula->constants ? raise_to_constant : ks_power_of)(n, a, b, to);
    break;
  default:
    ks_matern_of(b[0], false, n, a, to);
  }
}

// A loop holds no other loop, so it needs no recursion.
static void run_plain_step(const ks_formula *formula, const ks_tile_run *batch, size_t at, size_t feature) {
  const ks_step step = formula->steps[at];
  if (step.operation < KS_OP_LOOP)
    read_input(formula, step, batch, feature, ks_register(formula, at));
  else
    apply(formula, step, KS_TILE_AREA * batch->count, ks_register(formula, at));
}

static void run_loop(const ks_formula *formula, const ks_tile_run *batch, size_t opening, size_t closing) {
  const size_t n = KS_TILE_AREA * batch->count;
  const ks_step total = formula->steps[closing];
  const bool is_sum = total.operation == KS_OP_SUM;
  fill(n, is_sum ? 0 : 1, ks_register(formula, closing));
  for (size_t feature = 0; feature < batch->depth; feature++) {
    for (size_t at = opening + 1; at < closing; at++) run_plain_step(formula, batch, at, feature);
    apply(formula, (ks_step){is_sum ? KS_OP_ADD : KS_OP_MULTIPLY, closing, total.a}, n,
          ks_register(formula, closing));
  }
}

void ks_run_steps(const ks_formula *formula, const ks_tile_run *batch, size_t first, size_t end,
                  size_t feature) {
  size_t at = first;
  while (at < end) {
    const ks_step step = formula->steps[at];
    if (step.operation == KS_OP_LOOP)
      run_loop(formula, batch, at, step.a);
    else
      run_plain_step(formula, batch, at, feature);
    at = 1 + (step.operation == KS_OP_LOOP ? step.a : at);
  }
}

ks_tile_run ks_batch_of(const ks_tile_run *run, size_t first) {
  ks_tile_run batch = *run;
  batch.count = ks_min_size(KS_BATCH_TILES, run->count - first);
  batch.a += first * run->a_step;
  batch.b += first * run->b_step;
  batch.out += first * run->out_step;
  return batch;
}

void ks_formula_tiles(const ks_formula *formula, const ks_tile_run *run) {
  for (size_t first = 0; first < run->count; first += KS_BATCH_TILES) {
    const ks_tile_run batch = ks_batch_of(run, first);
    ks_run_steps(formula, &batch, formula->constants, formula->count, 0);
    const double *result = ks_register(formula, formula->count - 1);
    for (size_t t = 0; t < batch.count; t++) {
      for (size_t i = 0; i < KS_TILE; i++, result += KS_TILE) {
        double *row = batch.out + t * batch.out_step + i * batch.out_stride;
        f64x2_store(row, f64x2_load(result));
        f64x2_store(row + 2, f64x2_load(result + 2));
      }
    }
  }
}

void ks_update_constants(const ks_formula *formula) {
  ks_run_steps(formula, &(ks_tile_run){.count = KS_BATCH_TILES}, 0, formula->constants, 0);
}

ks_formula *ks_load_formula(ks_arena *arena, const double *program) {
  const size_t count = (size_t)program[0], numbers = (size_t)program[2];
  const ks_formula loaded = {.count = count,
                             .constants = (size_t)program[1],
                             .steps = ks_take(arena, count, sizeof(ks_step)),
                             .numbers = ks_take_doubles(arena, numbers),
                             .registers = ks_take_zeros(arena, ks_product(count, KS_BATCH))};
  ks_formula *formula = ks_take(arena, 1, sizeof *formula);
  if (!formula) return NULL;
  *formula = loaded;
  const double *word = program + 3;
  for (size_t at = 0; at < count; at++, word += 3) {
    formula->steps[at] = (ks_step){(ks_operation)word[0], (size_t)word[1], (size_t)word[2]};
    if (formula->steps[at].operation == KS_OP_SAME_ROW) formula->has_same_row = true;
  }
  memcpy(formula->numbers, word, numbers * sizeof *word);
  ks_update_constants(formula);
  return formula;
}
