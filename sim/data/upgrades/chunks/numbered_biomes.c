#include "sim/data/upgrades/chunks/numbered_biomes.h"

#include "sim/data/upgrades/chunks/packed_arrays.h"

enum { PLAINS = 1, LAYER_CELLS = 16, SECTION_CELLS = 64, COLUMNS = 256 };

// clang-format off
static const char *const names[] = {
    [0] = "ocean", "plains", "desert", "mountains", "forest", "taiga", "swamp", "river",
    "nether_wastes", "the_end", "frozen_ocean", "frozen_river", "snowy_tundra", "snowy_mountains",
    "mushroom_fields", "mushroom_field_shore", "beach", "desert_hills", "wooded_hills",
    "taiga_hills", "mountain_edge", "jungle", "jungle_hills", "jungle_edge", "deep_ocean",
    "stone_shore", "snowy_beach", "birch_forest", "birch_forest_hills", "dark_forest",
    "snowy_taiga", "snowy_taiga_hills", "giant_tree_taiga", "giant_tree_taiga_hills",
    "wooded_mountains", "savanna", "savanna_plateau", "badlands", "wooded_badlands_plateau",
    "badlands_plateau", "small_end_islands", "end_midlands", "end_highlands", "end_barrens",
    "warm_ocean", "lukewarm_ocean", "cold_ocean", "deep_warm_ocean", "deep_lukewarm_ocean",
    "deep_cold_ocean", "deep_frozen_ocean",
    [127] = "the_void",
    [129] = "sunflower_plains", "desert_lakes", "gravelly_mountains", "flower_forest",
    "taiga_mountains", "swamp_hills",
    [140] = "ice_spikes",
    [149] = "modified_jungle",
    [151] = "modified_jungle_edge",
    [155] = "tall_birch_forest", "tall_birch_hills", "dark_forest_hills", "snowy_taiga_mountains",
    [160] = "giant_spruce_taiga", "giant_spruce_taiga_hills", "modified_gravelly_mountains",
    "shattered_savanna", "shattered_savanna_plateau", "eroded_badlands",
    "modified_wooded_badlands_plateau", "modified_badlands_plateau", "bamboo_jungle",
    "bamboo_jungle_hills", "soul_sand_valley", "crimson_forest", "warped_forest", "basalt_deltas",
    "dripstone_caves", "lush_caves",
    [177] = "meadow", "grove", "snowy_slopes", "snowcapped_peaks", "lofty_peaks", "stony_peaks",
};
// clang-format on

// Before 1.15 there was a number for each column, and a cell takes that of its middle. The game
// knows arrays of cells only for its own two heights.
static int64_t number_at(const sc_nbt *numbers, int layer, int cell) {
    int count = numbers && numbers->type == SC_NBT_INT_ARRAY ? (int)MIN(numbers->count, 4096) : 0;
    if (count == COLUMNS)
        return sc_nbt_element(numbers, (size_t)(cell / 4 * 4 + 2) * 16 + (size_t)cell % 4 * 4 + 2);
    if (count != 16 * SECTION_CELLS && count != 24 * SECTION_CELLS)
        return PLAINS;
    layer = CLAMP(layer, 0, count / LAYER_CELLS - 1);
    return sc_nbt_element(numbers, (size_t)layer * LAYER_CELLS + (size_t)cell);
}

// The game makes plains of a number that it does not know, such as a mod's or a data pack's.
static const char *name_of(sc_upgrade *upgrade, int64_t number) {
    if (number >= 0 && number < (int64_t)G_N_ELEMENTS(names) && names[number])
        return names[number];
    sc_upgrade_note_unknown(upgrade, "the old biome number %d", (int)number);
    return names[PLAINS];
}

sc_nbt *sc_section_biomes_of(sc_upgrade *upgrade, const sc_nbt *numbers, int section) {
    sc_nbt *container = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND),
           *palette = sc_ensure_key(upgrade, container, "palette", SC_NBT_LIST);
    int64_t listed[SECTION_CELLS];
    uint16_t indices[SECTION_CELLS];
    for (int i = 0; i < SECTION_CELLS; i++) {
        int64_t number = number_at(numbers, section * 4 + i / LAYER_CELLS, i % LAYER_CELLS);
        listed[palette->count] = number;
        for (indices[i] = 0; listed[indices[i]] != number;)
            indices[i]++;
        if (indices[i] == palette->count)
            sc_nbt_append(palette, sc_nbt_new_id(upgrade->arena, name_of(upgrade, number)));
    }
    if (palette->count > 1)
        sc_put_key(container, "data",
                   sc_pack_values(upgrade, indices, SECTION_CELLS,
                                  (int)g_bit_storage(palette->count - 1)));
    return container;
}
