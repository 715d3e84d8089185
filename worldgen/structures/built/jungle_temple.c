// A jungle temple (JungleTemplePiece). All its blocks are in plans/jungle_temple.txt.
//
// Unverified: no capture holds its layout or its blocks. Both follow facts from SteelMC.
#include "worldgen/structures/built/temple.h"
#include "worldgen/structures/built/types.h"

static const char *const jungle_flags[] = {"placedMainChest", "placedHiddenChest", "placedTrap1",
                                           "placedTrap2", NULL};

static const sc_temple_design jungle_temple = {
    .piece = {"tejp", sizeof(sc_temple), sc_place_temple_on_mean_ground, sc_save_temple},
    .size = {12, 10, 15},
    .needs_dry_corners = true,
    .plans = sc_jungle_temple_plans,
    .flag_names = jungle_flags,
    .saved_flags = 0xF};

static const void *read_jungle_temple(const sc_structure_reader *reader) {
    return sc_read_temple(reader, &jungle_temple);
}

static bool lay_out_jungle_temple(sc_layout *layout) {
    return sc_lay_out_temple(layout, &jungle_temple);
}

const sc_structure_type sc_jungle_temple = {.name = "jungle_temple",
                                            .read = read_jungle_temple,
                                            .lay_out = lay_out_jungle_temple,
                                            .reach_blocks = 1,
                                            .biome_column = {true, 8, 8}};
