#include "replay/simulation/saves/loaded_forms.h"

#include "corpus/anvil/changes/entity_forms.h"
#include "corpus/anvil/chunk_nbt.h"
#include "corpus/anvil/chunk_spools.h"
#include "corpus/anvil/saved_chunk.h"
#include "replay/simulation/saves/old_terrain.h"
#include "sim/level/chunks.h"
#include "sim/world/stand_ins.h"

// How many chunks one level gets before it is freed.
enum { BATCH_CHUNKS = 64 };

// Where the save has no finished chunk, an empty one stands in, and holds any entities.
static sc_chunk *finished_or_empty(sc_chunk_provider *provider, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(sc_chunk) saved = sc_provider_read_saved(provider, pos, error);
    if (saved && saved->status == SC_STATUS_FULL)
        return g_steal_pointer(&saved);
    sc_chunk *empty = sc_generator_empty_chunk(provider->generator, pos);
    sc_chunk_add_entities(empty, saved ? saved->entities : NULL);
    sc_add_entities_without_terrain(provider, empty, error);
    return empty;
}

static bool load_saved(void *context, const sc_chunk_pos *positions, size_t count,
                       sc_chunk **chunks, sc_error *error) {
    for (size_t i = 0; i < count; i++) {
        chunks[i] = finished_or_empty(context, positions[i], error);
        sc_chunk_add_stand_ins(chunks[i]);
    }
    return !sc_failed(error);
}

static void add_batch(sc_save_base *base, sc_chunk_provider *provider,
                      const sc_chunk_pos *positions, size_t count, sc_error *error) {
    const char *dimension = sc_arena_text(&base->loaded->arena, provider->generator->dimension);
    sc_server *server = sc_server_create(provider->seed, provider->generator->packs);
    server->components.keeps_unknown_ids = true;
    server->start_time = provider->level->server->start_time;
    sc_level *running = provider->level, *level = sc_provider_start_level(provider, server);
    provider->level = running;
    level->host.load_chunks = load_saved;
    sc_level_load(level, positions, count);
    for (size_t i = 0; i < count && !sc_failed(&level->error); i++) {
        sc_live_chunk *live = sc_loaded_chunk(level, positions[i]);
        const sc_nbt *stored = live->chunk->entities;
        sc_level_pack(level, live, level->game_time, false);
        sc_entity_forms_add(base->entity_forms, stored, live->chunk->entities);
        if (live->chunk->status == SC_STATUS_FULL)
            sc_spool_chunk(base->loaded, (sc_place){dimension, live->pos},
                           sc_chunk_to_nbt(live->chunk, true), &level->error);
    }
    if (sc_failed(&level->error))
        *error = level->error;
    sc_server_free(server);
}

void sc_load_saved_chunks_again(sc_simulation *simulation, sc_save_base *base, sc_error *error) {
    base->entity_forms = sc_entity_forms_create();
    if (!(base->loaded = sc_spool_create(NULL, error)))
        return;
    SC_EACH_LEVEL (level, simulation->server) {
        sc_chunk_provider *provider = sc_provider_of(level);
        SC_AUTO sc_chunk_positions positions = sc_chunks_ever_loaded(level);
        base->has_flat_overworld |= level->role == SC_OVERWORLD && provider->generator->is_flat;
        for (size_t first = 0; first < positions.count && !sc_failed(error); first += BATCH_CHUNKS)
            add_batch(base, provider, positions.items + first,
                      MIN(positions.count - first, BATCH_CHUNKS), error);
    }
    sc_spool_sort(base->loaded, sc_spool_record_by_place);
}
