#include "sim/movement/fluid_push.h"

// A source has an amount of 8, so its surface is 8/9 of a block high.
static float own_height(sc_fluid fluid) {
    return (float)fluid.amount / 9;
}

float sc_fluid_height(sc_view *view, sc_pos pos, sc_fluid fluid) {
    return sc_state_fluid[sc_view_beside(view, pos, SC_UP)].kind == fluid.kind ? 1
                                                                               : own_height(fluid);
}

static bool is_solid_face(sc_state state, sc_fluid fluid, sc_direction side) {
    return sc_state_fluid[state].kind != fluid.kind && !sc_state_is(state, SC_BLOCK_ICE) &&
           !sc_state_is(state, SC_BLOCK_FROSTED_ICE) && sc_face_sturdy(state, side);
}

// Returns how much lower the surface is in the next block or, if that is open and dry, in the one
// under it.
static float drop_toward(sc_view *view, sc_pos next, sc_fluid fluid) {
    sc_state state = sc_view_get(view, next);
    if (sc_state_has(state, SC_HAS_FLUID))
        return sc_state_fluid[state].kind == fluid.kind
                   ? own_height(fluid) - own_height(sc_state_fluid[state])
                   : 0;
    sc_fluid lower = sc_state_fluid[sc_view_beside(view, next, SC_DOWN)];
    return lower.kind == fluid.kind && !sc_blocks_motion(view, SC_TAG_BLOCKS_FLUID_FLOW, state)
               ? own_height(fluid) - (own_height(lower) - 0.8888889F)
               : 0;
}

// Returns the direction of the flow in a block (the game's getFlow): toward lower surfaces, and
// steeply down where a falling fluid runs along a wall.
static sc_vec flow_at(sc_view *view, sc_pos pos, sc_fluid fluid) {
    sc_vec flow = {0};
    bool runs_down_a_wall = false;
    SC_EACH_HORIZONTAL (side) {
        sc_pos next = sc_step(pos, side);
        flow.at[sc_axis_of(side)] += (float)sc_sign_of(side) * drop_toward(view, next, fluid);
        runs_down_a_wall |=
            fluid.falling && (is_solid_face(sc_view_get(view, next), fluid, side) ||
                              is_solid_face(sc_view_beside(view, next, SC_UP), fluid, side));
    }
    return sc_vec_normalise(
        runs_down_a_wall ? sc_vec_add(sc_vec_normalise(flow), sc_vec_of(0, -6, 0)) : flow);
}

static void add_fluid_block(sc_view *view, sc_pos pos, double bottom, double inner_bottom,
                            sc_fluid_contact *contacts) {
    sc_fluid fluid = sc_state_fluid[sc_view_get(view, pos)];
    double surface = fluid.kind ? (double)pos.y + sc_fluid_height(view, pos, fluid) : -INFINITY;
    if (surface < inner_bottom)
        return;
    sc_fluid_contact *own = &contacts[fluid.kind];
    own->depth = MAX(own->depth, surface - bottom);
    own->blocks++;
    sc_vec flow = flow_at(view, pos, fluid);
    // A shallow fluid pushes less.
    own->flow = sc_vec_add(own->flow, own->depth < 0.4 ? sc_vec_scale(flow, own->depth) : flow);
}

void sc_find_fluid_contacts(sc_view *view, sc_box box, sc_fluid_contact *contacts) {
    sc_box inner = sc_box_inflate(box, -0.001);
    contacts[SC_WATER] = contacts[SC_LAVA] = (sc_fluid_contact){0};
    for (int32_t x = sc_floor(inner.min[SC_X]); x < inner.max[SC_X]; x++)
        for (int32_t y = sc_floor(inner.min[SC_Y]); y < inner.max[SC_Y]; y++)
            for (int32_t z = sc_floor(inner.min[SC_Z]); z < inner.max[SC_Z]; z++)
                add_fluid_block(view, (sc_pos){x, y, z}, box.min[SC_Y], inner.min[SC_Y], contacts);
}

// An entity that is almost at rest gets a minimum push, so that a weak current can start it moving.
static sc_vec add_push(sc_vec velocity, sc_vec push) {
    const double min_push = 0.0045000000000000005;
    if (fabs(velocity.x) < 0.003 && fabs(velocity.z) < 0.003 &&
        sqrt(sc_vec_length_squared(push)) < min_push)
        push = sc_vec_scale(sc_vec_normalise(push), min_push);
    return sc_vec_add(velocity, push);
}

sc_vec sc_push_by_fluid(sc_vec velocity, sc_vec flow, double strength) {
    if (sc_vec_length_squared(flow) < 1e-5F)
        return velocity;
    return add_push(velocity, sc_vec_scale(sc_vec_normalise(flow), strength));
}

sc_vec sc_push_player_by_fluid(sc_vec velocity, sc_fluid_contact contact, double strength) {
    if (sc_vec_length_squared(contact.flow) < 1e-5F)
        return velocity;
    sc_vec mean = sc_vec_scale(contact.flow, 1.0 / contact.blocks);
    return add_push(velocity, sc_vec_scale(mean, strength));
}
