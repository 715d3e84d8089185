// What the desert pyramid, the jungle temple and the swamp hut share, like the game's
// SinglePieceStructure and ScatteredFeaturePiece. Each is one piece, which is laid out at a fixed
// height and settles on the ground when it is first placed.
//
// Unverified: no capture holds the layout or the blocks of any of the three. They follow facts from
// SteelMC, and their positions were compared with those of cubiomes.
#pragma once

#include "worldgen/structures/built/plan.h"

// What is fixed about one of the buildings.
typedef struct {
    sc_piece_kind piece; // first, so that a piece's kind leads to its design
    sc_pos size;
    bool needs_dry_corners; // no corner's ground may be below sea level
    const char *plans;      // the text of its plans, of which one is called "building"
    const char *const *flag_names;
    uint32_t saved_flags; // those of its flags that the game saves
} sc_temple_design;

// The piece's data.
typedef struct {
    uint32_t flags;   // as its plan names them
    int32_t ground_y; // negative until it has settled
} sc_temple;

// Reads the building's sc_room_plan, which is the structure's config.
const void *sc_read_temple(const sc_structure_reader *reader, const sc_temple_design *design);

// Adds the one piece, or returns false if the building does not start here.
bool sc_lay_out_temple(sc_layout *layout, const sc_temple_design *design);

// Saves the piece's size, its ground height and its flags.
void sc_save_temple(const sc_structure_piece *piece, const sc_piece_record *record);

// Records the height of the ground, and moves the piece's floor to `sunk_by` blocks below it.
void sc_settle_temple(sc_structure_piece *piece, int32_t ground_y, int32_t sunk_by);

// Settles a building at the mean height of the ground under it, and places it. It must lie within
// one chunk, so that it is placed only once.
void sc_place_temple_on_mean_ground(sc_structure_piece *piece, sc_piece_context *context);
