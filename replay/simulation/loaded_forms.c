#include "replay/simulation/loaded_forms.h"

#include "corpus/anvil/entity_forms.h"
#include "corpus/memory_source.h"
#include "sim/level/chunks.h"
#include "sim/world/stand_ins.h"

// How many chunks one level gets before it is freed.
enum { BATCH_CHUNKS = 64 };

// Where the save has no finished chunk, an empty one stands in. A passenger may need it.
static bool load_saved(void *context, const sc_chunk_pos *positions, size_t count,
                       sc_chunk **chunks, sc_error *error) {
    sc_chunk_provider *provider = context;
    for (size_t i = 0; i < count; i++) {
        g_autoptr(sc_chunk) chunk = sc_provider_read_saved(provider, positions[i], error);
        chunks[i] = chunk && chunk->status == SC_STATUS_FULL
                        ? g_steal_pointer(&chunk)
                        : sc_generator_empty_chunk(provider->generator, positions[i]);
        sc_chunk_add_stand_ins(chunks[i]);
    }
    return !sc_failed(error);
}

typedef struct {
    sc_memory_source chunks;
    GHashTable *entity_forms;
    sc_error *error;
} forms;

static void add_batch(forms *all, sc_chunk_provider *provider, const sc_chunk_pos *positions,
                      size_t count) {
    sc_server *server = sc_server_create(provider->seed, provider->generator->packs);
    server->components.keeps_unknown_ids = true;
    sc_level *running = provider->level, *level = sc_provider_start_level(provider, server);
    provider->level = running;
    level->host.load_chunks = load_saved;
    sc_level_load(level, positions, count);
    for (size_t i = 0; i < count && !sc_failed(&level->error); i++) {
        sc_live_chunk *live = sc_loaded_chunk(level, positions[i]);
        const sc_nbt *stored = live->chunk->entities;
        if (live->chunk->status != SC_STATUS_FULL)
            continue;
        sc_level_pack(level, live, level->game_time, false);
        sc_entity_forms_add(all->entity_forms, stored, live->chunk->entities);
        sc_memory_source_add(&all->chunks, level->dimension, live->chunk);
    }
    if (sc_failed(&level->error))
        *all->error = level->error;
    sc_server_free(server);
}

static void add_chunks(forms *all, sc_chunk_provider *provider,
                       const sc_chunk_positions *positions) {
    for (size_t first = 0; first < positions->count && !sc_failed(all->error);
         first += BATCH_CHUNKS)
        add_batch(all, provider, positions->items + first,
                  MIN(positions->count - first, BATCH_CHUNKS));
}

static int by_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

void sc_load_saved_chunks_again(sc_simulation *simulation, sc_save_base *base, sc_error *error) {
    forms all = {.entity_forms = sc_entity_forms_create(), .error = error};
    sc_memory_source_start(&all.chunks, base->input->path, &(sc_names){0});
    SC_EACH_LEVEL (level, simulation->server) {
        sc_chunk_provider *provider = sc_provider_of(level);
        SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
        SC_AUTO sc_chunk_positions positions =
            sc_unloaded_list(provider->unloaded, level->chunks.by_position);
        for (size_t i = 0; i < loaded.count; i++)
            SC_PUSH(positions, loaded.items[i]->pos);
        SC_SORT(positions, by_position);
        base->has_flat_overworld |= level->role == SC_OVERWORLD && provider->generator->is_flat;
        add_chunks(&all, provider, &positions);
    }
    base->entity_forms = all.entity_forms;
    base->loaded = sc_memory_source_finish(&all.chunks, NULL, NULL, error);
}
