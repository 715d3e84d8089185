// The state of a block that is placed against another and held up by it.
//
// Unverified: no capture of the game checks placing by hand. The evidence is this project's tests
// alone.
#include "sim/blocks/interaction/placement.h"

// The values of `face` on levers, buttons and grindstones.
enum { FLOOR, WALL, CEILING };

// The values of a bell's `attachment`.
enum { BELL_FLOOR, BELL_CEILING, BELL_ONE_WALL };

static int attach_face(sc_direction side) {
    if (sc_is_horizontal(side))
        return WALL;
    return side == SC_DOWN ? FLOOR : CEILING;
}

// Returns the state attached to the neighbour on that side, or air if the block has no such state.
// `facing` is the way that it faces on a floor or a ceiling.
static sc_state attached_to(sc_state state, sc_direction side, sc_direction facing) {
    if (sc_has_property(state, SC_PROPERTY_FACE))
        return sc_state_facing(sc_state_with(state, SC_PROPERTY_FACE, attach_face(side)),
                               sc_is_horizontal(side) ? sc_opposite(side) : facing);
    if (sc_has_property(state, SC_PROPERTY_HANGING))
        return sc_is_horizontal(side)
                   ? SC_AIR
                   : sc_state_with_flag(state, SC_PROPERTY_HANGING, side == SC_UP);
    if (sc_has_property(state, SC_PROPERTY_NORTH)) {
        sc_property face = sc_side_property(side);
        bool can_add_face = sc_has_property(state, face) && !sc_state_test(state, face);
        return can_add_face ? sc_state_with_flag(state, face, true) : SC_AIR;
    }
    if (!sc_is_horizontal(side))
        return SC_AIR;
    return sc_state_facing(state, sc_state_is(state, SC_BLOCK_COCOA) ? side : sc_opposite(side));
}

// Attaches the block on the first side, in the click's order, that can hold it. A vine or a
// multiface block that is there already gains a face instead.
static sc_state attach(const sc_place_context *context, sc_state state) {
    bool is_multiface = sc_has_property(state, SC_PROPERTY_NORTH);
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction side = context->looking[i];
        sc_state attached = attached_to(state, side, sc_placer_facing(context));
        bool is_held =
            sc_family_of(state) == SC_FAMILY_SKULL
                ? !sc_is_free_beside(context, side)
                : attached != SC_AIR && sc_can_survive(context->level, context->pos, attached);
        if (attached == SC_AIR || !is_held)
            continue;
        if (!is_multiface || !sc_same_block(context->old, state))
            return attached;
        if (attached_to(context->old, side, side) != SC_AIR)
            return attached_to(context->old, side, side);
    }
    return SC_AIR;
}

// A sign on a wall also holds up another that is in line with it.
static bool holds_hanging_sign(const sc_place_context *context, sc_direction facing,
                               sc_direction side) {
    sc_state holder = sc_get_beside(context->level, context->pos, side);
    return sc_tagged(&context->level->view, SC_TAG_WALL_HANGING_SIGNS, holder)
               ? sc_same_axis(sc_facing(holder), facing)
               : sc_face_sturdy(holder, sc_opposite(side));
}

static sc_state hang_from_wall(const sc_place_context *context, sc_state state) {
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction facing = sc_opposite(context->looking[i]);
        if (sc_is_horizontal(facing) && !sc_same_axis(facing, context->click->face) &&
            (holds_hanging_sign(context, facing, sc_clockwise(facing)) ||
             holds_hanging_sign(context, facing, sc_anticlockwise(facing))))
            return sc_state_facing(state, facing);
    }
    return SC_AIR;
}

// Returns whether a hanging sign faces along the same axis as the player.
static bool is_in_line(const sc_place_context *context, sc_state sign) {
    int rotation = sc_state_get(sign, SC_PROPERTY_ROTATION);
    if (sc_has_property(sign, SC_PROPERTY_FACING))
        return sc_same_axis(sc_facing(sign), sc_placer_facing(context));
    return rotation % 8 == sc_rotation_of_yaw(sc_yaw_of_direction(sc_placer_facing(context))) % 8;
}

// Its two chains hang straight, and square to the world, under a whole face or a sign that is in
// line with it. Otherwise they meet in the middle, and it can turn any way.
static sc_state hang_from_ceiling(const sc_place_context *context, sc_state state) {
    sc_state above = sc_get_beside(context->level, context->pos, SC_UP);
    bool is_straight = sc_tagged(&context->level->view, SC_TAG_ALL_HANGING_SIGNS, above)
                           ? is_in_line(context, above)
                           : sc_can_attach_to(above, SC_UP);
    if (!is_straight || context->click->is_sneaking)
        return sc_state_with_flag(state, SC_PROPERTY_ATTACHED, true);
    float yaw = sc_yaw_of_direction(sc_opposite(sc_placer_facing(context)));
    return sc_state_with(state, SC_PROPERTY_ROTATION, sc_rotation_of_yaw(yaw));
}

// A bell that the clicked wall cannot hold stands or hangs instead.
static sc_state hang_bell(const sc_place_context *context, sc_state state) {
    sc_direction face = context->click->face;
    if (!sc_is_horizontal(face))
        return sc_state_with(sc_state_facing(state, sc_placer_facing(context)),
                             SC_PROPERTY_ATTACHMENT, face == SC_DOWN ? BELL_CEILING : BELL_FLOOR);
    state = sc_state_with(sc_state_facing(state, sc_opposite(face)), SC_PROPERTY_ATTACHMENT,
                          BELL_ONE_WALL);
    if (sc_can_survive(context->level, context->pos, state))
        return state;
    bool has_floor = sc_has_sturdy_support(&context->level->view, context->pos, SC_DOWN);
    return sc_state_with(state, SC_PROPERTY_ATTACHMENT, has_floor ? BELL_FLOOR : BELL_CEILING);
}

sc_state sc_attached_for_placement(const sc_place_context *context, sc_state state) {
    const sc_view *view = &context->level->view;
    sc_direction face = context->click->face;
    sc_state clicked = sc_get_beside(context->level, context->pos, sc_opposite(face));
    if (sc_tagged(view, SC_TAG_WALL_HANGING_SIGNS, state))
        return hang_from_wall(context, state);
    if (sc_tagged(view, SC_TAG_CEILING_HANGING_SIGNS, state))
        return hang_from_ceiling(context, state);
    if (sc_state_is(state, SC_BLOCK_BELL))
        return hang_bell(context, state);
    if (sc_state_is(state, SC_BLOCK_LADDER) && !context->is_in_clicked_block &&
        sc_same_block(clicked, state) && sc_facing(clicked) == face)
        return SC_AIR;
    const sc_block_property *facings = sc_state_property(state, SC_PROPERTY_FACING);
    if (facings && facings->value_count == SC_DIRECTIONS)
        return sc_state_facing(state, face);
    bool has_sides = facings || sc_has_property(state, SC_PROPERTY_HANGING) ||
                     sc_has_property(state, SC_PROPERTY_NORTH);
    return has_sides ? attach(context, state) : state;
}
