// Both worlds are generated a tile at a time, and a copy of each chunk is kept after each step.
// Terrain depends only on the position, so the tiles give what one job would.
#include "goldens/versions/changed_stages.h"

#include "goldens/compare/compare_cells.h"

enum { TILE_CHUNKS = 8, STAGES = SC_LAST_TERRAIN_STAGE + 1 };

// One world's chunks of a tile.
typedef struct {
    sc_area area;
    sc_chunk *after[TILE_CHUNKS * TILE_CHUNKS][STAGES];
} terrain_tile;

// The totals of one stage. `pairs` counts each pair of blocks that arose, with the expected first.
typedef struct {
    sc_stage_change *change;
    int64_t (*pairs)[SC_BLOCK_COUNT];
} stage_counts;

static void keep_step(void *context, const sc_chunk *chunk, sc_status status) {
    terrain_tile *tile = context;
    sc_chunk_pos min = tile->area.min;
    int32_t index = (chunk->pos.x - min.x) * (tile->area.max.z - min.z + 1) + chunk->pos.z - min.z;
    if ((int)status < STAGES)
        tile->after[index][status] = sc_chunk_copy(chunk);
}

static void clear_tile(terrain_tile *tile) {
    for (size_t i = 0; i < G_N_ELEMENTS(tile->after); i++)
        for (int stage = 0; stage < STAGES; stage++)
            sc_chunk_free(tile->after[i][stage]);
}

static void count_new_pair(stage_counts counts, sc_block expected, sc_block actual) {
    sc_stage_change *change = counts.change;
    change->arose++;
    if (++counts.pairs[expected][actual] <= change->pair_count)
        return;
    change->expected = expected;
    change->actual = actual;
    change->pair_count++;
}

// Counts the blocks of one chunk that differ after a stage. `a` and `b` are its copies by stage.
static int64_t count_blocks(stage_counts counts, sc_chunk *const *a, sc_chunk *const *b,
                            int stage) {
    int32_t min_y = MIN(a[stage]->min_y, b[stage]->min_y);
    int32_t end_y = MAX(a[stage]->min_y + a[stage]->section_count * 16,
                        b[stage]->min_y + b[stage]->section_count * 16);
    int64_t differ = 0;
    for (int32_t y = min_y; y < end_y; y++) {
        for (int32_t column = 0; column < SC_COLUMNS; column++) {
            int32_t x = column % 16, z = column / 16;
            sc_state expected = sc_chunk_get(a[stage], x, y, z),
                     actual = sc_chunk_get(b[stage], x, y, z);
            if (expected == actual)
                continue;
            differ++;
            if (sc_chunk_get(a[stage - 1], x, y, z) == sc_chunk_get(b[stage - 1], x, y, z))
                count_new_pair(counts, sc_state_block[expected], sc_state_block[actual]);
        }
    }
    return differ;
}

static void compare_tiles(const terrain_tile tiles[2], stage_counts counts, int stage) {
    for (int64_t i = 0; i < sc_area_chunks(tiles[0].area); i++) {
        sc_chunk *const *a = tiles[0].after[i], *const *b = tiles[1].after[i];
        int64_t differ = stage == SC_STATUS_BIOMES ? sc_count_different_biomes(a[stage], b[stage])
                                                   : count_blocks(counts, a, b, stage);
        counts.change->differ += differ;
        counts.change->chunks += differ > 0;
    }
}

bool sc_find_stage_changes(const sc_world_pair *worlds, sc_stage_change stages[SC_STATUS_COUNT],
                           sc_error *error) {
    sc_job job = {.status = MIN(worlds->job.status, (sc_status)SC_LAST_TERRAIN_STAGE),
                  .threads = worlds->job.threads};
    g_autofree int64_t(*pairs)[SC_BLOCK_COUNT][SC_BLOCK_COUNT] = g_malloc0_n(STAGES, sizeof *pairs);
    SC_AUTO sc_areas areas = sc_tiles_of(worlds->area, TILE_CHUNKS);
    for (size_t i = 0; i < areas.count && !sc_failed(error); i++) {
        terrain_tile tiles[2] = {{.area = areas.items[i]}, {.area = areas.items[i]}};
        for (int side = 0; side < 2; side++) {
            job.context = &tiles[side];
            sc_run_ladder(
                worlds->generators[side],
                &(sc_ladder_job){
                    .job = job, .areas = &areas.items[i], .area_count = 1, .after_step = keep_step},
                error);
        }
        for (int stage = SC_FIRST_TERRAIN_STAGE; stage <= (int)job.status && !sc_failed(error);
             stage++)
            compare_tiles(tiles, (stage_counts){&stages[stage], pairs[stage]}, stage);
        clear_tile(&tiles[0]);
        clear_tile(&tiles[1]);
    }
    stages[SC_STATUS_BIOMES].arose = stages[SC_STATUS_BIOMES].differ;
    return !sc_failed(error);
}
