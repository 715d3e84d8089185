// A wall's arms are low or tall by what lies on them, and it has a post unless it runs straight.
#include "sim/blocks/families.h"

#include "sim/world/shapes.h"

enum { NONE, LOW, TALL };

#define NEAR_EDGE (7.0 / 16)
#define FAR_EDGE (9.0 / 16)

// The strip of the block above that must be solid: from the middle out to one side.
static sc_rectangle footprint(sc_direction side) {
    return (sc_rectangle){{side == SC_WEST ? 0 : NEAR_EDGE, side == SC_NORTH ? 0 : NEAR_EDGE},
                          {side == SC_EAST ? 1 : FAR_EDGE, side == SC_SOUTH ? 1 : FAR_EDGE}};
}

static bool has_post(const sc_view *view, const int *arms, sc_state above) {
    if (sc_family_of(above) == SC_FAMILY_WALL && sc_state_test(above, SC_PROPERTY_UP))
        return true;
    bool lopsided = !arms[SC_NORTH] != !arms[SC_SOUTH] || !arms[SC_WEST] != !arms[SC_EAST];
    if (lopsided || (!arms[SC_NORTH] && !arms[SC_WEST]))
        return true;
    if ((arms[SC_NORTH] == TALL && arms[SC_SOUTH] == TALL) ||
        (arms[SC_WEST] == TALL && arms[SC_EAST] == TALL))
        return false;
    return sc_tagged(view, SC_TAG_WALL_POST_OVERRIDE, above) ||
           sc_face_covers(above, SC_DOWN, footprint(SC_UP));
}

static bool joins(const sc_view *view, sc_state neighbour, sc_direction toward) {
    return sc_tagged(view, SC_TAG_WALLS, neighbour) || sc_family_of(neighbour) == SC_FAMILY_PANE ||
           sc_joins_gate(neighbour, toward);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_DOWN)
        return change.state;
    sc_state state = change.state, above = change.toward == SC_UP
                                               ? change.neighbour
                                               : sc_view_get(view, sc_step(change.pos, SC_UP));
    int arms[SC_DIRECTIONS] = {0};
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++) {
        bool joined = side == change.toward
                          ? joins(view, change.neighbour, side) ||
                                sc_joins_solid_side(view, sc_changed_support(view, change), side)
                          : sc_state_get(state, sc_side_property(side)) != NONE;
        arms[side] = !joined ? NONE : sc_face_covers(above, SC_DOWN, footprint(side)) ? TALL : LOW;
        state = sc_state_with(state, sc_side_property(side), arms[side]);
    }
    return sc_state_with_flag(state, SC_PROPERTY_UP, has_post(view, arms, above));
}

const sc_block_rules sc_wall_rules = {.update_shape = update_shape};
