// A chunk provider supplies one dimension's chunks, from the void, a flat world, the generator or a
// save, and keeps those that are unloaded. It is the host (sc_host) of that dimension's level.
#pragma once

#include "corpus/source.h"
#include "replay/session/session.h"
#include "replay/simulation/saves/saved_generator.h"
#include "replay/simulation/unloaded_chunks.h"
#include "worldgen/biome/temperature.h"
#include "worldgen/ladder/ladder.h"

// A block state provider of the packs, and what it was compiled to.
typedef struct {
    const cJSON *json;
    const struct sc_state_provider *compiled;
} sc_known_provider;

// The same for a block predicate.
typedef struct {
    const cJSON *json;
    const struct sc_block_predicate *compiled;
} sc_known_predicate;

// One dimension's provider. It outlives its level, which is made anew when a snapshot is restored.
typedef struct {
    const sc_session *session;
    int32_t threads;
    int64_t seed;
    sc_order_kind order;
    sc_generator *generator;        // also supplies the packs and the dimension's type
    sc_chunk_cache *partial_chunks; // generated chunks' unfinished neighbours
    sc_structure_finder *structure_finder;
    sc_flat_layers layers; // empty unless the world is flat
    sc_day_timelines days;
    sc_temperature_noise temperature_noise;
    int64_t zoom_seed;       // for blurring biome borders (BiomeManager in the game)
    GHashTable *biomes;      // by name, each read when its climate is first needed
    GHashTable *spawn_lists; // structures' spawn overrides, each read when it is first needed
    SC_LIST(sc_known_provider) state_providers;   // each compiled when it is first needed
    SC_LIST(sc_known_predicate) block_predicates; // likewise
    bool has_unknown_biomes;                      // a biome was looked up that the packs lack
    sc_source *save;                              // NULL unless the world is a save
    GHashTable *old_chunks;                       // private to old_terrain.c
    sc_level *level;                              // the one that was started last
    sc_save_findings findings;                    // about that save
    sc_unloaded_chunks *unloaded;
    sc_arena arena;
    int64_t generated_chunks;
} sc_chunk_provider;

// Opens the provider of the dimension called `name`, or returns NULL. The session must outlast it.
// `save` is the session's, if it has one. `game` is the version that the caller asks for, or NULL.
sc_chunk_provider *sc_chunk_provider_open(const sc_session *session, sc_source *save,
                                          const char *name, const char *const *packs,
                                          const char *game, int32_t threads, sc_error *error);

// Frees the provider, which may be NULL.
void sc_chunk_provider_free(sc_chunk_provider *provider);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_chunk_provider, sc_chunk_provider_free)

// Returns a new server with the session's distances, and with the save's settings if there is one.
sc_server *sc_provider_start_server(const sc_chunk_provider *provider);

// Fails if the provider's generator only stands in for a save's. `purpose` says what it was wanted
// for, as in "finding a structure".
bool sc_provider_can_generate(const sc_chunk_provider *provider, const char *purpose,
                              sc_error *error);

// Returns every dimension of the session's world, as a new save lists them. The caller frees it.
cJSON *sc_provider_dimensions(const sc_chunk_provider *provider);

// Forgets the chunks that were unloaded, for a run that starts again.
void sc_provider_forget_chunks(sc_chunk_provider *provider);

// Returns a chunk as a level would get it by loading it, or NULL on failure. The caller frees it.
sc_chunk *sc_provider_peek(sc_chunk_provider *provider, sc_chunk_pos pos, sc_error *error);

// Returns a chunk of the save, at whatever status it has there. Returns NULL, with no error, if
// there is no save or it lacks the chunk. Any thread may call this.
sc_chunk *sc_provider_read_saved(sc_chunk_provider *provider, sc_chunk_pos pos, sc_error *error);

// Searches for the spawn of a new world whose overworld this provides.
void sc_provider_find_spawn(const sc_chunk_provider *provider, sc_pos *spawn, sc_error *error);

// Adds an empty level to the server, which gets its chunks from this provider.
sc_level *sc_provider_start_level(sc_chunk_provider *provider, sc_server *server);

// Checks that a stored chunk has this dimension's height, and is of no later version.
bool sc_provider_check_chunk(const sc_chunk_provider *provider, const sc_chunk *chunk,
                             sc_error *error);

// Adds the caveats about the chunks supplied so far to a run's provenance.
void sc_provider_add_caveats(const sc_chunk_provider *provider, cJSON *provenance);
