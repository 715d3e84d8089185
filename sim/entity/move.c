#include "sim/entity/move.h"

#include "sim/blocks/pistons/moving_piston.h"
#include "sim/entity/body.h"

// The most that pistons move an entity along an axis in a tick, and the most that anything does.
#define LONGEST_SHOVE 0.51
#define LONGEST_MOVE 512.0

static const sc_entity *root_of(const sc_entity *entity) {
    while (sc_vehicle_of(entity))
        entity = sc_vehicle_of(entity);
    return entity;
}

bool sc_ride_together(const sc_entity *a, const sc_entity *b) {
    return root_of(a) == root_of(b);
}

bool sc_is_pushable(sc_level *level, const sc_entity *entity) {
    if (entity->kind != SC_KIND_LIVING)
        return entity->kind == SC_KIND_MINECART || entity->kind == SC_KIND_BOAT;
    return entity->type != SC_ENTITY_ARMOR_STAND && entity->type != SC_ENTITY_BAT &&
           !sc_tagged(&level->view, SC_TAG_CLIMBABLE, sc_get_block(level, sc_pos_at(entity->pos)));
}

void sc_add_entity_obstacles(sc_level *level, const sc_entity *entity, sc_box box) {
    bool is_vehicle = entity->kind == SC_KIND_MINECART || entity->kind == SC_KIND_BOAT;
    if (!is_vehicle && level->entities->solid_count == 0)
        return;
    SC_EACH_ENTITY (other, level, sc_box_inflate(box, SC_EPSILON)) {
        uint32_t index = (uint32_t)level->obstacles.count;
        if ((sc_is_solid_entity(other) || (is_vehicle && sc_is_pushable(level, other))) &&
            !sc_ride_together(entity, other))
            SC_PUSH(level->obstacles, (sc_obstacle){.box = other->box, .shape = index});
    }
}

static void add_own_shape(sc_level *level, const sc_entity *entity, sc_pos pos, sc_state state,
                          sc_direction through) {
    sc_obstacles *all = &level->obstacles;
    uint32_t shape = (uint32_t)all->count;
    if (sc_family_of(state) == SC_FAMILY_MOVING_PISTON) {
        if (sc_moving_at(level, pos))
            sc_moving_block_obstacles(sc_moving_at(level, pos), through, all);
    } else if (sc_state_is(state, SC_BLOCK_POWDER_SNOW)) {
        if (entity->fall_distance > 2.5 || entity->kind == SC_KIND_FALLING_BLOCK)
            SC_PUSH(*all, (sc_obstacle){sc_column_box(pos, 16, 0,
                                                      entity->fall_distance > 2.5 ? 0.9F * 16 : 16),
                                        pos, shape, true});
    } else if (!sc_state_is(state, SC_BLOCK_SCAFFOLDING) || entity->pos.y > pos.y + 1.0 - 1e-5F) {
        sc_obstacles_add(all, shape, pos, state, (sc_vec){0});
    } else if (sc_state_test(state, SC_PROPERTY_BOTTOM) && entity->pos.y > (double)pos.y - 1e-5F) {
        SC_PUSH(*all, (sc_obstacle){sc_column_box(pos, 16, 0, 2), pos, shape, true});
    }
}

// A shape is kept whole if any part of it meets the box.
static void add_block(sc_level *level, const sc_entity *entity, sc_box box, sc_pos pos,
                      sc_state state, sc_direction through) {
    size_t first = level->obstacles.count;
    add_own_shape(level, entity, pos, state, through);
    sc_box wanted = sc_state_has(state, SC_IS_FULL_CUBE) ? box : sc_box_inflate(box, -SC_EPSILON);
    for (size_t i = first; i < level->obstacles.count; i++)
        if (sc_boxes_meet(level->obstacles.items[i].box, wanted))
            return;
    level->obstacles.count = first;
}

void sc_add_block_obstacles(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through) {
    sc_block_box around = sc_block_box_grow(sc_blocks_in(sc_box_inflate(box, SC_EPSILON)), 1);
    SC_EACH_POS (pos, around) {
        // Only a tall block reaches in from beside the box, and only a moving one from an edge.
        int rims = (pos.x == around.low.x || pos.x == around.high.x) +
                   (pos.y == around.low.y || pos.y == around.high.y) +
                   (pos.z == around.low.z || pos.z == around.high.z);
        sc_state state = rims < 3 ? sc_get_block(level, pos) : SC_AIR;
        if (!sc_state_has(state, SC_IS_AIR) &&
            (rims == 0 || (rims == 1 ? sc_state_has(state, SC_OVERHANGS)
                                     : sc_family_of(state) == SC_FAMILY_MOVING_PISTON)))
            add_block(level, entity, box, pos, state, through);
    }
}

static void gather(sc_level *level, const sc_entity *entity, sc_box box, sc_direction through) {
    level->obstacles.count = 0;
    sc_add_entity_obstacles(level, entity, box);
    sc_add_block_obstacles(level, entity, box, through);
}

bool sc_is_clear(sc_level *level, const sc_entity *entity, sc_box box) {
    gather(level, entity, box, SC_DIRECTIONS);
    return level->obstacles.count == 0;
}

static sc_vec collide(sc_level *level, const sc_entity *entity, sc_vec wanted,
                      sc_direction through) {
    if (sc_vec_square(wanted) == 0)
        return wanted;
    gather(level, entity, sc_box_sweep(entity->box, wanted), through);
    sc_vec moved = sc_collide(&level->obstacles, entity->box, wanted);
    float step_height = sc_entity_types[entity->type].step_height;
    bool lands = wanted.y != moved.y && wanted.y < 0;
    if (step_height <= 0 || !(lands || entity->is_on_ground) ||
        (wanted.x == moved.x && wanted.z == moved.z))
        return moved;
    sc_box grounded = lands ? sc_box_move(entity->box, sc_vec_of(0, moved.y, 0)) : entity->box;
    gather(level, entity,
           sc_box_sweep(sc_box_sweep(grounded, sc_vec_of(wanted.x, step_height, wanted.z)),
                        sc_vec_of(0, lands ? 0 : -1e-5F, 0)),
           through);
    sc_vec stepped = sc_step_up(&level->obstacles, grounded, wanted, moved, step_height);
    if (sc_vec_level_square(stepped) > sc_vec_level_square(moved))
        stepped.y -= entity->box.min[SC_Y] - grounded.min[SC_Y];
    return stepped;
}

// The nearest block under the box; of two as near, the higher, then the more southern or eastern.
static bool find_support(sc_level *level, sc_entity *entity, sc_box sole, sc_direction through) {
    level->obstacles.count = 0;
    sc_add_block_obstacles(level, entity, sole, through);
    double nearest = INFINITY;
    for (size_t i = 0; i < level->obstacles.count; i++) {
        sc_pos pos = level->obstacles.items[i].block, best = entity->collision.support;
        double distance = sc_vec_square(sc_vec_subtract(sc_middle_of(pos), entity->pos));
        bool is_later = pos.y != best.y   ? pos.y > best.y
                        : pos.z != best.z ? pos.z > best.z
                                          : pos.x > best.x;
        if (distance < nearest || (distance == nearest && is_later)) {
            nearest = distance;
            entity->collision.support = pos;
        }
    }
    return level->obstacles.count > 0;
}

static void set_on_ground(sc_level *level, sc_entity *entity, bool is_on_ground, sc_vec moved,
                          sc_direction through) {
    sc_box sole = entity->box;
    sole.max[SC_Y] = sole.min[SC_Y];
    sole.min[SC_Y] -= 1e-6;
    entity->is_on_ground = is_on_ground;
    entity->collision.has_support =
        is_on_ground &&
        (find_support(level, entity, sole, through) ||
         (!entity->collision.stands_on_no_block && sc_vec_is_finite(moved) &&
          find_support(level, entity, sc_box_move(sole, sc_vec_of(-moved.x, 0, -moved.z)),
                       through)));
    entity->collision.stands_on_no_block = is_on_ground && !entity->collision.has_support;
}

sc_pos sc_ground_of(sc_level *level, const sc_entity *entity, float depth) {
    sc_pos pos = entity->collision.has_support ? entity->collision.support : sc_pos_at(entity->pos);
    sc_family family =
        entity->collision.has_support ? sc_family_of(sc_get_block(level, pos)) : SC_FAMILY_INERT;
    if (family != SC_FAMILY_WALL && family != SC_FAMILY_FENCE_GATE &&
        (family != SC_FAMILY_FENCE || depth > 0.5))
        pos.y = sc_floor(entity->pos.y - depth);
    return pos;
}

static const sc_block_info *footing(sc_level *level, const sc_entity *entity) {
    return sc_state_info(sc_get_block(
        level, sc_ground_of(level, entity, entity->kind == SC_KIND_ITEM ? 0.999999F : 0.500001F)));
}

float sc_ground_friction(sc_level *level, const sc_entity *entity) {
    return footing(level, entity)->friction;
}

static float speed_factor(sc_level *level, const sc_entity *entity) {
    sc_state inside = sc_get_block(level, sc_pos_at(entity->pos));
    bool is_lifted = sc_state_is(inside, SC_BLOCK_WATER) ||
                     sc_state_is(inside, SC_BLOCK_BUBBLE_COLUMN) ||
                     (entity->kind == SC_KIND_MINECART && sc_family_of(inside) == SC_FAMILY_RAIL);
    return is_lifted || sc_state_info(inside)->speed_factor != 1
               ? sc_state_info(inside)->speed_factor
               : footing(level, entity)->speed_factor;
}

// Slime and beds give a fall back, less what gravity took in the part of the tick that was used.
static double rebound(const sc_entity *entity, sc_state ground, double moved) {
    double fall = entity->velocity.y, gravity = sc_gravity_of(entity),
           spring = sc_state_is(ground, SC_BLOCK_SLIME_BLOCK) ? 1
                    : sc_family_of(ground) == SC_FAMILY_BED   ? 0.75
                                                              : 0;
    if (!entity->is_on_ground || spring == 0 || -fall < gravity || fall == 0)
        return (0.0 - fall) * 0;
    double part = moved / fall;
    return (part * gravity - fall) * sc_lerp(part, 1, 0.98F) *
           (entity->kind == SC_KIND_LIVING ? spring : spring * 0.8F);
}

static void move(sc_level *level, sc_entity *entity, sc_vec wanted, sc_direction through) {
    if (sc_vec_square(wanted) > LONGEST_MOVE * LONGEST_MOVE) {
        sc_note_unsupported(level, sc_pos_at(entity->pos), "moving more than %d blocks in a tick",
                            (int)LONGEST_MOVE);
        return;
    }
    sc_vec moved = collide(level, entity, wanted, through);
    double distance = sc_vec_square(moved);
    if (distance > SC_EPSILON || sc_vec_square(wanted) - distance < SC_EPSILON) {
        entity->collision.path =
            (sc_path){entity->pos, sc_vec_add(entity->pos, moved), wanted, true};
        sc_entity_set_pos(level, entity, entity->collision.path.to);
    }
    bool hit_x = !(fabs(moved.x - wanted.x) < 1e-5F), hit_z = !(fabs(moved.z - wanted.z) < 1e-5F),
         hit_y = wanted.y != moved.y;
    entity->collision.hit_a_wall = hit_x || hit_z;
    set_on_ground(level, entity, hit_y && wanted.y < 0, moved, through);
    if (moved.y < 0 && entity->fluid_depth[SC_WATER] == 0)
        entity->fall_distance -= (float)moved.y;
    if (entity->is_on_ground)
        sc_land(level, entity);
    sc_vec velocity = sc_vec_multiply(entity->velocity, hit_x ? -0.0 : 1, 1, hit_z ? -0.0 : 1);
    if (hit_y)
        velocity.y =
            rebound(entity, sc_get_block(level, sc_ground_of(level, entity, 0.2F)), moved.y);
    sc_set_velocity(entity, velocity);
    float factor = speed_factor(level, entity);
    sc_scale_velocity(entity, factor, 1, factor);
}

// False if it goes through blocks, and so has simply moved.
static bool collides(sc_level *level, sc_entity *entity, sc_vec wanted) {
    if (entity->passes_through_blocks) {
        sc_entity_set_pos(level, entity, sc_vec_add(entity->pos, wanted));
        entity->collision.hit_a_wall = false;
    }
    return !entity->passes_through_blocks;
}

// A web takes the whole of its velocity, and leaves a part of this move.
static sc_vec break_free(sc_entity *entity, sc_vec wanted) {
    sc_vec left = entity->collision.stickiness;
    if (sc_vec_square(left) <= SC_EPSILON)
        return wanted;
    entity->collision.stickiness = entity->velocity = (sc_vec){0};
    return sc_vec_multiply(wanted, left.x, left.y, left.z);
}

void sc_move(sc_level *level, sc_entity *entity, sc_vec wanted) {
    if (collides(level, entity, wanted))
        move(level, entity, break_free(entity, wanted), SC_DIRECTIONS);
}

void sc_shove(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through) {
    int axis = sc_axis_of(through);
    entity->collision.path.is_set = false;
    if (entity->piston.game_time != level->game_time)
        entity->piston.moved_by = (sc_vec){0};
    entity->piston.game_time = level->game_time;
    if (collides(level, entity, by)) {
        double total =
            sc_clamp(by.at[axis] + entity->piston.moved_by.at[axis], -LONGEST_SHOVE, LONGEST_SHOVE);
        by = (sc_vec){0};
        by.at[axis] = total - entity->piston.moved_by.at[axis];
        entity->piston.moved_by.at[axis] = total;
        if (fabs(by.at[axis]) > 1e-5F) {
            break_free(entity, by);
            move(level, entity, by, through);
        }
    }
    sc_touch_blocks(level, entity);
}
