// The search for a nearby structure that an exploration map makes (the game's
// findNearestMapStructure).
#pragma once

#include "worldgen/structures/structures.h"

// Searches around `*pos` for a start of a structure that has one of the `ids`, and moves `*pos` to
// it. `radius` counts the squares of a set's grid. It passes over the starts at the positions in
// `skipped`, which may be NULL. Returns false if it finds none.
bool sc_locate_structure(sc_structure_finder *finder, const GPtrArray *ids, int32_t radius,
                         const sc_positions *skipped, sc_pos *pos);
