// How fences, glass panes and bars connect at their sides.
//
// Unverified: no capture of the game checks these connections. The evidence is tests that others
// wrote.
#include "sim/blocks/families.h"

bool sc_connects_to_solid_side(const sc_view *view, sc_state neighbour, sc_direction toward) {
    switch (sc_state_block[neighbour]) {
    case SC_BLOCK_BARRIER:
    case SC_BLOCK_CARVED_PUMPKIN:
    case SC_BLOCK_JACK_O_LANTERN:
    case SC_BLOCK_MELON:
    case SC_BLOCK_PUMPKIN: return false;
    default:
        return sc_face_sturdy(neighbour, sc_opposite(toward)) &&
               sc_family_of(neighbour) != SC_FAMILY_LEAVES &&
               !sc_tagged(view, SC_TAG_SHULKER_BOXES, neighbour);
    }
}

bool sc_connects_to_gate(sc_state neighbour, sc_direction toward) {
    return sc_family_of(neighbour) == SC_FAMILY_FENCE_GATE &&
           !sc_same_axis(sc_facing(neighbour), toward);
}

// Sets the side that changed. It connects to a sturdy face even if `connects_by_family` is false.
static sc_state with_side(sc_view *view, sc_shape_change change, bool connects_by_family) {
    if (!sc_is_horizontal(change.toward))
        return change.state;
    return sc_state_with_flag(
        change.state, sc_side_property(change.toward),
        connects_by_family ||
            sc_connects_to_solid_side(view, sc_changed_support(view, change), change.toward));
}

// Wooden fences connect to each other, but not to Nether brick fences.
static sc_state update_fence_shape(sc_view *view, sc_shape_change change) {
    bool same_kind = sc_tagged(view, SC_TAG_FENCES, change.neighbour) &&
                     sc_tagged(view, SC_TAG_WOODEN_FENCES, change.neighbour) ==
                         sc_tagged(view, SC_TAG_WOODEN_FENCES, change.state);
    return with_side(view, change,
                     same_kind || sc_connects_to_gate(change.neighbour, change.toward));
}

static sc_state update_pane_shape(sc_view *view, sc_shape_change change) {
    return with_side(view, change,
                     sc_family_of(change.neighbour) == SC_FAMILY_PANE ||
                         sc_tagged(view, SC_TAG_WALLS, change.neighbour));
}

static bool tie_leads(sc_level *level, const sc_click *click, sc_state state) {
    return level->rules.tie_leads(level, click);
}

const sc_block_rules sc_fence_rules = {.update_shape = update_fence_shape, .use = tie_leads};
const sc_block_rules sc_pane_rules = {.update_shape = update_pane_shape};
