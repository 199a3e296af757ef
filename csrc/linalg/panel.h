// The packed form that every fast routine works on.
//
// A panel holds four vectors of one length, its depth, interleaved: element k of vector i is at [4 k + i]. A
// matrix packs into consecutive panels, the last one padded with zeros.
#pragma once

#include "base/arena.h"

enum { KS_TILE = 4, KS_TILE_AREA = KS_TILE * KS_TILE };

static inline size_t ks_panel_count(size_t vectors) {
  return (vectors + KS_TILE - 1) / KS_TILE;
}

// The count rounded up to whole panels.
static inline size_t ks_padded(size_t vectors) {
  return ks_panel_count(vectors) * KS_TILE;
}

// The rows of A become the vectors. `panels` holds ks_padded(A.rows) * A.cols doubles.
void ks_pack_rows(ks_matrix A, double *panels);

// The columns of A become the vectors. `panels` holds ks_padded(A.cols) * A.rows doubles.
void ks_pack_columns(ks_matrix A, double *panels);

// ks_pack_rows into a new block of the arena; NULL if there is no room.
double *ks_take_packed_rows(ks_arena *arena, ks_matrix A);
