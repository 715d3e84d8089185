#include "worldgen/ladder/turn_log.h"

static const sc_heightmap_kind logged_kinds[SC_LOGGED_HEIGHTMAPS] = {
    SC_MOTION_BLOCKING, SC_MOTION_BLOCKING_NO_LEAVES, SC_OCEAN_FLOOR, SC_WORLD_SURFACE};

// Returns the index of a chunk among the log's 3 by 3, with x fastest.
static int part_of(const sc_turn_log *log, const sc_chunk *chunk) {
    return (chunk->pos.z - log->centre.z + 1) * 3 + chunk->pos.x - log->centre.x + 1;
}

sc_turn_log *sc_turn_log_of(sc_worldgen_region *region, sc_settled_pieces *settled) {
    sc_turn_log *log = g_new(sc_turn_log, 1);
    log->centre = region->level.centre;
    log->settled = settled;
    sc_worldgen_region_close(region, log->parts);
    for (int i = 0; i < SC_PATCH_PARTS; i++) {
        const sc_chunk *chunk =
            region->level.chunks[SC_WORLDGEN_RADIUS - 1 + i / 3][SC_WORLDGEN_RADIUS - 1 + i % 3];
        for (int kind = 0; kind < SC_LOGGED_HEIGHTMAPS; kind++)
            memcpy(log->heights[part_of(log, chunk)][kind], chunk->heightmaps[logged_kinds[kind]],
                   sizeof log->heights[0][0]);
    }
    return log;
}

void sc_turn_log_free(sc_turn_log *log) {
    if (!log)
        return;
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        sc_edits_clear(&log->parts[part]);
    sc_settled_free(log->settled);
    g_free(log);
}

void sc_turn_log_replay_blocks(const sc_turn_log *log, sc_chunk *chunk) {
    if (!log)
        return;
    int part = part_of(log, chunk);
    const sc_block_edits *edits = &log->parts[part].blocks;
    for (size_t i = 0; i < edits->count; i++) {
        sc_block_edit edit = edits->items[i];
        sc_chunk_set(chunk, edit.column & 15, edit.y, edit.column >> 4, edit.state);
    }
    for (int kind = 0; kind < SC_LOGGED_HEIGHTMAPS; kind++)
        memcpy(chunk->heightmaps[logged_kinds[kind]], log->heights[part][kind],
               sizeof log->heights[0][0]);
}

void sc_turn_log_replay_lists(const sc_turn_log *log, sc_chunk *chunk) {
    if (log)
        sc_edits_copy_lists(&log->parts[part_of(log, chunk)], chunk);
}
