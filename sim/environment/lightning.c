#include "sim/environment/lightning.h"

#include "sim/entity/lightning_bolt.h"
#include "sim/environment/chunk_ticks.h"
#include "sim/level/chunks.h"
#include "sim/level/difficulty.h"
#include "sim/level/entities.h"
#include "sim/level/kept_data.h"
#include "sim/level/lighting.h"
#include "sim/level/living/living.h"
#include "sim/level/reads.h"
#include "sim/level/sky.h"

// A chunk is struck in one tick of STRIKE_ODDS. A rod and a mob attract a bolt from that many
// blocks away.
enum { STRIKE_ODDS = 100000, ROD_REACH = 128, MOB_REACH = 3 };

// Looks for a lightning rod that is nearer than `*nearest`, a squared distance. Only a rod that is
// the top block of its column counts.
static void find_rod_in(const sc_chunk *chunk, sc_pos from, double *nearest, sc_pos *found) {
    for (int32_t column = 0; column < SC_COLUMNS; column++) {
        sc_pos top = {chunk->pos.x * 16 + (column & 15),
                      chunk->heightmaps[SC_WORLD_SURFACE][column] - 1,
                      chunk->pos.z * 16 + (column >> 4)};
        if (sc_family_of(sc_chunk_get(chunk, top.x, top.y, top.z)) != SC_FAMILY_LIGHTNING_ROD)
            continue;
        double distance = sc_vec_length_squared(sc_corner_of(sc_pos_subtract(top, from)));
        if (distance < *nearest) {
            *nearest = distance;
            *found = top;
        }
    }
}

static bool find_rod(sc_level *level, sc_pos from, sc_pos *found) {
    const double too_far = ROD_REACH * ROD_REACH + 1;
    double nearest = too_far;
    sc_area area = sc_area_around(sc_chunk_of(from), ROD_REACH / 16 + 1);
    for (int32_t z = area.min.z; z <= area.max.z; z++) {
        for (int32_t x = area.min.x; x <= area.max.x; x++) {
            const sc_live_chunk *live = sc_loaded_chunk(level, (sc_chunk_pos){x, z});
            if (live)
                find_rod_in(live->chunk, from, &nearest, found);
        }
    }
    return nearest < too_far;
}

sc_pos sc_lightning_target(sc_level *level, sc_pos column) {
    sc_dimension_type dimension = level->view.dimension;
    sc_pos pos = {column.x, sc_rain_height(level, column), column.z}, rod = pos;
    if (find_rod(level, pos, &rod))
        return sc_above(rod);
    sc_box shaft = sc_block_box_bounds(
        (sc_block_box){pos, {pos.x, dimension.min_y + dimension.height, pos.z}});
    SC_AUTO SC_LIST(sc_pos) exposed = {0};
    SC_EACH_ENTITY (entity, level, sc_box_inflate(shaft, MOB_REACH)) {
        if (entity->living && sc_is_alive(entity) &&
            sc_light_at(level, SC_LIGHT_LAYER_SKY, sc_pos_at(entity->pos)) == SC_FULL_LIGHT)
            SC_PUSH(exposed, sc_pos_at(entity->pos));
    }
    if (exposed.count > 0)
        pos = exposed.items[sc_random_below(&level->random, (int32_t)exposed.count)];
    return pos;
}

// The horse springs its trap by a goal of its AI, so here it only waits.
static void spawn_trap(sc_level *level, sc_pos pos) {
    sc_entity *horse = sc_entity_spawn(level, SC_ENTITY_SKELETON_HORSE, sc_corner_of(pos));
    sc_keep_integer(sc_entity_data(horse), "SkeletonTrap", SC_NBT_BYTE, true);
    // Nothing turns it, so it faces the way that was drawn for its head.
    horse->yaw = horse->old_yaw = horse->living->head_yaw;
}

void sc_tick_thunder(sc_level *level, sc_chunk_pos chunk) {
    if (!sc_is_thundering(level) || sc_random_below(&level->random, STRIKE_ODDS) != 0)
        return;
    sc_pos pos = sc_lightning_target(level, sc_random_tick_pos(level, chunk, 0));
    if (!sc_is_raining_at(level, pos))
        return;
    bool is_a_trap = level->server->game_rules[SC_RULE_SPAWN_MOBS] &&
                     sc_random_double(&level->random) < sc_local_difficulty(level, pos) * 0.01 &&
                     sc_family_of(sc_get_beside(level, pos, SC_DOWN)) != SC_FAMILY_LIGHTNING_ROD;
    if (is_a_trap)
        spawn_trap(level, pos);
    sc_emit_trace_event(level, SC_DID_SPAWN, pos, SC_ENTITY_LIGHTNING_BOLT,
                        level->server->next_entity_id);
    sc_entity *bolt = sc_entity_spawn(level, SC_ENTITY_LIGHTNING_BOLT, sc_bottom_centre_of(pos));
    sc_as_lightning_bolt(bolt)->is_harmless = is_a_trap;
}
