// The game's OreVeinifier: the large copper and iron veins that the noise step puts in solid
// blocks. Newer packs make them with vein_rules.h.
#pragma once

#include "worldgen/terrain/settings.h"

// Returns false if the selected cell, whose lowest corner is `origin`, certainly holds no vein.
bool sc_cell_may_hold_veins(const sc_noise_settings *settings, sc_noise_cells *cells,
                            sc_pos origin);

// Returns the lanes of `solid` that become part of a vein, and sets their `states`. The batch's
// points are one slice of a cell.
sc_lane_mask sc_place_veins(const sc_noise_settings *settings, sc_batch *batch, sc_lane_mask solid,
                            sc_state *states);
