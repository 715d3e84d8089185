// Where one dimension's chunks come from: the void, a flat world, the generator or a save.
#pragma once

#include "corpus/source.h"
#include "replay/session/session.h"
#include "replay/simulation/unloaded_chunks.h"
#include "worldgen/biome/temperature.h"
#include "worldgen/ladder/ladder.h"

typedef struct {
    const sc_session *session;
    int32_t threads;
    int64_t seed;
    sc_order_kind order;
    sc_generator *generator; // also supplies the packs and the dimension's type
    sc_chunk_cache *half_made;
    sc_structure_finder *structure_finder;
    sc_flat_layers layers;
    sc_days days;
    sc_thermometer thermometer;
    int64_t zoom_seed;
    GHashTable *biomes;      // by name, each read when its climate is first needed
    GHashTable *spawn_lists; // of structures, likewise
    bool has_unknown_biomes;
    sc_source *save;
    sc_unloaded_chunks *unloaded;
    sc_arena arena;
    int64_t generated_chunks, unfinished_chunks;
} sc_chunk_provider;

sc_chunk_provider *sc_chunk_provider_open(const sc_session *session, const char *name,
                                          const char *const *packs, int32_t threads,
                                          sc_error *error);
void sc_chunk_provider_free(sc_chunk_provider *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_chunk_provider, sc_chunk_provider_free)

// With the session's distances, and what the save carries over if there is one.
sc_server *sc_provider_start_server(const sc_chunk_provider *world);

// Forgets the chunks that were unloaded, for a run that starts again.
void sc_provider_forget_chunks(sc_chunk_provider *world);

// A chunk as a level would get it if it loaded it now. The caller frees it. NULL on failure.
sc_chunk *sc_provider_peek(sc_chunk_provider *world, sc_chunk_pos pos, sc_error *error);

// An empty level, which gets its chunks from this provider.
sc_level *sc_provider_start_level(sc_chunk_provider *world, sc_server *server);

// Whether a stored chunk has this dimension's height, and only the game's blocks.
bool sc_provider_fits(const sc_chunk_provider *world, const sc_chunk *chunk, sc_error *error);

// For the run's provenance. Call it at the end.
void sc_provider_add_caveats(const sc_chunk_provider *world, cJSON *provenance);
