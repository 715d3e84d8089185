// The state that each block takes when it is placed by hand: the game's getStateForPlacement.
//
// There are three steps. Rules that hold for most blocks come first, and then the family's own.
// Last, a block that connects to others, as a fence or redstone wire does, is given a shape update
// from each side, so that there is no second copy of those rules.
//
// Unverified: no capture of the game checks placing by hand. The evidence is this project's tests
// alone.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/mobs/creaking_heart.h"
#include "sim/blocks/plants/growing_plants.h"
#include "sim/blocks/redstone/redstone_wire.h"
#include "sim/blocks/terrain/falling.h"
#include "sim/blocks/terrain/speleothem.h"
#include "sim/data/item_classes.h"
#include "sim/item/components.h"

// The values of `half` on stairs and trapdoors, and of a slab's `type`.
enum { TOP, BOTTOM };

// The values of a door's `hinge`.
enum { LEFT, RIGHT };

static int half_clicked(const sc_click *click) {
    return click->face == SC_DOWN || (click->face != SC_UP && click->cursor.y > 0.5) ? TOP : BOTTOM;
}

// The hinge goes away from a door beside it, so that the two make a double door, or toward the side
// with more full blocks. If neither decides, it goes on the half that was clicked.
static int hinge_for(const sc_place_context *context) {
    sc_direction right = sc_clockwise(sc_placer_facing(context));
    // Each counts what is on the right, less what is on the left.
    int weight = 0, doors = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        sc_pos beside = sc_step_by(context->pos, right, sign);
        sc_state lower = sc_get_block(context->level, beside);
        weight +=
            sign * (sc_state_has(lower, SC_IS_FULL_CUBE) +
                    sc_state_has(sc_get_beside(context->level, beside, SC_UP), SC_IS_FULL_CUBE));
        doors += sign * (sc_family_of(lower) == SC_FAMILY_DOOR &&
                         sc_state_get(lower, SC_PROPERTY_HALF) == SC_LOWER_HALF);
    }
    if (doors < 0 || weight > 0)
        return RIGHT;
    if (doors > 0 || weight < 0)
        return LEFT;
    int axis = sc_axis_of(right);
    double across = sc_corner_of(context->click->pos).at[axis] + context->click->cursor.at[axis] -
                    sc_corner_of(context->pos).at[axis];
    return (across - 0.5) * sc_sign_of(right) > 0 ? RIGHT : LEFT;
}

static bool is_single_chest(const sc_place_context *context, sc_state chest, sc_direction side) {
    sc_state other = sc_get_beside(context->level, context->pos, side);
    const sc_view *view = &context->level->view;
    bool are_copper = sc_tagged(view, SC_TAG_COPPER_CHESTS, chest) &&
                      sc_tagged(view, SC_TAG_COPPER_CHESTS, other);
    return (are_copper || sc_same_block(other, chest)) &&
           sc_state_get(other, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST;
}

// Sneaking keeps a chest apart, unless the click is on the side of the one to join.
static sc_state pair_chest(const sc_place_context *context, sc_state state) {
    sc_direction clicked = sc_opposite(context->click->face),
                 theirs = sc_facing(sc_get_beside(context->level, context->pos, clicked));
    if (context->click->is_sneaking) {
        bool joins = sc_is_horizontal(clicked) && is_single_chest(context, state, clicked) &&
                     !sc_same_axis(theirs, clicked);
        if (!joins)
            return state;
        int type = sc_clockwise(theirs) == clicked ? SC_LEFT_CHEST : SC_RIGHT_CHEST;
        return sc_state_with(sc_state_facing(state, theirs), SC_PROPERTY_TYPE, type);
    }
    for (int type = SC_LEFT_CHEST; type <= SC_RIGHT_CHEST; type++) {
        sc_state half = sc_state_with(state, SC_PROPERTY_TYPE, type);
        if (is_single_chest(context, state, sc_chest_partner(half)) &&
            sc_facing(sc_get_beside(context->level, context->pos, sc_chest_partner(half))) ==
                sc_facing(state))
            return half;
    }
    return state;
}

static sc_state without_wax(sc_state state) {
    return sc_converted(state, SC_UNWAXED) == SC_AIR ? state : sc_converted(state, SC_UNWAXED);
}

// Two copper chests that join become the less oxidised of them, and keep their wax only if both
// had it.
static sc_state place_chest(const sc_place_context *context, sc_state state) {
    state = pair_chest(context, state);
    sc_state other = sc_get_beside(context->level, context->pos, sc_chest_partner(state));
    if (sc_state_get(state, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST || sc_same_block(state, other))
        return state;
    sc_state least = without_wax(state), bare = without_wax(other);
    bool are_waxed = least != state && bare != other;
    if (sc_state_info(bare)->copper_age < sc_state_info(least)->copper_age)
        least = sc_state_as(state, sc_state_block[bare]);
    return are_waxed ? sc_converted(least, SC_WAXED) : least;
}

// Sets whichever properties show that the block is powered.
static sc_state with_power(const sc_place_context *context, sc_state state, bool is_tall) {
    bool is_powered = sc_is_powered(context->level, context->pos) ||
                      (is_tall && sc_is_powered(context->level, sc_above(context->pos)));
    static const sc_property shown[] = {SC_PROPERTY_POWERED, SC_PROPERTY_OPEN, SC_PROPERTY_LIT,
                                        SC_PROPERTY_TRIGGERED};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        state = sc_state_with_flag(state, shown[i], is_powered);
    return state;
}

// Most blocks face whoever places them, lie along the axis of the clicked face, and are waterlogged
// in a water source. Setting a property that a block lacks changes nothing.
static sc_state with_common_rules(const sc_place_context *context, sc_state state) {
    const sc_click *click = context->click;
    sc_fluid fluid = sc_state_fluid[context->old];
    bool is_head = sc_family_of(state) == SC_FAMILY_SKULL;
    state = sc_state_facing(state, sc_opposite(sc_placer_facing(context)));
    if (!sc_is_horizontal(context->nearest))
        state = sc_state_facing(state, sc_opposite(context->nearest));
    state = sc_state_with(state, SC_PROPERTY_AXIS, sc_axis_of(click->face));
    // Signs, banners and heads have 16 rotations, of 22.5 degrees each.
    state = sc_state_with(state, SC_PROPERTY_ROTATION,
                          sc_rotation_of_yaw(click->yaw + (is_head ? 0.0F : 180.0F)));
    // Falling water is enough for coral and for a conduit.
    bool takes_falling_water =
        sc_family_of(state) == SC_FAMILY_CORAL || sc_state_is(state, SC_BLOCK_CONDUIT);
    return sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED,
                              fluid.kind == SC_WATER &&
                                  (fluid.source || (takes_falling_water && fluid.amount == 8)));
}

// Bamboo on bare ground is a sapling, unless there is a stalk above it.
static sc_state place_bamboo(const sc_place_context *context, sc_state state) {
    sc_state below = sc_get_beside(context->level, context->pos, SC_DOWN),
             above = sc_get_beside(context->level, context->pos, SC_UP);
    if (sc_state_has(context->old, SC_HAS_FLUID))
        return SC_AIR;
    if (sc_state_is(below, SC_BLOCK_BAMBOO_SAPLING))
        return state;
    sc_state stalk = sc_same_block(below, state) ? below : above;
    return sc_same_block(stalk, state)
               ? sc_state_with(state, SC_PROPERTY_AGE, sc_state_get(stalk, SC_PROPERTY_AGE))
               : sc_default_state(SC_BLOCK_BAMBOO_SAPLING);
}

// A lectern has a book if a game master's item gives it one.
static bool brings_book(const sc_place_context *context) {
    const sc_nbt *data =
        sc_component(&context->level->server->components, context->stack, "block_entity_data");
    return sc_is_game_master(context->click) && sc_nbt_child(data, "Book");
}

// The rules that only one block or two have.
static sc_state with_own_rules(const sc_place_context *context, sc_state state) {
    enum { GROWN_PROPAGULE = 4 };
    sc_level *level = context->level;
    sc_direction face = context->click->face, ahead = sc_placer_facing(context);
    sc_state clicked = sc_get_beside(level, context->pos, sc_opposite(face)),
             below = sc_get_beside(level, context->pos, SC_DOWN);
    switch (sc_state_block[state]) {
    case SC_BLOCK_END_ROD:
        return sc_state_facing(state, sc_same_block(clicked, state) && sc_facing(clicked) == face
                                          ? sc_opposite(face)
                                          : face);
    case SC_BLOCK_DECORATED_POT:
    case SC_BLOCK_CALIBRATED_SCULK_SENSOR: return sc_state_facing(state, ahead);
    case SC_BLOCK_JIGSAW:
        return sc_state_oriented(state, face, sc_is_horizontal(face) ? SC_UP : sc_opposite(ahead));
    case SC_BLOCK_BIG_DRIPLEAF:
        return sc_state_info(below)->item == SC_ITEM_BIG_DRIPLEAF
                   ? sc_state_facing(state, sc_facing(below))
                   : state;
    case SC_BLOCK_FARMLAND:
    case SC_BLOCK_DIRT_PATH:
        return sc_can_survive(level, context->pos, state) ? state : sc_default_state(SC_BLOCK_DIRT);
    case SC_BLOCK_BAMBOO: return place_bamboo(context, state);
    case SC_BLOCK_MANGROVE_PROPAGULE: return sc_state_with(state, SC_PROPERTY_AGE, GROWN_PROPAGULE);
    case SC_BLOCK_LECTERN:
        return sc_state_with_flag(state, SC_PROPERTY_HAS_BOOK, brings_book(context));
    case SC_BLOCK_CREAKING_HEART: return sc_rooted_heart(level, context->pos, state);
    default: return state;
    }
}

// The rules for blocks whose family does not say how they are placed.
static sc_state with_block_rules(const sc_place_context *context, sc_state state) {
    const sc_view *view = &context->level->view;
    if (sc_tagged(view, SC_TAG_SLABS, state))
        return sc_state_with(state, SC_PROPERTY_TYPE, half_clicked(context->click));
    if (sc_tagged(view, SC_TAG_ANVIL, state))
        return sc_state_facing(state, sc_clockwise(sc_placer_facing(context)));
    if (sc_tagged(view, SC_TAG_SHULKER_BOXES, state))
        return sc_state_facing(state, context->click->face);
    if (sc_has_property(state, SC_PROPERTY_FACE) || sc_tagged(view, SC_TAG_ALL_SIGNS, state) ||
        sc_tagged(view, SC_TAG_BANNERS, state))
        return sc_attached_for_placement(context, state);
    return with_own_rules(context, state);
}

// A crafter's top is up, unless its front is up or down. Then the player's facing decides.
static sc_direction crafter_top(const sc_place_context *context, sc_direction front) {
    if (sc_is_horizontal(front))
        return SC_UP;
    return front == SC_UP ? sc_placer_facing(context) : sc_opposite(sc_placer_facing(context));
}

// A speleothem hangs if the player looks up and stands otherwise, unless only the other way has
// support. Sneaking keeps its tip from merging with another.
static sc_state place_speleothem(const sc_place_context *context, sc_state state) {
    const sc_click *click = context->click;
    state =
        sc_state_with(state, SC_PROPERTY_THICKNESS, click->is_sneaking ? SC_TIP : SC_MERGED_TIP);
    sc_state preferred = sc_state_with(state, SC_PROPERTY_VERTICAL_DIRECTION, click->pitch < 0);
    if (sc_can_survive(context->level, context->pos, preferred))
        return preferred;
    return sc_state_with(preferred, SC_PROPERTY_VERTICAL_DIRECTION, click->pitch >= 0);
}

static bool is_under_water(const sc_place_context *context) {
    sc_fluid fluid = sc_state_fluid[context->old];
    return fluid.kind == SC_WATER && fluid.amount == 8;
}

static sc_state with_family_rules(const sc_place_context *context, sc_state state) {
    const sc_click *click = context->click;
    sc_state ahead = sc_state_facing(state, sc_placer_facing(context));
    sc_direction front = sc_opposite(context->nearest);
    switch (sc_family_of(state)) {
    case SC_FAMILY_STAIRS: return sc_state_with(ahead, SC_PROPERTY_HALF, half_clicked(click));
    case SC_FAMILY_DOOR:
        return sc_is_free_beside(context, SC_UP)
                   ? with_power(context,
                                sc_state_with(ahead, SC_PROPERTY_HINGE, hinge_for(context)), true)
                   : SC_AIR;
    case SC_FAMILY_TRAPDOOR:
        if (!context->is_in_clicked_block && sc_is_horizontal(click->face))
            return with_power(context,
                              sc_state_with(sc_state_facing(state, click->face), SC_PROPERTY_HALF,
                                            half_clicked(click)),
                              false);
        return with_power(
            context, sc_state_with(state, SC_PROPERTY_HALF, click->face == SC_UP ? BOTTOM : TOP),
            false);
    case SC_FAMILY_FENCE_GATE: return with_power(context, ahead, false);
    case SC_FAMILY_SHELF:
    case SC_FAMILY_REDSTONE_LAMP: return with_power(context, state, false);
    case SC_FAMILY_CRAFTER:
        return with_power(context, sc_state_oriented(state, front, crafter_top(context, front)),
                          false);
    case SC_FAMILY_BED:
        return sc_is_free_beside(context, sc_placer_facing(context)) ? ahead : SC_AIR;
    case SC_FAMILY_CAMPFIRE:
        return sc_state_with_flag(ahead, SC_PROPERTY_LIT, !sc_state_has(state, SC_HAS_FLUID));
    case SC_FAMILY_OBSERVER: return sc_state_facing(state, context->nearest);
    case SC_FAMILY_LIGHTNING_ROD: return sc_state_facing(state, click->face);
    case SC_FAMILY_HOPPER:
        return sc_state_facing(state,
                               sc_is_horizontal(click->face) ? sc_opposite(click->face) : SC_DOWN);
    case SC_FAMILY_CHEST: return place_chest(context, state);
    case SC_FAMILY_RAIL: // shape 0 runs north to south, and shape 1 east to west
        return sc_state_with(state, SC_PROPERTY_SHAPE,
                             sc_axis_of(sc_placer_facing(context)) == SC_X);
    case SC_FAMILY_REDSTONE_WIRE: return sc_wire_cross(0);
    case SC_FAMILY_DOUBLE_PLANT:
        return sc_is_free_beside(context, SC_UP) || sc_state_is(state, SC_BLOCK_PITCHER_CROP)
                   ? state
                   : SC_AIR;
    case SC_FAMILY_SCAFFOLDING:
        return sc_scaffolding_with_distance(&context->level->view, context->pos, state);
    case SC_FAMILY_CONCRETE_POWDER:
        return sc_state_fluid[context->old].kind == SC_WATER ? sc_hardened_concrete(state) : state;
    case SC_FAMILY_LEAVES:
        return sc_state_with_flag(
            sc_leaves_with_distance(&context->level->view, context->pos, state),
            SC_PROPERTY_PERSISTENT, true);
    case SC_FAMILY_SPELEOTHEM: return place_speleothem(context, state);
    case SC_FAMILY_GROWING_PLANT:
        return sc_state_is(state, SC_BLOCK_KELP) && !is_under_water(context)
                   ? SC_AIR
                   : sc_placed_growing_plant(&context->level->view, context->pos, state);
    case SC_FAMILY_SKULL:
        return with_power(context, sc_attached_for_placement(context, state), false);
    case SC_FAMILY_ATTACHED:
    case SC_FAMILY_BELL:
    case SC_FAMILY_CORAL:
    case SC_FAMILY_REDSTONE_TORCH:
    case SC_FAMILY_TRIPWIRE_HOOK:
    case SC_FAMILY_VINE:
    case SC_FAMILY_MULTIFACE: return sc_attached_for_placement(context, state);
    default: return with_block_rules(context, state);
    }
}

// A view of the level in which shape updates schedule no ticks, since the block is not there yet.
typedef struct {
    sc_view view;
    sc_view *real;
} dry_run_view;

static sc_state get_real(sc_view *view, sc_pos pos) {
    return sc_view_get(((dry_run_view *)view)->real, pos);
}

static void schedule_nothing(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                             int32_t delay_ticks) {
}

static bool has_no_tick(sc_view *view, sc_pos pos, sc_state state) {
    return false;
}

static int real_signal(sc_view *view, sc_pos pos, sc_direction side) {
    sc_view *real = ((dry_run_view *)view)->real;
    return real->strong_signal(real, pos, side);
}

static sc_state real_support(sc_view *view, sc_pos pos) {
    sc_view *real = ((dry_run_view *)view)->real;
    return real->moving_support(real, pos);
}

static int real_brightness(sc_view *view, sc_pos pos) {
    sc_view *real = ((dry_run_view *)view)->real;
    return real->brightness(real, pos);
}

static bool fits_its_neighbours(sc_state state) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_BELL:
    case SC_FAMILY_CAMPFIRE:
    case SC_FAMILY_CHORUS:
    case SC_FAMILY_CONCRETE_POWDER:
    case SC_FAMILY_FENCE:
    case SC_FAMILY_FENCE_GATE:
    case SC_FAMILY_MOSSY_CARPET:
    case SC_FAMILY_MUSHROOM_BLOCK:
    case SC_FAMILY_NOTE_BLOCK:
    case SC_FAMILY_PANE:
    case SC_FAMILY_POTENT_SULFUR:
    case SC_FAMILY_REDSTONE_WIRE:
    case SC_FAMILY_REPEATER:
    case SC_FAMILY_SNOWY:
    case SC_FAMILY_SPELEOTHEM:
    case SC_FAMILY_STAIRS:
    case SC_FAMILY_TRIPWIRE:
    case SC_FAMILY_WALL: return true;
    default: return false;
    }
}

sc_state sc_state_for_placement(const sc_place_context *context, sc_block block) {
    sc_level *level = context->level;
    sc_state state =
        with_family_rules(context, with_common_rules(context, sc_default_state(block)));
    bool needs_water =
        sc_state_has(state, SC_HAS_FLUID) && !sc_has_property(state, SC_PROPERTY_WATERLOGGED);
    // Scaffolding can be placed without support, and then falls.
    if (sc_family_of(state) == SC_FAMILY_SCAFFOLDING)
        return state;
    if (!sc_can_survive(level, context->pos, state) || (needs_water && !is_under_water(context)))
        return SC_AIR;
    // A coral block that has no water beside it gets the tick in which it dies.
    if (sc_tagged(&level->view, SC_TAG_CORAL_BLOCKS, state))
        sc_state_after_shape_update(&level->view,
                                    (sc_shape_change){context->pos, state, SC_DOWN,
                                                      sc_get_beside(level, context->pos, SC_DOWN)});
    if (!fits_its_neighbours(state))
        return state;
    dry_run_view dry_run = {.view = {.get = get_real,
                                     .schedule = schedule_nothing,
                                     .has_tick = has_no_tick,
                                     .strong_signal = real_signal,
                                     .moving_support = real_support,
                                     .brightness = real_brightness,
                                     .random = level->view.random,
                                     .tags = level->view.tags,
                                     .dimension = level->view.dimension},
                            .real = &level->view};
    for (sc_direction side = 0; side < SC_DIRECTIONS; side++) {
        sc_state fitted = sc_state_after_shape_update(
            &dry_run.view,
            (sc_shape_change){context->pos, state, side, sc_get_beside(level, context->pos, side)});
        // A block that would break for lack of its other half is about to get that half.
        if (fitted != SC_AIR)
            state = fitted;
    }
    return state;
}
