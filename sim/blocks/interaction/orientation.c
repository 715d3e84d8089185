// The state that each family of blocks takes when it is placed by hand.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/redstone/redstone_wire.h"
#include "sim/blocks/terrain/falling.h"

// The values of `half` on stairs and trapdoors and of a slab's `type`; of `face`; of `hinge`.
enum { TOP, BOTTOM };
enum { FLOOR, WALL, CEILING };
enum { LEFT, RIGHT };

static sc_direction heading(const sc_placing *placing) {
    return sc_heading(placing->click->yaw);
}

static int half_clicked(const sc_click *click) {
    return click->face == SC_DOWN || (click->face != SC_UP && click->cursor.y > 0.5) ? TOP : BOTTOM;
}

static bool is_free(const sc_placing *placing, sc_direction side) {
    sc_pos pos = sc_step(placing->pos, side);
    return sc_level_holds_y(placing->level, pos.y) &&
           sc_state_has(sc_get_block(placing->level, pos), SC_IS_REPLACEABLE);
}

static sc_state fixed_to(sc_state state, sc_direction side, sc_direction heading_now) {
    if (sc_has_property(state, SC_PROPERTY_FACE))
        return sc_state_facing(sc_state_with(state, SC_PROPERTY_FACE,
                                             side == SC_DOWN ? FLOOR
                                             : side == SC_UP ? CEILING
                                                             : WALL),
                               sc_is_horizontal(side) ? sc_opposite(side) : heading_now);
    if (sc_has_property(state, SC_PROPERTY_HANGING))
        return sc_is_horizontal(side)
                   ? SC_AIR
                   : sc_state_with_flag(state, SC_PROPERTY_HANGING, side == SC_UP);
    if (sc_has_property(state, SC_PROPERTY_NORTH))
        return sc_has_property(state, sc_side_property(side)) &&
                       !sc_state_test(state, sc_side_property(side))
                   ? sc_state_with_flag(state, sc_side_property(side), true)
                   : SC_AIR;
    return sc_is_horizontal(side)
               ? sc_state_facing(state,
                                 sc_state_is(state, SC_BLOCK_COCOA) ? side : sc_opposite(side))
               : SC_AIR;
}

// On the first side that can hold it.
static sc_state attach(const sc_placing *placing, sc_state state) {
    bool is_growth = sc_has_property(state, SC_PROPERTY_NORTH);
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction side = placing->looking[i];
        sc_state fixed = fixed_to(state, side, heading(placing));
        bool is_held = sc_family_of(state) == SC_FAMILY_HEAD
                           ? !is_free(placing, side)
                           : fixed != SC_AIR && sc_can_survive(placing->level, placing->pos, fixed);
        if (fixed == SC_AIR || !is_held)
            continue;
        if (!is_growth || !sc_same_block(placing->old, state))
            return fixed;
        if (fixed_to(placing->old, side, side) != SC_AIR)
            return fixed_to(placing->old, side, side);
    }
    return SC_AIR;
}

// Toward the more solid side, or away from a door beside it, or else where the click was.
static int hinge_for(const sc_placing *placing) {
    sc_direction right = sc_clockwise(heading(placing));
    int weight = 0, doors = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        sc_pos beside = sc_step_by(placing->pos, right, sign);
        sc_state lower = sc_get_block(placing->level, beside);
        weight +=
            sign * (sc_state_has(lower, SC_IS_FULL_CUBE) +
                    sc_state_has(sc_get_beside(placing->level, beside, SC_UP), SC_IS_FULL_CUBE));
        doors += sign * (sc_family_of(lower) == SC_FAMILY_DOOR &&
                         sc_state_get(lower, SC_PROPERTY_HALF) == SC_LOWER_HALF);
    }
    if (doors < 0 || weight > 0)
        return RIGHT;
    if (doors > 0 || weight < 0)
        return LEFT;
    int axis = sc_axis_of(right);
    double across = sc_corner_of(placing->click->pos).at[axis] + placing->click->cursor.at[axis] -
                    sc_corner_of(placing->pos).at[axis];
    return (across - 0.5) * sc_sign_of(right) > 0 ? RIGHT : LEFT;
}

static bool is_single_chest(const sc_placing *placing, sc_state chest, sc_direction side) {
    sc_state other = sc_get_beside(placing->level, placing->pos, side);
    return sc_same_block(other, chest) && sc_state_get(other, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST;
}

// Sneaking keeps a chest apart, unless the click is on the side of the one to join.
static sc_state pair_chest(const sc_placing *placing, sc_state state) {
    sc_direction clicked = sc_opposite(placing->click->face),
                 theirs = sc_facing(sc_get_beside(placing->level, placing->pos, clicked));
    if (placing->click->is_sneaking) {
        bool joins = sc_is_horizontal(clicked) && is_single_chest(placing, state, clicked) &&
                     !sc_same_axis(theirs, clicked);
        return joins
                   ? sc_state_with(sc_state_facing(state, theirs), SC_PROPERTY_TYPE,
                                   sc_clockwise(theirs) == clicked ? SC_LEFT_CHEST : SC_RIGHT_CHEST)
                   : state;
    }
    for (int type = SC_LEFT_CHEST; type <= SC_RIGHT_CHEST; type++) {
        sc_state half = sc_state_with(state, SC_PROPERTY_TYPE, type);
        if (is_single_chest(placing, state, sc_chest_partner(half)) &&
            sc_facing(sc_get_beside(placing->level, placing->pos, sc_chest_partner(half))) ==
                sc_facing(state))
            return half;
    }
    return state;
}

static sc_state powered(const sc_placing *placing, sc_state state, bool is_tall) {
    bool is_powered = sc_is_powered(placing->level, placing->pos) ||
                      (is_tall && sc_is_powered(placing->level, sc_above(placing->pos)));
    static const sc_property shown[] = {SC_PROPERTY_POWERED, SC_PROPERTY_OPEN, SC_PROPERTY_LIT,
                                        SC_PROPERTY_TRIGGERED};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        state = sc_state_with_flag(state, shown[i], is_powered);
    return state;
}

// Most blocks face whoever places them, and lie along the axis of the face that was clicked.
static sc_state usual(const sc_placing *placing, sc_state state) {
    const sc_click *click = placing->click;
    sc_fluid fluid = sc_state_fluid[placing->old];
    bool is_head = sc_family_of(state) == SC_FAMILY_HEAD;
    state = sc_state_facing(sc_state_facing(state, sc_opposite(heading(placing))),
                            sc_is_horizontal(placing->nearest) ? sc_opposite(heading(placing))
                                                               : sc_opposite(placing->nearest));
    state = sc_state_with(state, SC_PROPERTY_AXIS, sc_axis_of(click->face));
    state = sc_state_with(state, SC_PROPERTY_ROTATION,
                          sc_floor((click->yaw + (is_head ? 0 : 180)) / 22.5 + 0.5) & 15);
    return sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED,
                              fluid.kind == SC_WATER && fluid.source);
}

static sc_state by_block(const sc_placing *placing, sc_state state) {
    const sc_view *view = &placing->level->view;
    sc_direction face = placing->click->face;
    sc_state clicked = sc_get_beside(placing->level, placing->pos, sc_opposite(face));
    if (sc_tagged(view, SC_TAG_SLABS, state))
        return sc_state_with(state, SC_PROPERTY_TYPE, half_clicked(placing->click));
    if (sc_tagged(view, SC_TAG_ANVIL, state))
        return sc_state_facing(state, sc_clockwise(heading(placing)));
    if (sc_state_is(state, SC_BLOCK_END_ROD))
        return sc_state_facing(state, sc_same_block(clicked, state) && sc_facing(clicked) == face
                                          ? sc_opposite(face)
                                          : face);
    if (sc_state_is(state, SC_BLOCK_DECORATED_POT))
        return sc_state_facing(state, heading(placing));
    const sc_block_property *ways = sc_state_property(state, SC_PROPERTY_FACING);
    bool is_fixture = sc_family_of(state) == SC_FAMILY_ATTACHED ||
                      sc_family_of(state) == SC_FAMILY_CORAL ||
                      sc_family_of(state) == SC_FAMILY_HEAD;
    if (sc_tagged(view, SC_TAG_SHULKER_BOXES, state) ||
        (is_fixture && ways && ways->value_count == SC_DIRECTIONS))
        return sc_state_facing(state, face);
    return sc_has_property(state, SC_PROPERTY_FACE) ||
                   (is_fixture && (ways || sc_has_property(state, SC_PROPERTY_HANGING)))
               ? attach(placing, state)
               : state;
}

static sc_state oriented(const sc_placing *placing, sc_state state) {
    const sc_click *click = placing->click;
    sc_state ahead = sc_state_facing(state, heading(placing));
    sc_direction front = sc_opposite(placing->nearest);
    switch (sc_family_of(state)) {
    case SC_FAMILY_STAIRS: return sc_state_with(ahead, SC_PROPERTY_HALF, half_clicked(click));
    case SC_FAMILY_DOOR:
        return is_free(placing, SC_UP)
                   ? powered(placing, sc_state_with(ahead, SC_PROPERTY_HINGE, hinge_for(placing)),
                             true)
                   : SC_AIR;
    case SC_FAMILY_TRAPDOOR:
        if (!placing->is_in_clicked_block && sc_is_horizontal(click->face))
            return powered(placing,
                           sc_state_with(sc_state_facing(state, click->face), SC_PROPERTY_HALF,
                                         half_clicked(click)),
                           false);
        return powered(placing,
                       sc_state_with(state, SC_PROPERTY_HALF, click->face == SC_UP ? BOTTOM : TOP),
                       false);
    case SC_FAMILY_FENCE_GATE: return powered(placing, ahead, false);
    case SC_FAMILY_LAMP: return powered(placing, state, false);
    case SC_FAMILY_CRAFTER:
        return powered(placing,
                       sc_state_oriented(state, front,
                                         front == SC_DOWN ? sc_opposite(heading(placing))
                                         : front == SC_UP ? heading(placing)
                                                          : SC_UP),
                       false);
    case SC_FAMILY_BED: return is_free(placing, heading(placing)) ? ahead : SC_AIR;
    case SC_FAMILY_CAMPFIRE:
        return sc_state_with_flag(ahead, SC_PROPERTY_LIT, !sc_state_has(state, SC_HAS_FLUID));
    case SC_FAMILY_BELL:
        return sc_is_horizontal(click->face)
                   ? sc_state_with(sc_state_facing(state, sc_opposite(click->face)),
                                   SC_PROPERTY_ATTACHMENT, 2)
                   : sc_state_with(ahead, SC_PROPERTY_ATTACHMENT, click->face == SC_DOWN);
    case SC_FAMILY_OBSERVER: return sc_state_facing(state, placing->nearest);
    case SC_FAMILY_LIGHTNING_ROD: return sc_state_facing(state, click->face);
    case SC_FAMILY_HOPPER:
        return sc_state_facing(state,
                               sc_is_horizontal(click->face) ? sc_opposite(click->face) : SC_DOWN);
    case SC_FAMILY_CHEST: return pair_chest(placing, state);
    case SC_FAMILY_RAIL:
        return sc_state_with(state, SC_PROPERTY_SHAPE, sc_axis_of(heading(placing)) == SC_X);
    case SC_FAMILY_REDSTONE_WIRE: return sc_wire_cross(0);
    case SC_FAMILY_DOUBLE_PLANT:
        return is_free(placing, SC_UP) || sc_state_is(state, SC_BLOCK_PITCHER_CROP) ? state
                                                                                    : SC_AIR;
    case SC_FAMILY_SCAFFOLDING:
        return sc_fit_scaffolding(&placing->level->view, placing->pos, state);
    case SC_FAMILY_CONCRETE_POWDER:
        return sc_state_fluid[placing->old].kind == SC_WATER ? sc_set_concrete(state) : state;
    case SC_FAMILY_LEAVES:
        return sc_state_with_flag(sc_fit_leaves(&placing->level->view, placing->pos, state),
                                  SC_PROPERTY_PERSISTENT, true);
    case SC_FAMILY_SPELEOTHEM: {
        sc_state preferred =
            sc_state_with(sc_state_with(state, SC_PROPERTY_THICKNESS, click->is_sneaking),
                          SC_PROPERTY_VERTICAL_DIRECTION, click->pitch < 0);
        return sc_can_survive(placing->level, placing->pos, preferred)
                   ? preferred
                   : sc_state_with(preferred, SC_PROPERTY_VERTICAL_DIRECTION, click->pitch >= 0);
    }
    case SC_FAMILY_TRIPWIRE_HOOK:
    case SC_FAMILY_VINE:
    case SC_FAMILY_MULTIFACE: return attach(placing, state);
    default: return by_block(placing, state);
    }
}

// A view of the level in which shape rules schedule nothing.
typedef struct {
    sc_view view;
    sc_view *real;
} rehearsal;

static sc_state get_real(sc_view *view, sc_pos pos) {
    return sc_view_get(((rehearsal *)view)->real, pos);
}

static void schedule_nothing(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                             int32_t delay_ticks) {
}

static bool has_no_tick(sc_view *view, sc_pos pos, sc_state state) {
    return false;
}

static int real_signal(sc_view *view, sc_pos pos, sc_direction side) {
    sc_view *real = ((rehearsal *)view)->real;
    return real->strong_signal(real, pos, side);
}

static sc_state real_support(sc_view *view, sc_pos pos) {
    sc_view *real = ((rehearsal *)view)->real;
    return real->moving_support(real, pos);
}

static int real_brightness(sc_view *view, sc_pos pos) {
    sc_view *real = ((rehearsal *)view)->real;
    return real->brightness(real, pos);
}

sc_state sc_state_for_placing(const sc_placing *placing, sc_block block) {
    sc_level *level = placing->level;
    sc_state state = oriented(placing, usual(placing, sc_default_state(block)));
    bool needs_water =
        sc_state_has(state, SC_HAS_FLUID) && !sc_has_property(state, SC_PROPERTY_WATERLOGGED);
    if (sc_family_of(state) == SC_FAMILY_SCAFFOLDING)
        return state;
    if (!sc_can_survive(level, placing->pos, state) ||
        (needs_water && sc_state_fluid[placing->old].amount < 8))
        return SC_AIR;
    rehearsal quiet = {{get_real, schedule_nothing, has_no_tick, real_signal, real_support,
                        real_brightness, NULL, level->view.random, level->view.tags,
                        level->view.dimension},
                       &level->view};
    // What would break for want of its other half is about to get it.
    for (sc_direction side = 0;
         side < SC_DIRECTIONS && sc_family_of(state) != SC_FAMILY_UNMODELLED &&
         sc_family_of(state) != SC_FAMILY_CORAL;
         side++) {
        sc_state fitted = sc_state_after_shape_update(
            &quiet.view,
            (sc_shape_change){placing->pos, state, side, sc_get_beside(level, placing->pos, side)});
        state = fitted == SC_AIR ? state : fitted;
    }
    return state;
}
