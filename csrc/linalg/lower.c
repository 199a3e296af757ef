#include "linalg/lower.h"

#include "base/size.h"

ks_lower ks_take_lower(ks_arena *arena, size_t n) {
  const size_t panels = ks_panel_count(n);
  return (ks_lower){ks_take_doubles(arena, ks_product(ks_product(panels, panels + 1), KS_TILE_AREA / 2)), n};
}

void ks_pad_lower(ks_lower L) {
  const size_t padded = ks_padded(L.n);
  for (size_t row = L.n; row < padded; row++) {
    for (size_t col = 0; col < padded; col++) *ks_lower_at(L, row, col) = row == col;
    for (size_t above = padded - KS_TILE; above < L.n; above++) *ks_lower_at(L, above, row) = 0;
  }
}

void ks_lower_from(ks_matrix A, ks_lower L) {
  for (size_t top = 0; top < L.n; top += KS_TILE) {
    const size_t bottom = ks_min_size(top + KS_TILE, L.n);
    ks_pack_rows(ks_block(A, top, 0, bottom - top, bottom), ks_lower_panel(L, top / KS_TILE));
  }
  ks_pad_lower(L);
}

void ks_add_to_diagonal(ks_lower L, double value) {
  for (size_t i = 0; i < L.n; i++) *ks_lower_at(L, i, i) += value;
}
