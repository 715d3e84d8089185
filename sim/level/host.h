// What a level needs from whoever runs it: its chunks, its biomes and the features of the packs.
#pragma once

#include "sim/level/rules.h"
#include "sim/spawning/spawn_settings.h"

typedef struct {
    bool has_precipitation, is_freezing;
    bool is_humid; // fire burns out faster
    const sc_spawn_settings *spawn_settings;
    const sc_names *flowers; // the configured features that bone meal plants
} sc_climate_here;

typedef struct {
    // Gives the level a chunk for each position; they are distinct and sorted.
    bool (*load_chunks)(void *context, const sc_chunk_pos *positions, size_t count,
                        sc_chunk **chunks, sc_error *error);
    // Keeps a copy of a chunk that is being unloaded.
    void (*store_chunk)(void *context, const sc_chunk *chunk, sc_error *error);
    // A copy of a chunk that was stored or saved. NULL if that chunk has never been made.
    sc_chunk *(*read_stored)(void *context, sc_chunk_pos pos, sc_error *error);

    sc_climate_here (*climate)(void *context, sc_level *level, sc_pos pos);
    // That of the stored biome, whose borders are not blurred.
    const sc_spawn_settings *(*noise_spawn_settings)(void *context, sc_level *level, sc_pos pos);
    // What a structure there spawns in place of the biome's mobs, or NULL.
    const sc_spawn_list *(*structure_mobs)(void *context, sc_level *level, sc_pos pos,
                                           sc_mob_category category);
    // A configured feature of the packs. False if nothing grew.
    bool (*place_feature)(void *context, sc_level *level, const char *id, sc_pos pos);
    void *context;
} sc_host;
