// Things that stand on, hang from or are fixed to one block, and pop off without it.
#include "sim/blocks/families.h"

enum { DEEPEST_SNOW = 7 };

static bool is_carpet(const sc_view *view, sc_state state) {
    return sc_tagged(view, SC_TAG_WOOL_CARPETS, state) || sc_state_is(state, SC_BLOCK_MOSS_CARPET);
}

static sc_direction support_side(const sc_view *view, sc_state state) {
    bool hangs = sc_state_test(state, SC_PROPERTY_HANGING) ||
                 sc_tagged(view, SC_TAG_CEILING_HANGING_SIGNS, state) ||
                 sc_state_is(state, SC_BLOCK_HANGING_ROOTS) ||
                 sc_state_is(state, SC_BLOCK_SPORE_BLOSSOM);
    return hangs                                ? SC_UP
           : sc_state_is(state, SC_BLOCK_COCOA) ? sc_facing(state)
                                                : sc_opposite(sc_facing(state));
}

static bool bears_snow(const sc_view *view, sc_state below) {
    if (sc_tagged(view, SC_TAG_CANNOT_SUPPORT_SNOW_LAYER, below))
        return false;
    if (sc_state_is(below, SC_BLOCK_SNOW))
        return sc_state_get(below, SC_PROPERTY_LAYERS) == DEEPEST_SNOW;
    return sc_tagged(view, SC_TAG_SUPPORT_OVERRIDE_SNOW_LAYER, below) ||
           sc_bears_growth(below, SC_DOWN);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_direction side = support_side(view, state);
    sc_state support = sc_view_beside(view, pos, side);
    if (sc_state_is(state, SC_BLOCK_SNOW))
        return bears_snow(view, support);
    if (sc_state_is(state, SC_BLOCK_COCOA))
        return sc_tagged(view, SC_TAG_SUPPORTS_COCOA, support);
    if (is_carpet(view, state))
        return !sc_state_has(support, SC_IS_AIR);
    if (sc_tagged(view, SC_TAG_SIGNS, state) || sc_tagged(view, SC_TAG_BANNERS, state))
        return sc_state_has(support, SC_IS_SOLID);
    if (sc_tagged(view, SC_TAG_WALL_HANGING_SIGNS, state))
        return true;
    bool needs_whole_face =
        sc_has_property(state, SC_PROPERTY_FACING) || sc_state_is(state, SC_BLOCK_HANGING_ROOTS);
    return needs_whole_face ? sc_rests_on(view, pos, side) : sc_rests_on_center(view, pos, side);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    bool looks = change.toward == support_side(view, change.state) ||
                 is_carpet(view, change.state) || sc_state_is(change.state, SC_BLOCK_SNOW);
    return !looks || can_survive(view, change.pos, change.state) ? change.state : SC_AIR;
}

// A candle needs its support only to be placed.
static bool candle_survives(sc_view *view, sc_pos pos, sc_state state) {
    return sc_rests_on_center(view, pos, SC_DOWN);
}

static bool snuff(sc_level *level, const sc_click *click, sc_state state) {
    return !sc_held(click)->count &&
           sc_set_block(level, click->pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false),
                        SC_TELL_NEIGHBOURS);
}

const sc_block_rules sc_attached_rules = {.update_shape = update_shape, .can_survive = can_survive};
const sc_block_rules sc_candle_rules = {.can_survive = candle_survives, .use = snuff};
