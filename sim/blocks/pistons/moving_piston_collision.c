// The shape of a moving block, and how it pushes and carries entities.
#include "sim/blocks/pistons/moving_piston.h"

// An entity is pushed this much further than it must be.
#define CLEARANCE 0.01

static bool is_retracting_piston(const sc_moving_block *moving) {
    return !moving->is_extending && moving->is_piston_part &&
           sc_family_of(moving->block) == SC_FAMILY_PISTON;
}

static sc_state head(sc_direction facing, bool is_short) {
    return sc_state_with_flag(sc_state_facing(sc_default_state(SC_BLOCK_PISTON_HEAD), facing),
                              SC_PROPERTY_SHORT, is_short);
}

// From where it will be, to where it is.
static sc_vec offset_of(const sc_moving_block *moving) {
    return sc_vec_toward(moving->facing,
                         moving->is_extending ? moving->progress - 1 : 1 - moving->progress);
}

void sc_moving_block_obstacles(const sc_block_entity *entity, sc_direction through,
                               sc_obstacles *obstacles) {
    const sc_moving_block *moving = &entity->moving;
    size_t shape = obstacles->count;
    if (is_retracting_piston(moving))
        sc_obstacles_add(obstacles, shape, entity->pos,
                         sc_state_with_flag(moving->block, SC_PROPERTY_EXTENDED, true),
                         (sc_vec){0});
    if (moving->progress < 1 && through == sc_way_of(moving))
        return;
    sc_state state =
        moving->is_piston_part
            ? head(moving->facing, moving->is_extending != (1 - moving->progress < 0.25F))
            : moving->block;
    sc_obstacles_add(obstacles, shape, entity->pos, state, offset_of(moving));
}

// The space that a box's leading face passes through.
static sc_box ahead_of(sc_box box, sc_direction way, double stride) {
    int axis = sc_axis_of(way);
    double face = sc_sign_of(way) > 0 ? box.max[axis] : box.min[axis];
    box.min[axis] = sc_sign_of(way) > 0 ? face : face - stride;
    box.max[axis] = sc_sign_of(way) > 0 ? face + stride : face;
    return box;
}

// How far `box` must go along `way` to be clear of `pusher`.
static double overlap(sc_box pusher, sc_direction way, sc_box box) {
    int axis = sc_axis_of(way);
    return sc_sign_of(way) > 0 ? pusher.max[axis] - box.min[axis]
                               : box.max[axis] - pusher.min[axis];
}

// What a retracting head has drawn into the piston's own block is put back out in front.
static void eject_from_base(sc_level *level, sc_pos pos, sc_entity *entity, sc_direction way,
                            double stride) {
    sc_box base = sc_box_of_block(pos), inside = entity->box;
    if (!sc_boxes_meet(base, inside))
        return;
    for (int axis = 0; axis < 3; axis++) {
        inside.min[axis] = MAX(inside.min[axis], base.min[axis]);
        inside.max[axis] = MIN(inside.max[axis], base.max[axis]);
    }
    double whole = overlap(base, sc_opposite(way), entity->box) + CLEARANCE,
           part = overlap(base, sc_opposite(way), inside) + CLEARANCE;
    if (fabs(whole - part) < CLEARANCE)
        level->rules.shove(level, entity,
                           sc_vec_toward(sc_opposite(way), MIN(whole, stride) + CLEARANCE), way);
}

static sc_box placed_box(const sc_block_entity *block, sc_box box) {
    return sc_box_move(box, sc_vec_add(sc_corner_of(block->pos), offset_of(&block->moving)));
}

static void push_entity(sc_level *level, const sc_block_entity *block, sc_shape shape,
                        sc_entity *entity, double stride) {
    sc_direction way = sc_way_of(&block->moving);
    if (sc_state_is(block->moving.block, SC_BLOCK_SLIME_BLOCK)) {
        sc_vec launched = entity->velocity;
        launched.at[sc_axis_of(way)] = sc_sign_of(way);
        sc_set_velocity(entity, launched);
    }
    double distance = 0;
    for (int i = 0; i < shape.box_count; i++) {
        sc_box swept = ahead_of(placed_box(block, sc_boxes[shape.first_box + i]), way, stride);
        if (sc_boxes_meet(swept, entity->box))
            distance = fmax(distance, overlap(swept, way, entity->box));
    }
    if (distance <= 0)
        return;
    level->rules.shove(level, entity, sc_vec_toward(way, MIN(distance, stride) + CLEARANCE), way);
    if (!block->moving.is_extending && block->moving.is_piston_part)
        eject_from_base(level, block->pos, entity, way, stride);
}

static void carry_on_honey(sc_level *level, const sc_block_entity *block, double top,
                           double stride) {
    sc_direction way = sc_way_of(&block->moving);
    sc_box deck = placed_box(block, (sc_box){{0, top, 0}, {1, 1.5000010000000001, 1}});
    SC_EACH_ENTITY (entity, level, deck) {
        sc_vec at = entity->pos;
        bool is_over = at.x >= deck.min[SC_X] && at.x <= deck.max[SC_X] && at.z >= deck.min[SC_Z] &&
                       at.z <= deck.max[SC_Z];
        if (!sc_entity_is_ghostly(entity) && entity->is_on_ground &&
            (is_over || (entity->collision.has_support &&
                         sc_pos_equal(entity->collision.support, block->pos))))
            level->rules.shove(level, entity, sc_vec_toward(way, stride), way);
    }
}

void sc_moving_block_shove(sc_level *level, const sc_block_entity *entity, double stride) {
    const sc_moving_block *moving = &entity->moving;
    sc_state state = is_retracting_piston(moving)
                         ? head(sc_facing(moving->block), moving->progress > 0.25F)
                         : moving->block;
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    if (shape.box_count == 0)
        return;
    sc_box bounds = sc_boxes[shape.first_box];
    for (int i = 1; i < shape.box_count; i++)
        bounds = sc_box_union(bounds, sc_boxes[shape.first_box + i]);
    sc_box now = placed_box(entity, bounds);
    SC_EACH_ENTITY (each, level, sc_box_union(now, ahead_of(now, sc_way_of(moving), stride))) {
        if (!sc_entity_is_ghostly(each))
            push_entity(level, entity, shape, each, stride);
    }
    if (sc_state_is(state, SC_BLOCK_HONEY_BLOCK) && sc_is_horizontal(moving->facing))
        carry_on_honey(level, entity, bounds.max[SC_Y], stride);
}
