// The climate parameter lists of the overworld (the game's OverworldBiomeBuilder) and the Nether.
//
// Each of the overworld's axes is cut into numbered levels. Weirdness is cut into 13 slices, each
// of which is a valley or low, mid, high or peak terrain. Within a slice, continentalness and
// erosion choose a landform, and temperature and humidity then choose that landform's biome.
//
// The order of the rows shapes the R-tree, which decides ties, so it must stay the game's.
#include "worldgen/biome/climate.h"

#include "sim/data/game/terrain_changes.h"

#include <string.h>

// Temperature and humidity each have five levels. FROZEN and HOT are the ends of temperature.
enum { LEVELS = 5, FROZEN = 0, HOT = 4 };

// Level i of an axis runs from edge i to edge i + 1.
static const float temperature_edges[] = {-1.0F, -0.45F, -0.15F, 0.2F, 0.55F, 1.0F};
static const float humidity_edges[] = {-1.0F, -0.35F, -0.1F, 0.1F, 0.3F, 1.0F};
static const float erosion_edges[] = {-1.0F, -0.78F, -0.375F, -0.2225F, 0.05F, 0.45F, 0.55F, 1.0F};
static const float continent_edges[] = {-1.2F, -1.05F, -0.455F, -0.19F, -0.11F, 0.03F, 0.3F, 1.0F};
static const float weirdness_edges[] = {
    -1.0F, -0.93333334F, -0.7666667F, -0.56666666F, -0.4F,      -0.26666668F, -0.05F,
    0.05F, 0.26666668F,  0.4F,        0.56666666F,  0.7666667F, 0.93333334F,  1.0F};

// The levels of continentalness: mushroom fields, deep ocean, ocean, coast, and then near, mid and
// far inland.
enum { ISLAND, DEEP, SHALLOW, COAST, NEAR, MID, FAR };

// A range of an axis's levels, with both ends included.
typedef struct {
    int first, last;
} levels;

// A rule that picks a biome by temperature, humidity and the sign of weirdness: see biome_of.
typedef enum {
    NOTHING, // Ends a table.
    MIDDLE,
    MIDDLE_OR_BADLANDS,
    MIDDLE_BADLANDS_OR_SLOPE,
    MIDDLE_OR_WINDSWEPT,
    MIDDLE_IF_FROZEN,
    PLATEAU,
    PLATEAU_OR_SLOPE,
    SLOPE,
    PEAK,
    SHATTERED,
    SHATTERED_OR_WINDSWEPT,
    BEACH,
    BEACH_OR_MIDDLE,
    SHATTERED_COAST,
} landform;

// Where a landform lies within a slice of weirdness.
typedef struct {
    levels continent, erosion;
    landform form;
    int only_weirdness; // -1 or 1 if it applies only where weirdness has that sign, or else 0.
} landform_area;

// Biomes by temperature, then by humidity. A second name is the variant for positive weirdness.
typedef const char *biome_grid[LEVELS][LEVELS][2];

static const biome_grid middle_biomes = {
    {{"snowy_plains", "ice_spikes"},
     {"snowy_plains"},
     {"snowy_plains", "snowy_taiga"},
     {"snowy_taiga"},
     {"taiga"}},
    {{"plains", "dappled_forest"},
     {"plains"},
     {"forest"},
     {"taiga"},
     {"old_growth_spruce_taiga", "old_growth_pine_taiga"}},
    {{"flower_forest", "sunflower_plains"},
     {"plains"},
     {"forest"},
     {"birch_forest", "old_growth_birch_forest"},
     {"dark_forest"}},
    {{"savanna"},
     {"savanna"},
     {"forest", "plains"},
     {"jungle", "sparse_jungle"},
     {"jungle", "bamboo_jungle"}},
    {{"desert"}, {"desert"}, {"desert"}, {"desert"}, {"desert"}},
};

static const biome_grid plateau_biomes = {
    {{"snowy_plains", "ice_spikes"},
     {"snowy_plains"},
     {"snowy_plains"},
     {"snowy_taiga"},
     {"snowy_taiga"}},
    {{"meadow", "cherry_grove"},
     {"meadow"},
     {"forest", "meadow"},
     {"taiga", "meadow"},
     {"old_growth_spruce_taiga", "old_growth_pine_taiga"}},
    {{"meadow", "cherry_grove"},
     {"meadow", "cherry_grove"},
     {"meadow", "forest"},
     {"meadow", "birch_forest"},
     {"pale_garden"}},
    {{"savanna_plateau"}, {"savanna_plateau"}, {"forest"}, {"forest"}, {"jungle"}},
    {{"badlands", "eroded_badlands"},
     {"badlands", "eroded_badlands"},
     {"badlands"},
     {"wooded_badlands"},
     {"wooded_badlands"}},
};

static const landform_area peaks[] = {
    {{COAST, FAR}, {0, 0}, PEAK, 0},
    {{COAST, NEAR}, {1, 1}, MIDDLE_BADLANDS_OR_SLOPE, 0},
    {{MID, FAR}, {1, 1}, PEAK, 0},
    {{COAST, NEAR}, {2, 3}, MIDDLE, 0},
    {{MID, FAR}, {2, 2}, PLATEAU, 0},
    {{MID, MID}, {3, 3}, MIDDLE_OR_BADLANDS, 0},
    {{FAR, FAR}, {3, 3}, PLATEAU, 0},
    {{COAST, FAR}, {4, 4}, MIDDLE, 0},
    {{COAST, NEAR}, {5, 5}, SHATTERED_OR_WINDSWEPT, 0},
    {{MID, FAR}, {5, 5}, SHATTERED, 0},
    {{COAST, FAR}, {6, 6}, MIDDLE, 0},
    {.form = NOTHING},
};

static const landform_area highs[] = {
    {{COAST, COAST}, {0, 1}, MIDDLE, 0},
    {{NEAR, NEAR}, {0, 0}, SLOPE, 0},
    {{MID, FAR}, {0, 0}, PEAK, 0},
    {{NEAR, NEAR}, {1, 1}, MIDDLE_BADLANDS_OR_SLOPE, 0},
    {{MID, FAR}, {1, 1}, SLOPE, 0},
    {{COAST, NEAR}, {2, 3}, MIDDLE, 0},
    {{MID, FAR}, {2, 2}, PLATEAU, 0},
    {{MID, MID}, {3, 3}, MIDDLE_OR_BADLANDS, 0},
    {{FAR, FAR}, {3, 3}, PLATEAU, 0},
    {{COAST, FAR}, {4, 4}, MIDDLE, 0},
    {{COAST, NEAR}, {5, 5}, MIDDLE_OR_WINDSWEPT, 0},
    {{MID, FAR}, {5, 5}, SHATTERED, 0},
    {{COAST, FAR}, {6, 6}, MIDDLE, 0},
    {.form = NOTHING},
};

static const landform_area mids[] = {
    {{NEAR, FAR}, {0, 0}, SLOPE, 0},
    {{NEAR, MID}, {1, 1}, MIDDLE_BADLANDS_OR_SLOPE, 0},
    {{FAR, FAR}, {1, 1}, PLATEAU_OR_SLOPE, 0},
    {{NEAR, NEAR}, {2, 2}, MIDDLE, 0},
    {{MID, MID}, {2, 2}, MIDDLE_OR_BADLANDS, 0},
    {{FAR, FAR}, {2, 2}, PLATEAU, 0},
    {{COAST, NEAR}, {3, 3}, MIDDLE, 0},
    {{MID, FAR}, {3, 3}, MIDDLE_OR_BADLANDS, 0},
    {{COAST, COAST}, {4, 4}, BEACH, -1},
    {{NEAR, FAR}, {4, 4}, MIDDLE, -1},
    {{COAST, FAR}, {4, 4}, MIDDLE, 1},
    {{COAST, COAST}, {5, 5}, SHATTERED_COAST, 0},
    {{NEAR, NEAR}, {5, 5}, MIDDLE_OR_WINDSWEPT, 0},
    {{MID, FAR}, {5, 5}, SHATTERED, 0},
    {{COAST, COAST}, {6, 6}, BEACH_OR_MIDDLE, 0},
    {{NEAR, FAR}, {6, 6}, MIDDLE_IF_FROZEN, 0},
    {.form = NOTHING},
};

static const landform_area lows[] = {
    {{NEAR, NEAR}, {0, 1}, MIDDLE_OR_BADLANDS, 0},
    {{MID, FAR}, {0, 1}, MIDDLE_BADLANDS_OR_SLOPE, 0},
    {{NEAR, NEAR}, {2, 3}, MIDDLE, 0},
    {{MID, FAR}, {2, 3}, MIDDLE_OR_BADLANDS, 0},
    {{COAST, COAST}, {3, 4}, BEACH, 0},
    {{NEAR, FAR}, {4, 4}, MIDDLE, 0},
    {{COAST, COAST}, {5, 5}, SHATTERED_COAST, 0},
    {{NEAR, NEAR}, {5, 5}, MIDDLE_OR_WINDSWEPT, 0},
    {{MID, FAR}, {5, 5}, MIDDLE, 0},
    {{COAST, COAST}, {6, 6}, BEACH, 0},
    {{NEAR, FAR}, {6, 6}, MIDDLE_IF_FROZEN, 0},
    {.form = NOTHING},
};

static const landform_area valleys[] = {{{MID, FAR}, {0, 1}, MIDDLE_OR_BADLANDS, 0},
                                        {.form = NOTHING}};

// A biome that takes any humidity, and where it lies.
typedef struct {
    levels temperature, continent, erosion;
    const char *biome;
} biome_area;

static const biome_area oceans[] = {
    {{0, 4}, {ISLAND, ISLAND}, {0, 6}, "mushroom_fields"},
    {{0, 0}, {DEEP, DEEP}, {0, 6}, "deep_frozen_ocean"},
    {{0, 0}, {SHALLOW, SHALLOW}, {0, 6}, "frozen_ocean"},
    {{1, 1}, {DEEP, DEEP}, {0, 6}, "deep_cold_ocean"},
    {{1, 1}, {SHALLOW, SHALLOW}, {0, 6}, "cold_ocean"},
    {{2, 2}, {DEEP, DEEP}, {0, 6}, "deep_ocean"},
    {{2, 2}, {SHALLOW, SHALLOW}, {0, 6}, "ocean"},
    {{3, 3}, {DEEP, DEEP}, {0, 6}, "deep_lukewarm_ocean"},
    {{3, 3}, {SHALLOW, SHALLOW}, {0, 6}, "lukewarm_ocean"},
    {{4, 4}, {DEEP, DEEP}, {0, 6}, "warm_ocean"},
    {{4, 4}, {SHALLOW, SHALLOW}, {0, 6}, "warm_ocean"},
    {.biome = NULL},
};

static const biome_area shores[] = {
    {{0, 4}, {COAST, COAST}, {0, 2}, "stony_shore"},
    {{1, 2}, {NEAR, FAR}, {6, 6}, "swamp"},
    {{3, 4}, {NEAR, FAR}, {6, 6}, "mangrove_swamp"},
    {.biome = NULL},
};

static const biome_area rivers[] = {
    {{0, 0}, {COAST, COAST}, {0, 1}, "frozen_river"},
    {{1, 4}, {COAST, COAST}, {0, 1}, "river"},
    {{0, 0}, {NEAR, NEAR}, {0, 1}, "frozen_river"},
    {{1, 4}, {NEAR, NEAR}, {0, 1}, "river"},
    {{0, 0}, {COAST, FAR}, {2, 5}, "frozen_river"},
    {{1, 4}, {COAST, FAR}, {2, 5}, "river"},
    {{0, 0}, {COAST, COAST}, {6, 6}, "frozen_river"},
    {{1, 4}, {COAST, COAST}, {6, 6}, "river"},
    {{1, 2}, {NEAR, FAR}, {6, 6}, "swamp"},
    {{3, 4}, {NEAR, FAR}, {6, 6}, "mangrove_swamp"},
    {{0, 0}, {NEAR, FAR}, {6, 6}, "frozen_river"},
    {.biome = NULL},
};

static const char *from_grid(const biome_grid grid, int temperature, int humidity, bool weird) {
    const char *const *choices = grid[temperature][humidity];
    return weird && choices[1] ? choices[1] : choices[0];
}

static const char *slope_biome(int temperature, int humidity, bool weird) {
    if (temperature >= 3)
        return from_grid(plateau_biomes, temperature, humidity, weird);
    return humidity <= 1 ? "snowy_slopes" : "grove";
}

static const char *peak_biome(int temperature, int humidity, bool weird) {
    if (temperature == HOT)
        return from_grid(plateau_biomes, temperature, humidity, weird);
    if (temperature == 3)
        return "stony_peaks";
    return weird ? "frozen_peaks" : "jagged_peaks";
}

static const char *beach_biome(int temperature) {
    if (temperature == FROZEN)
        return "snowy_beach";
    return temperature == HOT ? "desert" : "beach";
}

static const char *shattered_biome(int temperature, int humidity, bool weird) {
    if (temperature >= 3)
        return from_grid(middle_biomes, temperature, humidity, weird);
    if (humidity >= 3)
        return "windswept_forest";
    return humidity <= 1 && temperature <= 1 ? "windswept_gravelly_hills" : "windswept_hills";
}

// Returns NULL if the landform has no biome in that climate. `weird` means positive weirdness. The
// hot plateau biomes are the badlands.
static const char *biome_of(landform form, int temperature, int humidity, bool weird) {
    const char *middle = from_grid(middle_biomes, temperature, humidity, weird);
    const char *plateau = from_grid(plateau_biomes, temperature, humidity, weird);
    const char *slope = slope_biome(temperature, humidity, weird);
    const char *beach = beach_biome(temperature);
    const char *shattered = shattered_biome(temperature, humidity, weird);
    const char *windswept = temperature > 1 && humidity < 4 && weird ? "windswept_savanna" : NULL;
    const char *middle_or_badlands = temperature == HOT ? plateau : middle;
    const char *beach_or_middle = weird ? middle : beach;
    switch (form) {
    case MIDDLE_OR_BADLANDS: return middle_or_badlands;
    case MIDDLE_BADLANDS_OR_SLOPE: return temperature == FROZEN ? slope : middle_or_badlands;
    case MIDDLE_OR_WINDSWEPT: return windswept ? windswept : middle;
    case MIDDLE_IF_FROZEN: return temperature == FROZEN ? middle : NULL;
    case PLATEAU: return plateau;
    case PLATEAU_OR_SLOPE: return temperature == FROZEN ? slope : plateau;
    case SLOPE: return slope;
    case PEAK: return peak_biome(temperature, humidity, weird);
    case SHATTERED: return shattered;
    case SHATTERED_OR_WINDSWEPT: return windswept ? windswept : shattered;
    case BEACH: return beach;
    case BEACH_OR_MIDDLE: return beach_or_middle;
    case SHATTERED_COAST: return windswept ? windswept : beach_or_middle;
    default: return middle;
    }
}

static sc_climate_range range_of(const float *edges, levels span) {
    return sc_climate_span(edges[span.first], edges[span.last + 1]);
}

// A surface biome has two rows: one at depth 0, which is the surface, and one at depth 1.
static void add_surface(sc_climate_parameter_list *rows, biome_area area, levels humidity,
                        levels weirdness) {
    sc_climate_row row = {
        {range_of(temperature_edges, area.temperature), range_of(humidity_edges, humidity),
         range_of(continent_edges, area.continent), range_of(erosion_edges, area.erosion),
         sc_climate_span(0, 0), range_of(weirdness_edges, weirdness)},
        area.biome};
    SC_PUSH(*rows, row);
    row.ranges[SC_DEPTH] = sc_climate_span(1, 1);
    SC_PUSH(*rows, row);
}

static void add_biomes(sc_climate_parameter_list *rows, const biome_area *areas, levels weirdness) {
    for (; areas->biome; areas++)
        add_surface(rows, *areas, (levels){0, LEVELS - 1}, weirdness);
}

static void add_landforms(sc_climate_parameter_list *rows, const landform_area *areas, int slice) {
    bool weird = weirdness_edges[slice + 1] >= 0;
    for (int temperature = 0; temperature < LEVELS; temperature++) {
        for (int humidity = 0; humidity < LEVELS; humidity++) {
            for (const landform_area *at = areas; at->form != NOTHING; at++) {
                biome_area area = {{temperature, temperature},
                                   at->continent,
                                   at->erosion,
                                   biome_of(at->form, temperature, humidity, weird)};
                if (area.biome && at->only_weirdness != (weird ? -1 : 1))
                    add_surface(rows, area, (levels){humidity, humidity}, (levels){slice, slice});
            }
        }
    }
}

// Adds a row for a cave biome in any climate, and returns it for the caller to narrow.
static sc_climate_row *add_cave(sc_climate_parameter_list *rows, const char *biome) {
    sc_climate_range any = sc_climate_span(-1, 1);
    SC_PUSH(*rows, (sc_climate_row){{any, any, any, any, sc_climate_span(0.2F, 0.9F), any}, biome});
    return &rows->items[rows->count - 1];
}

static void add_caves(sc_climate_parameter_list *rows, const sc_game *game) {
    add_cave(rows, "dripstone_caves")->ranges[SC_CONTINENTALNESS] = sc_climate_span(0.8F, 1);
    add_cave(rows, "lush_caves")->ranges[SC_HUMIDITY] = sc_climate_span(0.7F, 1);
    if (sc_game_has(game, SC_SULFUR_CAVES_IN_PRESET)) {
        sc_climate_range *sulfur = add_cave(rows, "sulfur_caves")->ranges;
        sulfur[SC_CONTINENTALNESS] = sc_climate_span(-0.19F, 0.55F);
        sulfur[SC_EROSION] = range_of(erosion_edges, (levels){5, 6});
        sulfur[SC_WEIRDNESS] = sc_climate_span(-1.1F, -0.85F);
    }
    sc_climate_range *deep_dark = add_cave(rows, "deep_dark")->ranges;
    deep_dark[SC_EROSION] = range_of(erosion_edges, (levels){0, 1});
    deep_dark[SC_DEPTH] = sc_climate_span(1.1F, 1.1F);
}

static void replace_biome(sc_climate_parameter_list *rows, const char *from, const char *to) {
    for (size_t i = 0; i < rows->count; i++)
        if (strcmp(rows->items[i].biome, from) == 0)
            rows->items[i].biome = to;
}

sc_climate_parameter_list sc_overworld_climate(const sc_game *game) {
    // As weirdness grows, the land rises to a ridge and falls to a valley, then does it again.
    static const landform_area *const slices[] = {mids, highs, peaks, highs, mids,  lows, valleys,
                                                  lows, mids,  highs, peaks, highs, mids};
    sc_climate_parameter_list rows = {0};
    add_biomes(&rows, oceans, (levels){0, G_N_ELEMENTS(slices) - 1});
    for (int i = 0; i < (int)G_N_ELEMENTS(slices); i++) {
        if (slices[i] == valleys)
            add_biomes(&rows, rivers, (levels){i, i});
        else if (slices[i] == mids || slices[i] == lows)
            add_biomes(&rows, shores, (levels){i, i});
        add_landforms(&rows, slices[i], i);
    }
    add_caves(&rows, game);
    if (!sc_game_has(game, SC_DAPPLED_FOREST_IN_PRESET))
        replace_biome(&rows, "dappled_forest", "plains");
    return rows;
}

sc_climate_parameter_list sc_nether_climate(void) {
    static const struct {
        const char *biome;
        float temperature, humidity, offset;
    } points[] = {{"nether_wastes", 0, 0, 0},
                  {"soul_sand_valley", 0, -0.5F, 0},
                  {"crimson_forest", 0.4F, 0, 0},
                  {"warped_forest", 0, 0.5F, 0.375F},
                  {"basalt_deltas", -0.5F, 0, 0.175F}};
    sc_climate_parameter_list rows = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        sc_climate_row row = {.biome = points[i].biome};
        row.ranges[SC_TEMPERATURE] = sc_climate_span(points[i].temperature, points[i].temperature);
        row.ranges[SC_HUMIDITY] = sc_climate_span(points[i].humidity, points[i].humidity);
        row.ranges[SC_CLIMATE_OFFSET] = sc_climate_span(points[i].offset, points[i].offset);
        SC_PUSH(rows, row);
    }
    return rows;
}
