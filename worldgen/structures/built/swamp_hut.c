// A swamp hut, or witch hut (SwampHutPiece). All its blocks are in plans/swamp_hut.txt.
//
// Unverified: no capture holds its layout or its blocks. Both follow facts from SteelMC.
#include "worldgen/structures/built/temple.h"
#include "worldgen/structures/built/types.h"

static const char *const hut_flags[] = {"Witch", "Cat", NULL};

static const sc_temple_design swamp_hut = {
    .piece = {"tesh", sizeof(sc_temple), sc_place_temple_on_mean_ground, sc_save_temple},
    .size = {7, 7, 9},
    .plans = sc_swamp_hut_plans,
    .flag_names = hut_flags,
    .saved_flags = 0x3};

static const void *read_swamp_hut(const sc_structure_reader *reader) {
    return sc_read_temple(reader, &swamp_hut);
}

static bool lay_out_swamp_hut(sc_layout *layout) {
    return sc_lay_out_temple(layout, &swamp_hut);
}

const sc_structure_type sc_swamp_hut = {.name = "swamp_hut",
                                        .read = read_swamp_hut,
                                        .lay_out = lay_out_swamp_hut,
                                        .reach_blocks = 1,
                                        .biome_column = {true, 8, 8}};
