// What stops an entity: the blocks' shapes as they are for it, and other entities.
#include "sim/blocks/containers/menus/openers.h"
#include "sim/blocks/pistons/moving_piston.h"
#include "sim/entity/move.h"
#include "sim/level/foreign.h"
#include "sim/level/inside_effects.h"
#include "sim/level/living/living_rules.h"
#include "sim/level/reads.h"

static const sc_entity *root_vehicle_of(const sc_entity *entity) {
    while (sc_vehicle_of(entity))
        entity = sc_vehicle_of(entity);
    return entity;
}

bool sc_share_vehicle(const sc_entity *a, const sc_entity *b) {
    return root_vehicle_of(a) == root_vehicle_of(b);
}

// An open trapdoor continues the ladder under it.
static bool is_climbable(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (sc_family_of(state) != SC_FAMILY_TRAPDOOR)
        return sc_tagged(&level->view, SC_TAG_CLIMBABLE, state);
    sc_state below = sc_get_beside(level, pos, SC_DOWN);
    return sc_state_test(state, SC_PROPERTY_OPEN) && sc_state_is(below, SC_BLOCK_LADDER) &&
           sc_facing(below) == sc_facing(state);
}

bool sc_is_climbing(sc_level *level, const sc_entity *entity) {
    const sc_living_rules *rules = entity->living->rules;
    bool usual = is_climbable(level, sc_pos_at(entity->pos)) && !sc_is_flying(entity);
    return rules->is_climbing ? rules->is_climbing(entity, usual) : usual;
}

bool sc_is_pushable(sc_level *level, const sc_entity *entity) {
    if (!entity->living)
        return entity->kind == SC_KIND_MINECART || entity->kind == SC_KIND_BOAT;
    const sc_living_rules *rules = entity->living->rules;
    bool usual = sc_is_alive(entity) && entity->type != SC_ENTITY_BAT &&
                 !sc_is_player_in(entity, SC_SPECTATOR) && !sc_is_climbing(level, entity);
    return rules->is_pushable ? rules->is_pushable(entity, usual) : usual;
}

void sc_add_entity_obstacles(sc_level *level, const sc_entity *entity, sc_box box) {
    bool is_vehicle = entity->kind == SC_KIND_MINECART || entity->kind == SC_KIND_BOAT;
    if (!is_vehicle && level->entities->solid_count == 0)
        return;
    SC_EACH_ENTITY (other, level, sc_box_inflate(box, SC_EPSILON)) {
        uint32_t index = (uint32_t)level->obstacles.count;
        if ((sc_is_solid_entity(other) || (is_vehicle && sc_is_pushable(level, other))) &&
            !sc_share_vehicle(entity, other))
            SC_PUSH(level->obstacles, (sc_obstacle){.box = other->box, .shape = index});
    }
}

// Returns whether it is above the block, and does not sneak to go down into it.
static bool stands_above(const sc_entity *entity, sc_pos pos) {
    return entity->pos.y > pos.y + 1.0 - 1e-5F && !sc_is_sneaking(entity);
}

// The top source of a pool of lava is a slab to a strider that is above its middle.
static bool bears_strider(sc_level *level, const sc_entity *entity, sc_pos pos, sc_state lava) {
    return entity->living && entity->living->rules->stands_on_lava && sc_state_fluid[lava].source &&
           entity->pos.y > pos.y + 0.5 - 1e-5F &&
           sc_state_fluid[sc_get_beside(level, pos, SC_UP)].kind != SC_LAVA;
}

// Adds a block's collision shape as it is for this entity. Powder snow holds only what has fallen
// some way, and falling blocks. Scaffolding holds only what is above it.
static void add_own_shape(sc_level *level, const sc_entity *entity, sc_pos pos, sc_state state,
                          sc_direction through) {
    sc_obstacles *all = &level->obstacles;
    uint32_t shape = (uint32_t)all->count;
    if (sc_family_of(state) == SC_FAMILY_MOVING_PISTON) {
        if (sc_moving_piston_at(level, pos))
            sc_moving_block_obstacles(sc_moving_piston_at(level, pos), through, all);
    } else if (sc_family_of(state) == SC_FAMILY_SHULKER_BOX) {
        SC_PUSH(*all, (sc_obstacle){sc_shulker_box_bounds(level, pos, state), pos, shape, true});
    } else if (sc_state_is(state, SC_BLOCK_POWDER_SNOW)) {
        bool is_falling = entity->fall_distance > 2.5;
        if (is_falling || entity->kind == SC_KIND_FALLING_BLOCK ||
            (stands_above(entity, pos) && sc_walks_on_powder_snow(entity)))
            SC_PUSH(*all, (sc_obstacle){sc_column_box(pos, 16, 0, is_falling ? 0.9F * 16 : 16), pos,
                                        shape, true});
    } else if (sc_state_is(state, SC_BLOCK_LAVA)) {
        if (bears_strider(level, entity, pos, state))
            SC_PUSH(*all, (sc_obstacle){sc_column_box(pos, 16, 0, 8), pos, shape, true});
    } else if (!sc_state_is(state, SC_BLOCK_SCAFFOLDING) || stands_above(entity, pos)) {
        sc_obstacles_add(all, shape, pos, state, (sc_vec){0});
    } else if (sc_state_test(state, SC_PROPERTY_BOTTOM) && entity->pos.y > (double)pos.y - 1e-5F) {
        SC_PUSH(*all, (sc_obstacle){sc_column_box(pos, 16, 0, 2), pos, shape, true});
    }
}

// Adds a block's whole shape if any part of it intersects the box.
static void add_block(sc_level *level, const sc_entity *entity, sc_box box, sc_pos pos,
                      sc_state state, sc_direction through) {
    size_t first = level->obstacles.count;
    sc_touch_block(level, pos, state, pos);
    add_own_shape(level, entity, pos, state, through);
    sc_box wanted = sc_state_has(state, SC_IS_FULL_CUBE) ? box : sc_box_inflate(box, -SC_EPSILON);
    for (size_t i = first; i < level->obstacles.count; i++)
        if (sc_boxes_intersect(level->obstacles.items[i].box, wanted))
            return;
    level->obstacles.count = first;
}

// The search goes one block beyond the box. `rims` is the number of axes on which a block lies in
// that outer shell, and is 0, 1 or 2. Only a shape that is larger than its block reaches in from a
// face of the shell, and only a moving block from an edge.
static bool may_reach_box(sc_state state, int rims) {
    if (rims == 0)
        return true;
    if (rims == 1)
        return sc_state_has(state, SC_HAS_LARGE_COLLISION_SHAPE) ||
               sc_family_of(state) == SC_FAMILY_SHULKER_BOX;
    return sc_family_of(state) == SC_FAMILY_MOVING_PISTON;
}

void sc_add_block_obstacles(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through) {
    sc_block_box around = sc_block_box_grow(sc_blocks_in(sc_box_inflate(box, SC_EPSILON)), 1);
    SC_EACH_POS (pos, around) {
        int rims = (pos.x == around.low.x || pos.x == around.high.x) +
                   (pos.y == around.low.y || pos.y == around.high.y) +
                   (pos.z == around.low.z || pos.z == around.high.z);
        if (rims == 3)
            continue;
        sc_state state = sc_get_block(level, pos);
        if (!sc_state_has(state, SC_IS_AIR) && may_reach_box(state, rims))
            add_block(level, entity, box, pos, state, through);
    }
}

void sc_gather_obstacles(sc_level *level, const sc_entity *entity, sc_box box,
                         sc_direction through) {
    level->obstacles.count = 0;
    sc_add_entity_obstacles(level, entity, box);
    sc_add_block_obstacles(level, entity, box, through);
}

bool sc_is_clear(sc_level *level, const sc_entity *entity, sc_box box) {
    sc_gather_obstacles(level, entity, box, SC_DIRECTIONS);
    return level->obstacles.count == 0;
}
