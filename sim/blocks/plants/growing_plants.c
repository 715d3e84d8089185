// Kelp, cave vines, Nether vines and hanging moss: strands whose last block is a tip.
#include "sim/blocks/families.h"

enum { TIP_AGES = 25 };

typedef struct {
    sc_block tip, body;
    sc_direction growth;
} strand;

static strand strand_of(sc_state state) {
    static const strand kinds[] = {{SC_BLOCK_KELP, SC_BLOCK_KELP_PLANT, SC_UP},
                                   {SC_BLOCK_TWISTING_VINES, SC_BLOCK_TWISTING_VINES_PLANT, SC_UP},
                                   {SC_BLOCK_WEEPING_VINES, SC_BLOCK_WEEPING_VINES_PLANT, SC_DOWN},
                                   {SC_BLOCK_CAVE_VINES, SC_BLOCK_CAVE_VINES_PLANT, SC_DOWN}};
    const strand *kind = kinds;
    while (!sc_state_is(state, kind->tip) && !sc_state_is(state, kind->body))
        kind++;
    return *kind;
}

static bool is_part(strand kind, sc_state state) {
    return sc_state_is(state, kind.tip) || sc_state_is(state, kind.body);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    strand kind = strand_of(state);
    sc_state root = sc_view_beside(view, pos, sc_opposite(kind.growth));
    return is_part(kind, root) ||
           (sc_face_sturdy(root, kind.growth) &&
            !(kind.tip == SC_BLOCK_KELP && sc_tagged(view, SC_TAG_CANNOT_SUPPORT_KELP, root)));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    strand kind = strand_of(change.state);
    bool is_tip = sc_state_is(change.state, kind.tip);
    if (change.toward == sc_opposite(kind.growth)) {
        if (!can_survive(view, change.pos, change.state))
            sc_view_schedule(view, change, 1);
        else if (is_tip && is_part(kind, sc_view_beside(view, change.pos, kind.growth)))
            return sc_state_as(change.state, kind.body);
    }
    if (change.toward != kind.growth || is_tip != is_part(kind, change.neighbour))
        return change.state;
    return is_tip ? sc_state_as(change.state, kind.body)
                  : sc_state_with(sc_state_as(change.state, kind.tip), SC_PROPERTY_AGE,
                                  sc_random_below(view->random, TIP_AGES));
}

static bool moss_survives(sc_view *view, sc_pos pos, sc_state state) {
    sc_state above = sc_view_beside(view, pos, SC_UP);
    return sc_same_block(above, state) || sc_bears_growth(above, SC_UP);
}

static sc_state update_moss_shape(sc_view *view, sc_shape_change change) {
    if (!moss_survives(view, change.pos, change.state))
        sc_view_schedule(view, change, 1);
    return sc_state_with_flag(
        change.state, SC_PROPERTY_TIP,
        !sc_same_block(sc_view_beside(view, change.pos, SC_DOWN), change.state));
}

const sc_block_rules sc_strand_rules = {
    .update_shape = update_shape, .can_survive = can_survive, .tick = sc_break_if_unsupported};
const sc_block_rules sc_hanging_moss_rules = {.update_shape = update_moss_shape,
                                              .can_survive = moss_survives,
                                              .tick = sc_break_if_unsupported};
