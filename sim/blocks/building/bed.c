// Beds. Each half breaks without the other, and a bed that is used in a dimension where nobody may
// sleep explodes.
//
// Unverified: no capture of the game checks beds. The evidence is this project's tests alone.
#include "sim/blocks/building/respawn_anchor.h"
#include "sim/blocks/building/sleeping.h"

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    int part = sc_state_get(change.state, SC_PROPERTY_PART);
    // A bed faces from its foot to its head.
    sc_direction facing = sc_facing(change.state);
    if (change.toward != (part == SC_BED_FOOT ? facing : sc_opposite(facing)))
        return change.state;
    if (!sc_same_block(change.neighbour, change.state) ||
        sc_state_get(change.neighbour, SC_PROPERTY_PART) == part)
        return SC_AIR;
    return sc_state_with(change.state, SC_PROPERTY_OCCUPIED,
                         sc_state_get(change.neighbour, SC_PROPERTY_OCCUPIED));
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, sc_step(pos, sc_facing(state)),
                 sc_state_with(state, SC_PROPERTY_PART, SC_BED_HEAD), SC_UPDATE_NEIGHBOURS);
    sc_update_neighbours(level, pos, SC_BLOCK_AIR);
    sc_update_shapes(level, pos, state, SC_UPDATE_NEIGHBOURS, SC_MAX_SHAPE_DEPTH);
}

// A straw bed only breaks where another would explode.
static bool use(sc_level *level, const sc_click *click, sc_state state) {
    bool is_straw = sc_state_is(state, SC_BLOCK_STRAW_BED);
    bool is_foot = sc_state_get(state, SC_PROPERTY_PART) == SC_BED_FOOT;
    sc_pos head = is_foot ? sc_step(click->pos, sc_facing(state)) : click->pos;
    if (!(is_straw ? level->view.dimension.straw_beds_break : level->view.dimension.beds_explode)) {
        if (click->player && sc_same_block(sc_get_block(level, head), state))
            sc_use_bed(level, click->player, head, sc_get_block(level, head));
        return true;
    }
    if (sc_same_block(sc_get_block(level, head), state) && sc_remove_block(level, head) &&
        !is_straw)
        sc_explode_respawn_point(level, head, false);
    return true;
}

const sc_block_rules sc_bed_rules = {
    .update_shape = update_shape, .use = use, .set_placed_by = set_placed_by};
