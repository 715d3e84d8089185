// Whether a mob may spawn at a position (the game's SpawnPlacements). The same rules serve a live
// level and a chunk that is being generated.
//
// Unverified: captures check only farm animals, and the monsters of the plains in peaceful. The
// rules for every other mob, and for spawners, rest on this project's tests alone.
#pragma once

#include "sim/spawning/spawn_settings.h"
#include "sim/world/view.h"

// Why a mob is being spawned. A spawner waives some of the rules.
typedef enum {
    SC_SPAWN_REASON_NATURAL,
    SC_SPAWN_REASON_CHUNK_GENERATION,
    SC_SPAWN_REASON_SPAWNER,
    SC_SPAWN_REASON_STRUCTURE,
    SC_SPAWN_REASON_BREEDING,
    SC_SPAWN_REASON_MOB_SUMMONED,
    SC_SPAWN_REASON_JOCKEY,
    SC_SPAWN_REASON_EVENT,
    SC_SPAWN_REASON_CONVERSION,
    SC_SPAWN_REASON_REINFORCEMENT,
    SC_SPAWN_REASON_TRIGGERED,
    SC_SPAWN_REASON_BUCKET,
    SC_SPAWN_REASON_SPAWN_ITEM_USE,
    SC_SPAWN_REASON_COMMAND,
    SC_SPAWN_REASON_DISPENSER,
    SC_SPAWN_REASON_PATROL,
    SC_SPAWN_REASON_TRIAL_SPAWNER,
} sc_spawn_reason;

// What the spawn rules may ask about the world. They draw from the view's generator.
typedef struct sc_spawn_placement {
    sc_view *view;
    // Returns the stored light level, before the sky is darkened.
    int (*light)(const struct sc_spawn_placement *placement, sc_light_kind kind, sc_pos pos);
    // Returns the settings of the biome at a position.
    const sc_spawn_settings *(*spawn_settings)(const struct sc_spawn_placement *placement,
                                               sc_pos pos);
    // Returns the first free y of a column.
    int32_t (*height)(const struct sc_spawn_placement *placement, sc_heightmap_kind kind,
                      sc_pos pos);
    void *context;

    sc_spawn_reason reason;
    int64_t seed;
    int32_t sea_level;
    int sky_darkening; // the levels that night and weather take off sky light
    bool is_peaceful, is_thundering;
    float slime_chance; // on the surface; it follows the moon
} sc_spawn_placement;

// Returns whether slimes spawn underground in that chunk, as they do in one chunk in ten.
bool sc_is_slime_chunk(int64_t seed, sc_chunk_pos chunk);

// Returns whether the mob may spawn standing on that block (isValidSpawn).
bool sc_is_valid_spawn_block(const sc_view *view, sc_state state, sc_entity_type type);

// The first of the game's three tests: whether the position is on the ground, in water or in lava,
// as the mob's placement type asks. It makes no draws.
bool sc_is_spawn_position_ok(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos);

// The second test: the mob's own spawn rule, such as darkness for monsters. It may draw.
bool sc_passes_spawn_rule(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos);

// The third test, which the game asks of the mob once it has been made (checkSpawnRules and
// checkSpawnObstruction): whether it accepts the light there, and is clear of fluids that it
// avoids.
bool sc_passes_mob_spawn_checks(const sc_spawn_placement *placement, sc_entity_type type,
                                sc_vec at);

// Maps a light level to a brightness between 0 and 1, by the game's curve.
float sc_perceived_brightness(const sc_view *view, int light);

// The part of the third test which is about light (checkSpawnRules).
bool sc_accepts_light(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos);

// The rest of it, for a mob with that box (checkSpawnObstruction).
bool sc_accepts_fluids_in(sc_view *view, sc_entity_type type, sc_box box);

// Returns the space that a mob needs to spawn. A slime or a magma cube needs that of the largest
// size.
sc_box sc_spawn_box(sc_entity_type type, sc_vec at);

// Returns whether the box is clear of every block's collision shape.
bool sc_is_free_of_blocks(sc_view *view, sc_box box);
