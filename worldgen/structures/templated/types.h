// The structure types that arrange the pack's templates by rules of their own, without jigsaws.
#pragma once

#include "worldgen/structures/template_piece.h"

// Each is defined in the file of its name.
extern const sc_structure_type sc_end_city_type, sc_igloo_type, sc_nether_fossil_type,
    sc_ocean_ruin_type, sc_ruined_portal_type, sc_shipwreck_type;

// The height at which the game lays out a piece that finds its real one only when it is placed.
enum { SC_UNSETTLED_Y = 90 };

// Returns the corner of the start's chunk, at that height.
static inline sc_pos sc_unsettled_origin(const sc_layout *layout) {
    return (sc_pos){layout->chunk.x * 16, SC_UNSETTLED_Y, layout->chunk.z * 16};
}

// Moves a template piece up or down until its origin is at `y`.
static inline void sc_settle_template_piece(sc_structure_piece *piece, int32_t y) {
    sc_move_template_piece(piece,
                           (sc_pos){0, y - ((sc_template_piece *)piece->data)->pose.origin.y, 0});
}
