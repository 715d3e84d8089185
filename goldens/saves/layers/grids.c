#include "goldens/saves/layers/grids.h"

#include "goldens/compare/compare_cells.h"
#include "goldens/saves/layers/heightmaps.h"
#include "goldens/saves/light/stale_judge.h"

struct sc_grid_judge {
    const sc_saved_dimension *dimension;
    sc_comparison biomes;
    sc_heightmap_findings heightmaps;
    sc_stale_findings stale_light;
    int64_t lacking[SC_LAYERS]; // the chunks that should have that layer, and do not
};

sc_grid_judge *sc_grid_judge_create(const sc_saved_dimension *dimension) {
    return g_memdup2(&(sc_grid_judge){.dimension = dimension}, sizeof(sc_grid_judge));
}

void sc_grid_judge_free(sc_grid_judge *judge) {
    sc_comparison_clear(&judge->biomes);
    sc_comparison_clear(&judge->heightmaps.comparison);
    sc_stale_findings_clear(&judge->stale_light);
    g_free(judge);
}

static bool has_blocks(const sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++)
        if (chunk->sections[i].blocks || chunk->sections[i].uniform != SC_AIR)
            return true;
    return false;
}

// Counts the layers that a chunk should have by its status, and lacks. The game keeps no sky light
// for a chunk of nothing but air.
static void count_missing_layers(sc_grid_judge *judge, const sc_chunk *saved, bool has_sky) {
    judge->lacking[SC_LAYER_BIOMES] += !saved->biome_names;
    if (saved->status < SC_STATUS_FULL)
        return;
    const int16_t *const *heights = (const int16_t *const *)saved->heightmaps;
    judge->lacking[SC_LAYER_HEIGHTMAPS] += !heights[SC_MOTION_BLOCKING] ||
                                           !heights[SC_MOTION_BLOCKING_NO_LEAVES] ||
                                           !heights[SC_OCEAN_FLOOR] || !heights[SC_WORLD_SURFACE];
    judge->lacking[SC_LAYER_BLOCK_LIGHT] += !saved->light[SC_LIGHT_LAYER_BLOCK];
    judge->lacking[SC_LAYER_SKY_LIGHT] +=
        has_sky && !saved->light[SC_LIGHT_LAYER_SKY] && has_blocks(saved);
}

void sc_count_grids(sc_grid_judge *judge, const sc_decoration_run *run) {
    const sc_tile *tile = run->tile;
    for (int cell = 0; cell < tile->count; cell++) {
        const sc_tile_chunk *chunk = &tile->chunks[cell];
        if (!chunk->is_wanted)
            continue;
        sc_chunk_pair pair = {judge->dimension->name, chunk->saved, chunk->terrain};
        count_missing_layers(judge, chunk->saved, tile->generator->type.has_sky_light);
        if (chunk->saved->biome_names)
            sc_compare_biomes(&judge->biomes, pair);
        sc_compare_saved_heightmaps(&judge->heightmaps, run, cell);
        sc_judge_stale_columns(&judge->stale_light, run, cell);
    }
}

static void report_biomes(sc_grid_judge *judge) {
    if (judge->biomes.tallies[SC_LAYER_BIOMES].compared == 0)
        return;
    sc_case *judged = sc_add_saved_case(judge->dimension, sc_layer_names[SC_LAYER_BIOMES]);
    sc_comparison_finish(&judge->biomes, false, judged);
    sc_capture_finish_case(judge->dimension->save->capture, judged);
}

void sc_report_grids(sc_grid_judge *judge) {
    report_biomes(judge);
    sc_report_heightmaps(&judge->heightmaps, judge->dimension);
    sc_report_stale_columns(&judge->stale_light, judge->dimension);
    for (int layer = 0; layer < SC_LAYERS; layer++) {
        if (judge->lacking[layer] == 0)
            continue;
        g_autofree char *subject = g_strconcat("chunks without ", sc_layer_names[layer], NULL);
        sc_case *judged = sc_add_saved_case(judge->dimension, subject);
        judged->reason = "the game saves this layer in a chunk of their status, but they lack it";
        SC_PUSH(judged->tallies, (sc_tally){"chunks", .masked = judge->lacking[layer]});
    }
}
