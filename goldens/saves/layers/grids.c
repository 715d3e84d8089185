#include "goldens/saves/layers/grids.h"

#include "goldens/compare/compare_cells.h"
#include "sim/world/heightmap.h"

struct sc_grid_judge {
    const sc_saved_dimension *dimension;
    sc_comparison biomes, heightmaps;
    int64_t lacking[SC_LAYERS]; // the chunks that should have that layer, and do not
};

sc_grid_judge *sc_grid_judge_create(const sc_saved_dimension *dimension) {
    return g_memdup2(&(sc_grid_judge){.dimension = dimension}, sizeof(sc_grid_judge));
}

void sc_grid_judge_free(sc_grid_judge *judge) {
    sc_comparison_clear(&judge->biomes);
    sc_comparison_clear(&judge->heightmaps);
    g_free(judge);
}

// The two _WG heightmaps describe the bare terrain, so they are compared with the generated ones.
// The others are compared with what the save's own blocks give, and are masked if the chunk holds
// an unknown block.
static void compare_heightmaps(sc_comparison *into, sc_chunk_pair pair, bool has_same_terrain) {
    const sc_chunk *saved = pair.expected;
    sc_chunk ours = {.pos = saved->pos,
                     .min_y = saved->min_y,
                     .section_count = saved->section_count,
                     .sections = saved->sections};
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!saved->heightmaps[kind])
            continue;
        if (kind == SC_WORLD_SURFACE_WG || kind == SC_OCEAN_FLOOR_WG)
            ours.heightmaps[kind] = has_same_terrain ? pair.actual->heightmaps[kind] : NULL;
        else if (saved->foreign_names.count == 0)
            sc_heightmap_compute(&ours, kind);
    }
    sc_compare_heightmaps(into, (sc_chunk_pair){pair.dimension, saved, &ours});
    sc_arena_free(&ours.arena);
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

void sc_count_grids(sc_grid_judge *judge, const sc_tile *tile) {
    for (const sc_tile_chunk *chunk = tile->chunks; chunk < tile->chunks + tile->count; chunk++) {
        if (!chunk->is_wanted)
            continue;
        sc_chunk_pair pair = {judge->dimension->name, chunk->saved, chunk->terrain};
        count_missing_layers(judge, chunk->saved, tile->generator->type.has_sky_light);
        if (chunk->saved->biome_names)
            sc_compare_biomes(&judge->biomes, pair);
        compare_heightmaps(&judge->heightmaps, pair, chunk->is_comparable);
    }
}

// A layer that no chunk has yet gets no case.
static void report_layer(const sc_grid_judge *judge, sc_layer layer, sc_comparison *comparison) {
    if (comparison->tallies[layer].compared == 0)
        return;
    sc_case *judged = sc_add_saved_case(judge->dimension, sc_layer_names[layer]);
    sc_comparison_finish(comparison, false, judged);
    sc_capture_finish_case(judge->dimension->save->capture, judged);
}

void sc_report_grids(sc_grid_judge *judge) {
    report_layer(judge, SC_LAYER_BIOMES, &judge->biomes);
    report_layer(judge, SC_LAYER_HEIGHTMAPS, &judge->heightmaps);
    for (int layer = 0; layer < SC_LAYERS; layer++) {
        if (judge->lacking[layer] == 0)
            continue;
        g_autofree char *subject = g_strconcat("chunks without ", sc_layer_names[layer], NULL);
        sc_case *judged = sc_add_saved_case(judge->dimension, subject);
        judged->reason = "the game saves this layer in a chunk of their status, but they lack it";
        SC_PUSH(judged->tallies, (sc_tally){"chunks", .masked = judge->lacking[layer]});
    }
}
