// Unverified: a recording checks the place near the world spawn. Beds, anchors and forced spawn
// points rest on this project's tests.
#include "sim/entity/player/spawn_point.h"

#include "sim/blocks/building/sleeping.h"
#include "sim/entity/move.h"
#include "sim/level/chunks.h"
#include "sim/level/world_border.h"
#include "sim/spawning/spawn_ground.h"

// The game tries at most this many columns around the world spawn.
enum { MAX_COLUMNS = 1024 };

static bool is_dry_and_free(sc_level *level, const sc_entity *entity, sc_pos pos) {
    const sc_entity_info *type = &sc_entity_types[SC_ENTITY_PLAYER];
    sc_box box = sc_column_box(pos, type->width * 16, 0, type->height * 16);
    return !sc_state_has(sc_get_block(level, pos), SC_HAS_FLUID) &&
           !sc_state_has(sc_get_beside(level, pos, SC_UP), SC_HAS_FLUID) &&
           sc_is_clear(level, entity, box);
}

static bool find_ground(sc_level *level, sc_pos *pos) {
    const sc_live_chunk *live = sc_level_chunk(level, sc_chunk_of(*pos));
    return live && sc_find_spawn_ground(live->chunk, level->view.dimension.has_ceiling, pos);
}

// Returns the lowest free place at or above `pos`, lowered to the ground.
static sc_pos settle(sc_level *level, const sc_entity *entity, sc_pos pos) {
    while (sc_level_contains_y(level, pos.y + 1) && !is_dry_and_free(level, entity, pos))
        pos.y++;
    while (pos.y - 1 > level->view.dimension.min_y && is_dry_and_free(level, entity, sc_below(pos)))
        pos.y--;
    return pos;
}

// The search keeps within the world border, but always has the columns next to the spawn if that is
// at the border or outside it.
static int32_t search_radius(const sc_level *level, sc_pos spawn) {
    int32_t radius = CLAMP(level->server->game_rules[SC_RULE_RESPAWN_RADIUS], 0, 1 << 24);
    if (!level->border)
        return radius;
    sc_square square = level->border->now;
    double across = MIN(spawn.x - square.min_x, square.max_x - spawn.x),
           along = MIN(spawn.z - square.min_z, square.max_z - spawn.z);
    int32_t room = sc_floor(MIN(across, along));
    return room <= 1 ? 1 : MIN(radius, room);
}

// The columns are visited in strides that reach them all. The game draws the first from a generator
// that it seeds from the clock, so any is one that it could have drawn.
static sc_vec near_world_spawn(sc_level *level, const sc_entity *entity, bool is_drawn) {
    sc_pos spawn = sc_world_spawn(level->server);
    if (level->server->default_game_mode == SC_ADVENTURE)
        return sc_bottom_centre_of(settle(level, entity, spawn));
    int64_t radius = search_radius(level, spawn);
    int64_t side = 2 * radius + 1;
    int32_t count = (int32_t)MIN(side * side, MAX_COLUMNS), stride = count <= 16 ? count - 1 : 17;
    int32_t first = (int32_t)((radius * side + radius) % count);
    if (is_drawn) {
        sc_random random = sc_new_random(level, spawn);
        first = sc_random_below(&random, count);
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t column = (first + stride * i) % count;
        sc_pos pos = {(int32_t)(spawn.x + column % side - radius), 0,
                      (int32_t)(spawn.z + column / side - radius)};
        if (find_ground(level, &pos) && is_dry_and_free(level, entity, pos))
            return sc_bottom_centre_of(pos);
    }
    return sc_bottom_centre_of(settle(level, entity, spawn));
}

sc_vec sc_find_joining_place(sc_entity *entity) {
    return near_world_spawn(entity->level, entity, false);
}

static bool find_beside_anchor(sc_level *level, sc_pos anchor, sc_vec *found) {
    static const int around[][2] = {{0, -1},  {-1, 0}, {0, 1},  {1, 0},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    static const int heights[] = {0, -1, 1};
    enum { AROUND = G_N_ELEMENTS(around), PLACES = 3 * AROUND + 1 };
    // The first round avoids blocks that would hurt. The last place of each is on top.
    for (int i = 0; i < 2 * PLACES; i++) {
        int place = i % PLACES;
        sc_pos pos = sc_above(anchor);
        if (place < PLACES - 1)
            pos = (sc_pos){anchor.x + around[place % AROUND][0], anchor.y + heights[place / AROUND],
                           anchor.z + around[place % AROUND][1]};
        if (sc_find_standing_place(level, pos, i < PLACES, found))
            return true;
    }
    return false;
}

static bool leaves_room(sc_state state) {
    sc_family family = sc_family_of(state);
    return family == SC_FAMILY_PRESSURE_PLATE ||
           (family != SC_FAMILY_LIQUID && !sc_state_has(state, SC_IS_SOLID));
}

static bool find_at_spawn_point(const sc_spawn_point *point, sc_respawn_place *place) {
    sc_level *level = place->level;
    sc_pos pos = point->place.pos;
    sc_state state = sc_get_block(level, pos);
    int charges = sc_state_get(state, SC_PROPERTY_CHARGES);
    if (sc_state_is(state, SC_BLOCK_RESPAWN_ANCHOR) && (point->is_forced || charges > 0) &&
        level->role == SC_NETHER) {
        if (!find_beside_anchor(level, pos, &place->pos))
            return false;
        if (!point->is_forced)
            sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_CHARGES, charges - 1),
                         SC_UPDATE_NEIGHBOURS);
    } else if (sc_family_of(state) == SC_FAMILY_BED && level->role == SC_OVERWORLD) {
        if (!sc_find_beside_bed(level, pos, sc_facing(state), point->yaw, &place->pos))
            return false;
    } else {
        place->pos = sc_vec_add(sc_bottom_centre_of(pos), sc_vec_of(0, 0.1, 0));
        place->yaw = point->yaw;
        place->pitch = point->pitch;
        return point->is_forced && leaves_room(state) &&
               leaves_room(sc_get_beside(level, pos, SC_UP));
    }
    place->yaw = sc_yaw_toward(place->pos, pos);
    return true;
}

sc_respawn_place sc_find_respawn_place(sc_entity *entity) {
    sc_server *server = entity->level->server;
    sc_spawn_point *point = &entity->player->spawn_point;
    if (point->place.dimension[0]) {
        sc_respawn_place place = {
            .level = server->open_level(server->context, point->place.dimension, &(sc_error){0})};
        if (place.level && find_at_spawn_point(point, &place))
            return place;
        *point = (sc_spawn_point){0};
    }
    sc_level *level =
        server->open_level(server->context, server->spawn_dimension, &entity->level->error);
    return (sc_respawn_place){.level = level,
                              .yaw = server->spawn_yaw,
                              .pitch = server->spawn_pitch,
                              .pos = level ? near_world_spawn(level, entity, true) : entity->pos};
}
