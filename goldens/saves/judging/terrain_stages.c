#include "goldens/saves/judging/terrain_stages.h"

#include "goldens/saves/block_index.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

// One block, as each stage leaves it and as the save has it.
typedef struct {
    sc_state noise, surface, carved, saved;
    bool is_default;    // the noise left the dimension's plain stone there
    bool is_under_sky;  // the save has no ground above it
    bool is_of_feature; // some feature of the tile places the saved block
    bool is_in_rock;    // the surface rules left base stone there
    bool is_of_terrain; // the saved block is one that the stages make in this chunk
} staged_block;

static bool is_open(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_family_of(state) == SC_FAMILY_LIQUID;
}

// A hollow where simctl has rock could be the work of the noise or of a carver. Under ground, a
// carver is the likelier.
static const char *likeliest_stage(staged_block block) {
    if (block.surface != block.carved)
        return "carvers";
    if (is_open(block.saved) && !is_open(block.carved))
        return block.is_under_sky ? "noise" : "carvers";
    bool is_new = !block.is_of_terrain && !is_open(block.saved);
    if (is_new && (block.is_of_feature || block.is_in_rock))
        return NULL;
    if (block.noise != block.surface)
        return "surface";
    if (is_new)
        return NULL;
    return block.is_default ? "surface" : "noise";
}

typedef struct {
    const sc_blames *blames;
    sc_chunk **noise; // by cell: a copy of the chunk after that stage, until the next
} staging;

static void blame_stages(const staging *self, int cell, const sc_chunk *surface) {
    const sc_tile *tile = self->blames->run->tile;
    const sc_tile_chunk *chunk = &tile->chunks[cell];
    const int16_t *floors = chunk->saved->heightmaps[SC_OCEAN_FLOOR];
    sc_block_set made = sc_kinds_of_block_in(chunk->terrain);
    if (chunk->terrain->status < SC_STATUS_SURFACE)
        surface = chunk->terrain;
    SC_EACH_UNANSWERED (difference, chunk) {
        uint32_t at = difference->at;
        sc_blame *blame = sc_blame_for(self->blames, cell, difference);
        staged_block block = {sc_state_at_index(self->noise[cell], at),
                              sc_state_at_index(surface, at), sc_state_at_index(chunk->terrain, at),
                              .saved = sc_known_state(difference->saved)};
        block.is_default = block.noise == tile->generator->settings.default_block;
        block.is_under_sky = floors && sc_pos_at_index(surface, at).y >= floors[at & 255];
        block.is_of_terrain = sc_block_set_contains(&made, block.saved);
        block.is_of_feature =
            sc_is_of_a_feature(&self->blames->evidence->footprints, block.saved, false);
        block.is_in_rock = sc_is_base_stone(tile, block.surface);
        if (!blame->has_run)
            blame->stage = likeliest_stage(block);
    }
}

static void after_step(void *context, const sc_chunk *chunk, sc_status status) {
    const staging *self = context;
    int cell = sc_cell_index(self->blames->run->tile, chunk->pos);
    if (status == SC_STATUS_NOISE)
        self->noise[cell] = sc_chunk_copy(chunk);
    if (status != SC_STATUS_SURFACE)
        return;
    blame_stages(self, cell, chunk);
    g_clear_pointer(&self->noise[cell], sc_chunk_free);
}

void sc_blame_terrain_stages(const sc_blames *blames, const bool *cells, sc_error *error) {
    const sc_tile *tile = blames->run->tile;
    SC_AUTO SC_LIST(sc_chunk_pos) chunks = {0};
    for (int cell = 0; cell < tile->count; cell++)
        if (cells[cell])
            SC_PUSH(chunks, sc_cell_pos(tile, cell));
    SC_AUTO sc_areas areas = sc_areas_covering(chunks.items, chunks.count);
    g_autofree sc_chunk **noise = g_new0(sc_chunk *, tile->count);
    sc_job job = {.status = SC_STATUS_SURFACE,
                  .threads = tile->threads,
                  .context = &(staging){blames, noise}};
    sc_run_ladder(
        tile->generator,
        &(sc_ladder_job){
            .job = job, .areas = areas.items, .area_count = areas.count, .after_step = after_step},
        error);
    for (int cell = 0; cell < tile->count; cell++)
        sc_chunk_free(noise[cell]);
}
