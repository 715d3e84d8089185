// Whether a place suits a mob: the same rules in a live level and in a chunk being generated.
#pragma once

#include "sim/spawning/spawn_settings.h"
#include "sim/world/view.h"

typedef enum { SC_NATURALLY, SC_WITH_THE_CHUNK, SC_BY_A_SPAWNER } sc_spawn_reason;

// The rules draw from the view's generator.
typedef struct sc_spawn_placement {
    sc_view *view;
    int (*light)(const struct sc_spawn_placement *placement, sc_light_kind kind, sc_pos pos);
    const sc_spawn_settings *(*spawn_settings)(const struct sc_spawn_placement *placement,
                                               sc_pos pos);
    // The first free y of a column.
    int32_t (*height)(const struct sc_spawn_placement *placement, sc_heightmap_kind kind,
                      sc_pos pos);
    void *context;

    sc_spawn_reason reason;
    int64_t seed;
    int32_t sea_level;
    int sky_darkening;
    bool is_peaceful, is_thundering;
    float slime_chance; // on the surface; it follows the moon
} sc_spawn_placement;

bool sc_is_slime_chunk(int64_t seed, sc_chunk_pos chunk);

// Whether the mob may spawn standing on that block.
bool sc_bears_mob(const sc_view *view, sc_state state, sc_entity_type type);

// The three tests, in the game's order: ground, water or lava; the mob's own rule; and, once it is
// there, whether it would care to stay.
bool sc_is_its_medium(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos);
bool sc_passes_spawn_rule(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos);
bool sc_would_settle(const sc_spawn_placement *placement, sc_entity_type type, sc_vec at);

// The space that it needs. A slime needs that of the largest.
sc_box sc_spawn_box(sc_entity_type type, sc_vec at);
bool sc_is_free_of_blocks(sc_view *view, sc_box box);
