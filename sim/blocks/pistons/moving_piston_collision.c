// The collision shape of a moving block, and how it pushes and carries entities.
//
// In each tick the leading face of each of the block's boxes sweeps some space. An entity in that
// space is pushed just far enough to be clear of it, but no further than the block advances. Slime
// also launches the entity, and honey carries what stands on it.
#include "sim/blocks/pistons/moving_piston.h"

// An entity is pushed this much further than it must be.
#define CLEARANCE 0.01

// Whether this is the base of a piston that is pulling its head in. The base stays where it is, and
// only the head moves.
static bool is_retracting_piston(const sc_moving_block *moving) {
    return !moving->is_extending && moving->is_piston_part &&
           sc_family_of(moving->block) == SC_FAMILY_PISTON;
}

static sc_state piston_head(sc_direction facing, bool is_short) {
    return sc_state_with_flag(sc_state_facing(sc_default_state(SC_BLOCK_PISTON_HEAD), facing),
                              SC_PROPERTY_SHORT, is_short);
}

// The vector from where the block will arrive to where it is at present.
static sc_vec offset_from_destination(const sc_moving_block *moving) {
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
    if (moving->progress < 1 && through == sc_movement_direction(moving))
        return;
    // The arm has a short form, so that it does not stick out behind the base.
    sc_state state =
        moving->is_piston_part
            ? piston_head(moving->facing, moving->is_extending != (1 - moving->progress < 0.25F))
            : moving->block;
    sc_obstacles_add(obstacles, shape, entity->pos, state, offset_from_destination(moving));
}

// The space that a box's leading face passes through.
static sc_box swept_by_leading_face(sc_box box, sc_direction direction, double advance) {
    int axis = sc_axis_of(direction);
    double face = sc_sign_of(direction) > 0 ? box.max[axis] : box.min[axis];
    box.min[axis] = sc_sign_of(direction) > 0 ? face : face - advance;
    box.max[axis] = sc_sign_of(direction) > 0 ? face + advance : face;
    return box;
}

// How far `box` must go along `way` to be clear of `pusher`.
static double overlap(sc_box pusher, sc_direction direction, sc_box box) {
    int axis = sc_axis_of(direction);
    return sc_sign_of(direction) > 0 ? pusher.max[axis] - box.min[axis]
                                     : box.max[axis] - pusher.min[axis];
}

// An entity that a retracting head has pulled into the piston's own block is pushed back out in
// front.
static void eject_from_base(sc_level *level, sc_pos pos, sc_entity *entity, sc_direction direction,
                            double advance) {
    sc_box base = sc_box_of_block(pos), inside = entity->box;
    if (!sc_boxes_intersect(base, inside))
        return;
    for (int axis = 0; axis < 3; axis++) {
        inside.min[axis] = MAX(inside.min[axis], base.min[axis]);
        inside.max[axis] = MIN(inside.max[axis], base.max[axis]);
    }
    double whole = overlap(base, sc_opposite(direction), entity->box) + CLEARANCE,
           part = overlap(base, sc_opposite(direction), inside) + CLEARANCE;
    if (fabs(whole - part) < CLEARANCE)
        level->rules.move_by_piston(
            level, entity, sc_vec_toward(sc_opposite(direction), MIN(whole, advance) + CLEARANCE),
            direction);
}

// Moves one of the block's own boxes to where the block is at present.
static sc_box placed_box(const sc_block_entity *block, sc_box box) {
    return sc_box_move(
        box, sc_vec_add(sc_corner_of(block->pos), offset_from_destination(&block->moving)));
}

static void push_entity(sc_level *level, const sc_block_entity *block, sc_shape shape,
                        sc_entity *entity, double advance) {
    sc_direction direction = sc_movement_direction(&block->moving);
    if (sc_state_is(block->moving.block, SC_BLOCK_SLIME_BLOCK)) {
        sc_vec launched = entity->velocity;
        launched.at[sc_axis_of(direction)] = sc_sign_of(direction);
        sc_set_velocity(entity, launched);
    }
    double distance = 0;
    for (int i = 0; i < shape.box_count; i++) {
        sc_box swept = swept_by_leading_face(placed_box(block, sc_boxes[shape.first_box + i]),
                                             direction, advance);
        if (sc_boxes_intersect(swept, entity->box))
            distance = fmax(distance, overlap(swept, direction, entity->box));
    }
    if (distance <= 0)
        return;
    level->rules.move_by_piston(
        level, entity, sc_vec_toward(direction, MIN(distance, advance) + CLEARANCE), direction);
    if (!block->moving.is_extending && block->moving.is_piston_part)
        eject_from_base(level, block->pos, entity, direction, advance);
}

// The box reaches from the honey's top to a hair over 1.5 blocks. That odd constant must stay
// exactly as it is.
static void carry_on_honey(sc_level *level, const sc_block_entity *block, double top,
                           double advance) {
    sc_direction direction = sc_movement_direction(&block->moving);
    sc_box carrying_box = placed_box(block, (sc_box){{0, top, 0}, {1, 1.5000010000000001, 1}});
    SC_EACH_ENTITY (entity, level, carrying_box) {
        sc_vec at = entity->pos;
        bool is_over = at.x >= carrying_box.min[SC_X] && at.x <= carrying_box.max[SC_X] &&
                       at.z >= carrying_box.min[SC_Z] && at.z <= carrying_box.max[SC_Z];
        if (!sc_entity_is_intangible(entity) && entity->is_on_ground &&
            (is_over || (entity->collision.has_support &&
                         sc_pos_equal(entity->collision.support, block->pos))))
            level->rules.move_by_piston(level, entity, sc_vec_toward(direction, advance),
                                        direction);
    }
}

void sc_moving_block_push_entities(sc_level *level, const sc_block_entity *entity, double advance) {
    const sc_moving_block *moving = &entity->moving;
    sc_state state = is_retracting_piston(moving)
                         ? piston_head(sc_facing(moving->block), moving->progress > 0.25F)
                         : moving->block;
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    if (shape.box_count == 0)
        return;
    sc_box bounds = sc_boxes[shape.first_box];
    for (int i = 1; i < shape.box_count; i++)
        bounds = sc_box_union(bounds, sc_boxes[shape.first_box + i]);
    sc_box current = placed_box(entity, bounds);
    SC_EACH_ENTITY (each, level,
                    sc_box_union(current, swept_by_leading_face(
                                              current, sc_movement_direction(moving), advance))) {
        if (!sc_entity_is_intangible(each))
            push_entity(level, entity, shape, each, advance);
    }
    if (sc_state_is(state, SC_BLOCK_HONEY_BLOCK) && sc_is_horizontal(moving->facing))
        carry_on_honey(level, entity, bounds.max[SC_Y], advance);
}
