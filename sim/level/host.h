// What a level needs from whoever runs it: its chunks, its biomes and the features of the packs.
#pragma once

#include "sim/level/rules.h"
#include "sim/spawning/spawn_settings.h"

// What the biome says about one position.
typedef struct {
    bool has_precipitation, is_freezing;
    bool is_humid; // fire burns out faster
    const sc_spawn_settings *spawn_settings;
    const sc_names *flowers; // the configured features that bone meal plants
    const char *biome;       // its id, or NULL if the chunk has no biomes
    bool melts_snow_golems;
} sc_local_climate;

// The services that a level calls. Each is given `context` as its first argument.
typedef struct {
    // Fills `chunks` with a chunk for each position, which the level then owns. The positions are
    // distinct and sorted.
    bool (*load_chunks)(void *context, const sc_chunk_pos *positions, size_t count,
                        sc_chunk **chunks, sc_error *error);
    // Keeps a copy of a chunk that is being unloaded.
    void (*store_chunk)(void *context, const sc_chunk *chunk, sc_error *error);
    // Returns a copy of a chunk that was stored or saved, or NULL if that chunk has never been
    // made.
    sc_chunk *(*read_stored)(void *context, sc_chunk_pos pos, sc_error *error);

    // Returns the climate at a block.
    sc_local_climate (*climate)(void *context, sc_level *level, sc_pos pos);
    // Returns the spawn settings of the noise biome: the one that the chunk stores for that cell,
    // without the blurring of borders.
    const sc_spawn_settings *(*noise_spawn_settings)(void *context, sc_level *level, sc_pos pos);
    // Returns the spawn override of a structure there, which replaces the biome's list, or NULL.
    const sc_spawn_list *(*structure_mobs)(void *context, sc_level *level, sc_pos pos,
                                           sc_mob_category category);
    // Places a configured feature of the packs. Returns false if nothing was placed.
    bool (*place_feature)(void *context, sc_level *level, const char *id, sc_pos pos);
    // Asks a block state provider, which is `json` in one of the packs' documents, for the state at
    // a position. Returns false if it gives none.
    bool (*provide_state)(void *context, sc_level *level, const sc_doc *doc, const cJSON *json,
                          sc_pos pos, sc_random *random, sc_state *state);
    void *context;

    // Tests a block predicate of world generation, which is `json` in one of the packs' documents.
    bool (*test_block)(void *context, sc_level *level, const sc_doc *doc, const cJSON *json,
                       sc_pos pos);
    // Returns whether a block is in a piece of a structure that has one of those ids.
    bool (*is_in_structure)(void *context, sc_level *level, const GPtrArray *ids, sc_pos pos);
    // Searches for such a structure around `*pos`, and moves that to it. It passes over those at
    // the positions in `skipped`, which may be NULL.
    bool (*locate_structure)(void *context, sc_level *level, const GPtrArray *ids, int32_t radius,
                             const sc_positions *skipped, sc_pos *pos);
} sc_host;
