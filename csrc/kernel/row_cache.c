#include "kernel/row_cache.h"

#include "base/simd.h"
#include "base/size.h"
#include "linalg/vector.h"

enum {
  STRIP_COLUMNS = 512,    // four rows of this length stay in the first-level cache
  GROWTH_BYTES = 1 << 22, // the cache grows by this much at a time
};

static ks_matrix take_gathered(ks_arena *arena, ks_sample sample) {
  const ks_matrix gathered = ks_take_matrix(arena, sample.n, sample.X.cols);
  for (size_t i = 0; gathered.data && i < sample.n; i++)
    memcpy(ks_row(gathered, i), ks_row(sample.X, sample.rows[i]), gathered.cols * sizeof(double));
  return gathered;
}

static void gather(size_t n, const size_t *places, const double *from, double *to) {
  for (size_t j = 0; j < n; j++) to[j] = from[places[j]];
}

ks_status ks_sample_gram(ks_arena *arena, ks_sample sample, ks_matrix K) {
  if (ks_traits(sample.kernel)->is_given) {
    for (size_t i = 0; i < sample.n; i++)
      gather(sample.n, sample.rows, ks_row(sample.X, sample.rows[i]), ks_row(K, i));
    return KS_OK;
  }
  const size_t mark = arena->used;
  const ks_matrix gathered = take_gathered(arena, sample);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_symmetric(arena, sample.kernel, gathered, ks_block(K, 0, 0, sample.n, sample.n)));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_sample_diagonal(ks_arena *arena, ks_sample sample, double *diagonal) {
  if (ks_traits(sample.kernel)->is_given) {
    for (size_t i = 0; i < sample.n; i++) diagonal[i] = ks_row(sample.X, sample.rows[i])[sample.rows[i]];
    return KS_OK;
  }
  const size_t mark = arena->used;
  const ks_matrix gathered = take_gathered(arena, sample);
  KS_TRY(arena->status);
  KS_TRY(ks_gram_diagonal(arena, sample.kernel, gathered, diagonal));
  ks_release(arena, mark);
  return KS_OK;
}

// Packs up to KS_TILE rows of X into one panel.
static void pack_panel(ks_matrix X, size_t count, const size_t *rows, double *panel) {
  for (size_t i = 0; i < KS_TILE; i++) {
    const double *row = ks_row(X, rows[ks_min_size(i, count - 1)]);
    for (size_t k = 0; k < X.cols; k++) panel[KS_TILE * k + i] = row[k];
  }
}

// The rows of a linear kernel are never made: their sum is the product of X with one vector.
static bool needs_panels(ks_kernel kernel) {
  return !ks_traits(kernel)->is_given && !ks_traits(kernel)->is_linear;
}

static ks_row_maker take_maker(ks_arena *arena, ks_sample sample) {
  const size_t d = needs_panels(sample.kernel) ? sample.X.cols : 0;
  double *packed = ks_take_doubles(arena, ks_product(ks_padded(sample.n), d));
  for (size_t top = 0; packed && d > 0 && top < sample.n; top += KS_TILE)
    pack_panel(sample.X, ks_min_size(KS_TILE, sample.n - top), sample.rows + top, packed + top * d);
  double *panel = ks_take_doubles(arena, ks_product(KS_TILE, sample.X.cols));
  return (ks_row_maker){sample, packed, panel, ks_take_matrix(arena, KS_TILE, STRIP_COLUMNS)};
}

// values -= the first `count` rows, times their terms' factors. Four rows share one pass over the values.
static void subtract_group(size_t n, size_t count, double *const *rows, const ks_row_term *terms,
                           double *values) {
  if (count < KS_TILE) {
    for (size_t i = 0; i < count; i++) ks_add_scaled(n, -terms[i].factor, rows[i], values);
    return;
  }
  const double *row0 = rows[0], *row1 = rows[1], *row2 = rows[2], *row3 = rows[3];
  const f64x2 f0 = f64x2_splat(terms[0].factor), f1 = f64x2_splat(terms[1].factor),
              f2 = f64x2_splat(terms[2].factor), f3 = f64x2_splat(terms[3].factor);
  size_t j = 0;
  for (; j + 2 <= n; j += 2) {
    const f64x2 sum = (f0 * f64x2_load(row0 + j) + f1 * f64x2_load(row1 + j)) +
                      (f2 * f64x2_load(row2 + j) + f3 * f64x2_load(row3 + j));
    f64x2_store(values + j, f64x2_load(values + j) - sum);
  }
  if (j < n) values[j] -= (f0[0] * row0[j] + f1[0] * row1[j]) + (f2[0] * row2[j] + f3[0] * row3[j]);
}

// Corrects the entries of the strip that pair a row with itself.
static void set_diagonal(const ks_row_maker *maker, size_t count, const size_t *rows, size_t left,
                         size_t width) {
  double diagonal[KS_TILE];
  ks_measure_diagonal(maker->sample.kernel, maker->sample.X.cols, maker->panel, diagonal);
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < width; j++)
      if (maker->sample.rows[left + j] == rows[i]) ks_row(maker->strip, i)[j] = diagonal[i];
}

// Fills the strip with the values of `count` rows of X, already in the panel, against some of the members.
static ks_status fill_strip(const ks_row_maker *maker, size_t count, const size_t *rows, size_t left,
                            size_t width) {
  const ks_sample sample = maker->sample;
  if (ks_traits(sample.kernel)->is_given) {
    for (size_t i = 0; i < count; i++)
      gather(width, sample.rows + left, ks_row(sample.X, rows[i]), ks_row(maker->strip, i));
    return KS_OK;
  }
  ks_measure_tiles(sample.kernel, &(ks_tile_run){.count = ks_panel_count(width),
                                                 .depth = sample.X.cols,
                                                 .a = maker->panel,
                                                 .b = maker->packed + left * sample.X.cols,
                                                 .b_step = KS_TILE * sample.X.cols,
                                                 .out = maker->strip.data,
                                                 .out_step = KS_TILE,
                                                 .out_stride = maker->strip.stride});
  if (ks_has_own_diagonal(sample.kernel)) set_diagonal(maker, count, rows, left, width);
  for (size_t i = 0; i < count; i++) KS_TRY(ks_finish_kernel(sample.kernel, width, ks_row(maker->strip, i)));
  return KS_OK;
}

// Computes and subtracts up to KS_TILE terms. A row is also stored if its entry of `homes` is not NULL.
static ks_status subtract_fresh(const ks_row_maker *maker, ks_sample from, size_t count,
                                const ks_row_term *terms, double *const *homes, double *values) {
  size_t rows[KS_TILE] = {0};
  double *strip[KS_TILE] = {0};
  for (size_t i = 0; i < count; i++) {
    rows[i] = from.rows[terms[i].member];
    strip[i] = ks_row(maker->strip, i);
  }
  if (needs_panels(from.kernel)) pack_panel(from.X, count, rows, maker->panel);
  for (size_t left = 0; left < maker->sample.n; left += STRIP_COLUMNS) {
    const size_t width = ks_min_size(STRIP_COLUMNS, maker->sample.n - left);
    KS_TRY(fill_strip(maker, count, rows, left, width));
    subtract_group(width, count, strip, terms, values + left);
    for (size_t i = 0; i < count; i++)
      if (homes[i]) memcpy(homes[i] + left, strip[i], width * sizeof(double));
  }
  return KS_OK;
}

static void subtract_linear(const ks_row_maker *maker, ks_sample from, size_t count, const ks_row_term *terms,
                            double *values) {
  const ks_matrix X = from.X, direction = ks_view(maker->panel, 1, X.cols);
  ks_fill(direction, 0);
  for (size_t i = 0; i < count; i++)
    ks_add_scaled(X.cols, terms[i].factor, ks_row(X, from.rows[terms[i].member]), direction.data);
  for (size_t j = 0; j < maker->sample.n; j++)
    values[j] -= ks_dot(X.cols, direction.data, ks_row(X, maker->sample.rows[j]));
}

ks_status ks_subtract_across(ks_arena *arena, ks_sample from, size_t count, const ks_row_term *terms,
                             ks_sample to, double *values) {
  const size_t mark = arena->used;
  const ks_row_maker maker = take_maker(arena, to);
  KS_TRY(arena->status);
  double *const nowhere[KS_TILE] = {0};
  if (ks_traits(from.kernel)->is_linear)
    subtract_linear(&maker, from, count, terms, values);
  else
    for (size_t i = 0; i < count; i += KS_TILE)
      KS_TRY(subtract_fresh(&maker, from, ks_min_size(KS_TILE, count - i), terms + i, nowhere, values));
  ks_release(arena, mark);
  return KS_OK;
}

ks_status ks_open_row_cache(ks_arena *arena, ks_sample sample, size_t bytes, bool whole,
                            ks_row_cache *cache) {
  const size_t n = sample.n;
  *cache = (ks_row_cache){.maker = take_maker(arena, sample)};
  cache->row_of = (double **)ks_take(arena, n, sizeof(double *));
  cache->wanted = ks_take(arena, n, sizeof(bool));
  KS_TRY(arena->status);
  // A quarter of the arena is left for blocks, however much was asked for.
  const size_t room = ks_min_size(bytes, ks_available(arena) / 4 * 3) / sizeof(double) / n;
  if (whole && room >= n) {
    cache->whole = ks_take_matrix(arena, n, n);
    KS_TRY(arena->status);
    KS_TRY(ks_sample_gram(arena, sample, cache->whole));
  } else {
    cache->room = ks_min_size(room, n);
  }
  for (size_t i = 0; i < n; i++) {
    cache->row_of[i] = cache->whole.data ? ks_row(cache->whole, i) : NULL;
    cache->wanted[i] = false;
  }
  return KS_OK;
}

ks_status ks_cached_block(ks_arena *arena, const ks_row_cache *cache, size_t count, const size_t *members,
                          ks_matrix K) {
  if (cache->whole.data) {
    for (size_t i = 0; i < count; i++) gather(i + 1, members, cache->row_of[members[i]], ks_row(K, i));
    ks_mirror_lower(ks_block(K, 0, 0, count, count));
    return KS_OK;
  }
  const size_t mark = arena->used;
  const ks_sample sample = cache->maker.sample;
  size_t *rows = ks_take(arena, count, sizeof *rows);
  KS_TRY(arena->status);
  for (size_t i = 0; i < count; i++) rows[i] = sample.rows[members[i]];
  KS_TRY(ks_sample_gram(arena, (ks_sample){sample.kernel, sample.X, rows, count}, K));
  ks_release(arena, mark);
  return KS_OK;
}

// The clock rule: the first row that has not been used since the hand last passed it.
static double *evict(ks_row_cache *cache) {
  for (;;) {
    const size_t member = cache->hand;
    cache->hand = member + 1 < cache->maker.sample.n ? member + 1 : 0;
    double *row = cache->row_of[member];
    if (row && !cache->wanted[member]) {
      cache->row_of[member] = NULL;
      cache->held--;
      return row;
    }
    cache->wanted[member] = false;
  }
}

// Memory for one more row, or NULL.
static double *find_home(ks_arena *arena, ks_row_cache *cache) {
  const size_t n = cache->maker.sample.n;
  if (cache->spare.rows == 0 && cache->room > 0) {
    const size_t rows = ks_min_size(cache->room, GROWTH_BYTES / sizeof(double) / n + 1);
    cache->spare = ks_take_matrix(arena, rows, n);
    cache->room -= rows;
  }
  if (arena->status != KS_OK) return NULL;
  if (cache->spare.rows > 0) return ks_row(cache->spare, --cache->spare.rows);
  cache->overflows++;
  return cache->held > 0 ? evict(cache) : NULL;
}

// Moves the terms whose rows are held to the front, and counts them.
static size_t sort_out_held(const ks_row_cache *cache, size_t count, ks_row_term *terms) {
  size_t held = 0;
  for (size_t i = 0; i < count; i++) {
    if (!cache->row_of[terms[i].member]) continue;
    const ks_row_term term = terms[i];
    terms[i] = terms[held];
    terms[held++] = term;
  }
  return held;
}

ks_status ks_subtract_rows(ks_arena *arena, ks_row_cache *cache, size_t count, ks_row_term *terms,
                           double *values) {
  const ks_sample sample = cache->maker.sample;
  if (ks_traits(sample.kernel)->is_linear && !cache->whole.data) {
    subtract_linear(&cache->maker, sample, count, terms, values);
    return KS_OK;
  }
  // The held rows go first, so that none is evicted before it is used.
  const size_t held = sort_out_held(cache, count, terms);
  double *rows[KS_TILE] = {0};
  for (size_t first = 0; first < held; first += KS_TILE) {
    const size_t size = ks_min_size(KS_TILE, held - first);
    for (size_t i = 0; i < size; i++) {
      rows[i] = cache->row_of[terms[first + i].member];
      cache->wanted[terms[first + i].member] = terms[first + i].keep;
    }
    subtract_group(sample.n, size, rows, terms + first, values);
  }
  for (size_t first = held; first < count; first += KS_TILE) {
    const size_t size = ks_min_size(KS_TILE, count - first);
    for (size_t i = 0; i < size; i++) rows[i] = terms[first + i].keep ? find_home(arena, cache) : NULL;
    KS_TRY(arena->status);
    KS_TRY(subtract_fresh(&cache->maker, sample, size, terms + first, rows, values));
    for (size_t i = 0; i < size; i++) {
      cache->row_of[terms[first + i].member] = rows[i];
      cache->wanted[terms[first + i].member] = true;
      cache->held += rows[i] != NULL;
    }
  }
  return KS_OK;
}
