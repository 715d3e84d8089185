// Each side of a wall that connects is tall if the block above covers it, and otherwise low. The
// wall has a post unless it runs straight and nothing above calls for one.
//
// Unverified: no capture of the game checks walls. The evidence is tests that others wrote.
#include "sim/blocks/families.h"

#include "sim/world/shapes.h"

// The values of `north`, `east`, `south` and `west`.
enum { NONE, LOW, TALL };

#define NEAR_EDGE (7.0 / 16)
#define FAR_EDGE (9.0 / 16)

// Returns the strip that the block above must cover, from the middle out to one side. For SC_UP it
// is the middle alone, which is the post's.
static sc_rectangle footprint(sc_direction side) {
    return (sc_rectangle){{side == SC_WEST ? 0 : NEAR_EDGE, side == SC_NORTH ? 0 : NEAR_EDGE},
                          {side == SC_EAST ? 1 : FAR_EDGE, side == SC_SOUTH ? 1 : FAR_EDGE}};
}

static bool has_post(const sc_view *view, const int *sides, sc_state above) {
    if (sc_family_of(above) == SC_FAMILY_WALL && sc_state_test(above, SC_PROPERTY_UP))
        return true;
    bool lopsided = !sides[SC_NORTH] != !sides[SC_SOUTH] || !sides[SC_WEST] != !sides[SC_EAST];
    if (lopsided || (!sides[SC_NORTH] && !sides[SC_WEST]))
        return true;
    if ((sides[SC_NORTH] == TALL && sides[SC_SOUTH] == TALL) ||
        (sides[SC_WEST] == TALL && sides[SC_EAST] == TALL))
        return false;
    return sc_tagged(view, SC_TAG_WALL_POST_OVERRIDE, above) ||
           sc_face_covers(above, SC_DOWN, footprint(SC_UP));
}

static bool connects_by_family(const sc_view *view, sc_state neighbour, sc_direction toward) {
    return sc_tagged(view, SC_TAG_WALLS, neighbour) || sc_family_of(neighbour) == SC_FAMILY_PANE ||
           sc_connects_to_gate(neighbour, toward);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_DOWN)
        return change.state;
    sc_state state = change.state, above = change.toward == SC_UP
                                               ? change.neighbour
                                               : sc_view_get(view, sc_step(change.pos, SC_UP));
    int sides[SC_DIRECTIONS] = {0};
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++) {
        bool is_connected =
            side == change.toward
                ? connects_by_family(view, change.neighbour, side) ||
                      sc_connects_to_solid_side(view, sc_changed_support(view, change), side)
                : sc_state_get(state, sc_side_property(side)) != NONE;
        if (is_connected)
            sides[side] = sc_face_covers(above, SC_DOWN, footprint(side)) ? TALL : LOW;
        state = sc_state_with(state, sc_side_property(side), sides[side]);
    }
    return sc_state_with_flag(state, SC_PROPERTY_UP, has_post(view, sides, above));
}

const sc_block_rules sc_wall_rules = {.update_shape = update_shape};
