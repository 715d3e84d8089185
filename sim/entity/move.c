// A move gathers the obstacles in the space that the entity's box would sweep, and slides the box
// against them one axis at a time. If that stops it sideways while it is on the ground, it tries
// again with a step up. The tolerances are the game's, and a float constant in a double expression
// is deliberate: the captures compare positions bit for bit.
#include "sim/entity/move.h"

#include "sim/entity/base_tick.h"
#include "sim/entity/steps.h"
#include "sim/level/attached_entities.h"
#include "sim/level/living/attributes.h"
#include "sim/level/reads.h"

// The furthest that pistons move an entity along an axis in a tick, which is the game's rule, and
// the longest move that simctl supports.
#define MAX_PISTON_MOVE 0.51
#define MAX_MOVE 512.0

// Returns how far the entity gets toward `wanted`, stepping up if it can.
static sc_vec collide(sc_level *level, const sc_entity *entity, sc_vec wanted,
                      sc_direction through) {
    if (sc_vec_length_squared(wanted) == 0)
        return wanted;
    sc_gather_obstacles(level, entity, sc_box_sweep(entity->box, wanted), through);
    sc_vec moved = sc_collide(&level->obstacles, entity->box, wanted);
    float step_height =
        entity->living ? (float)sc_attribute_value(entity, SC_ATTRIBUTE_STEP_HEIGHT) : 0;
    bool lands = wanted.y != moved.y && wanted.y < 0;
    if (step_height <= 0 || !(lands || entity->is_on_ground) ||
        (wanted.x == moved.x && wanted.z == moved.z))
        return moved;
    sc_box grounded = lands ? sc_box_move(entity->box, sc_vec_of(0, moved.y, 0)) : entity->box;
    sc_box reach = sc_box_sweep(grounded, sc_vec_of(wanted.x, step_height, wanted.z));
    sc_gather_obstacles(level, entity, sc_box_sweep(reach, sc_vec_of(0, lands ? 0 : -1e-5F, 0)),
                        through);
    sc_vec stepped = sc_step_up(&level->obstacles, grounded, wanted, moved, step_height);
    if (sc_vec_horizontal_squared(stepped) > sc_vec_horizontal_squared(moved))
        stepped.y -= entity->box.min[SC_Y] - grounded.min[SC_Y];
    return stepped;
}

// The game's order of positions: by y, then z, then x.
static bool comes_after(sc_pos a, sc_pos b) {
    if (a.y != b.y)
        return a.y > b.y;
    return a.z != b.z ? a.z > b.z : a.x > b.x;
}

// Makes the nearest block that intersects `underside` the entity's support, and of two that are as
// near, the later. Returns false if there is none.
static bool find_support(sc_level *level, sc_entity *entity, sc_box underside,
                         sc_direction through) {
    level->obstacles.count = 0;
    sc_add_block_obstacles(level, entity, underside, through);
    double nearest = INFINITY;
    for (size_t i = 0; i < level->obstacles.count; i++) {
        sc_pos pos = level->obstacles.items[i].block, best = entity->collision.support;
        double distance = sc_vec_length_squared(sc_vec_subtract(sc_centre_of(pos), entity->pos));
        if (distance < nearest || (distance == nearest && comes_after(pos, best))) {
            nearest = distance;
            entity->collision.support = pos;
        }
    }
    return level->obstacles.count > 0;
}

// Sets whether it is on the ground, and its supporting block. If no block is under it any more, it
// looks under where it was before it moved sideways, unless it had none then either.
static void set_on_ground(sc_level *level, sc_entity *entity, bool is_on_ground, sc_vec moved,
                          sc_direction through) {
    sc_box underside = entity->box;
    underside.max[SC_Y] = underside.min[SC_Y];
    underside.min[SC_Y] -= 1e-6;
    entity->is_on_ground = is_on_ground;
    sc_entity_collision *collision = &entity->collision;
    bool has_support = false;
    if (is_on_ground) {
        has_support = find_support(level, entity, underside, through);
        if (!has_support && !collision->stands_on_no_block && sc_vec_is_finite(moved)) {
            sc_box before = sc_box_move(underside, sc_vec_of(-moved.x, 0, -moved.z));
            has_support = find_support(level, entity, before, through);
        }
    }
    collision->has_support = has_support;
    collision->stands_on_no_block = is_on_ground && !has_support;
}

sc_pos sc_ground_of(sc_level *level, const sc_entity *entity, float depth) {
    sc_pos pos = entity->collision.has_support ? entity->collision.support : sc_pos_at(entity->pos);
    sc_family family =
        entity->collision.has_support ? sc_family_of(sc_get_block(level, pos)) : SC_FAMILY_INERT;
    // These are taller than a block, so the block under the entity's feet is not the one that it
    // stands on.
    if (family != SC_FAMILY_WALL && family != SC_FAMILY_FENCE_GATE &&
        (family != SC_FAMILY_FENCE || depth > 0.5))
        pos.y = sc_floor(entity->pos.y - depth);
    return pos;
}

// Moves an entity that collides with blocks.
static void move(sc_level *level, sc_entity *entity, sc_vec wanted, sc_direction through) {
    if (sc_vec_length_squared(wanted) > MAX_MOVE * MAX_MOVE) {
        sc_note_unsupported(level, sc_pos_at(entity->pos), "moving more than %d blocks in a tick",
                            (int)MAX_MOVE);
        return;
    }
    sc_vec moved = collide(level, entity, wanted, through);
    double distance = sc_vec_length_squared(moved);
    if (distance > SC_EPSILON || sc_vec_length_squared(wanted) - distance < SC_EPSILON) {
        if (distance >= 1 && entity->fall_distance != 0 && sc_breaks_fall(level, entity, moved))
            entity->fall_distance = 0;
        entity->collision.path =
            (sc_path){entity->pos, sc_vec_add(entity->pos, moved), wanted, true};
        sc_entity_set_pos(level, entity, entity->collision.path.to);
    }
    // Written this way round, a move that is not a number counts as a collision.
    bool hit_x = !(fabs(moved.x - wanted.x) < 1e-5F), hit_z = !(fabs(moved.z - wanted.z) < 1e-5F),
         hit_y = wanted.y != moved.y;
    bool is_own_move = !entity->living || !entity->living->is_moved_by_client;
    entity->collision.has_horizontal_collision = hit_x || hit_z;
    if (is_own_move || wanted.y != 0) {
        entity->collision.has_vertical_collision = hit_y;
        set_on_ground(level, entity, hit_y && wanted.y < 0, moved, through);
    }
    if (is_own_move)
        sc_check_fall(level, entity, moved.y);
    if (entity->is_removed)
        return;
    if (hit_x || hit_y || hit_z)
        sc_rebound(level, entity, (bool[]){hit_x, hit_y, hit_z}, moved.y);
    sc_count_steps(level, entity, moved);
    float factor = sc_speed_factor(level, entity);
    sc_scale_velocity(entity, factor, 1, factor);
}

void sc_set_on_ground(sc_level *level, sc_entity *entity, bool is_on_ground, sc_vec moved) {
    set_on_ground(level, entity, is_on_ground, moved, SC_DIRECTIONS);
}

// Moves an entity that passes through blocks.
static void move_without_collision(sc_level *level, sc_entity *entity, sc_vec wanted) {
    sc_entity_set_pos(level, entity, sc_vec_add(entity->pos, wanted));
    entity->collision.has_horizontal_collision = entity->collision.has_vertical_collision = false;
}

// Returns the part of a move that a cobweb or the like leaves. Being stuck takes all of the
// entity's velocity, and lasts for one move.
static sc_vec apply_stickiness(sc_entity *entity, sc_vec wanted) {
    sc_vec left = entity->collision.stickiness;
    if (sc_vec_length_squared(left) <= SC_EPSILON)
        return wanted;
    entity->collision.stickiness = entity->velocity = (sc_vec){0};
    return sc_vec_multiply(wanted, left.x, left.y, left.z);
}

void sc_move(sc_level *level, sc_entity *entity, sc_vec wanted) {
    if (entity->passes_through_blocks)
        move_without_collision(level, entity, wanted);
    else
        move(level, entity, apply_stickiness(entity, wanted), SC_DIRECTIONS);
}

void sc_move_by_piston(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through) {
    int axis = sc_axis_of(through);
    if (sc_is_attached(entity)) {
        sc_push(entity, by);
        return;
    }
    entity->collision.path.is_set = false;
    if (entity->piston.game_time != level->game_time)
        entity->piston.moved_by = (sc_vec){0};
    entity->piston.game_time = level->game_time;
    if (entity->passes_through_blocks) {
        move_without_collision(level, entity, by);
    } else {
        double total = sc_clamp(by.at[axis] + entity->piston.moved_by.at[axis], -MAX_PISTON_MOVE,
                                MAX_PISTON_MOVE);
        by = (sc_vec){0};
        by.at[axis] = total - entity->piston.moved_by.at[axis];
        entity->piston.moved_by.at[axis] = total;
        if (fabs(by.at[axis]) > 1e-5F) {
            // Being stuck costs it its velocity, but does not shorten a piston's push.
            apply_stickiness(entity, by);
            move(level, entity, by, through);
        }
    }
    if (sc_entity_rules_of(level, entity)->moved_by_piston)
        sc_entity_rules_of(level, entity)->moved_by_piston(level, entity);
    sc_apply_block_effects(level, entity);
}
