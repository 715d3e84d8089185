// Kelp, cave vines, and weeping and twisting vines: the game's GrowingPlantBlock, and the family
// `strand`. Each is a line of blocks of two kinds. The last is the growing plant head, which alone
// grows (growth/growing_plant_head.c), and the others are its body.
//
// Unverified: no recording checks cave vines.
#include "sim/blocks/plants/growing_plants.h"

#include "sim/blocks/families.h"
#include "sim/blocks/plants/berries.h"

enum { HEAD_AGES = 25 };

typedef struct {
    sc_block head, body;
    sc_direction growth;
} growing_plant;

static growing_plant growing_plant_of(sc_state state) {
    static const growing_plant kinds[] = {
        {SC_BLOCK_KELP, SC_BLOCK_KELP_PLANT, SC_UP},
        {SC_BLOCK_TWISTING_VINES, SC_BLOCK_TWISTING_VINES_PLANT, SC_UP},
        {SC_BLOCK_WEEPING_VINES, SC_BLOCK_WEEPING_VINES_PLANT, SC_DOWN},
        {SC_BLOCK_CAVE_VINES, SC_BLOCK_CAVE_VINES_PLANT, SC_DOWN}};
    const growing_plant *kind = kinds;
    while (!sc_state_is(state, kind->head) && !sc_state_is(state, kind->body))
        kind++;
    return *kind;
}

static bool is_part(growing_plant kind, sc_state state) {
    return sc_state_is(state, kind.head) || sc_state_is(state, kind.body);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    growing_plant kind = growing_plant_of(state);
    sc_state root = sc_view_beside(view, pos, sc_opposite(kind.growth));
    return is_part(kind, root) ||
           (sc_face_sturdy(root, kind.growth) &&
            !(kind.head == SC_BLOCK_KELP && sc_tagged(view, SC_TAG_CANNOT_SUPPORT_KELP, root)));
}

// A head with more of the plant beyond it becomes a body, and a body with nothing beyond it becomes
// a head of a random age. A block without support breaks a tick later.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    growing_plant kind = growing_plant_of(change.state);
    bool is_head = sc_state_is(change.state, kind.head);
    if (change.toward == sc_opposite(kind.growth)) {
        if (!can_survive(view, change.pos, change.state))
            sc_view_schedule_tick(view, change, 1);
        else if (is_head && is_part(kind, sc_view_beside(view, change.pos, kind.growth)))
            return sc_state_as(change.state, kind.body);
    }
    if (change.toward != kind.growth || is_head != is_part(kind, change.neighbour))
        return change.state;
    return is_head ? sc_state_as(change.state, kind.body)
                   : sc_state_with(sc_state_as(change.state, kind.head), SC_PROPERTY_AGE,
                                   sc_random_below(view->random, HEAD_AGES));
}

sc_state sc_placed_growing_plant(sc_view *view, sc_pos pos, sc_state head) {
    growing_plant kind = growing_plant_of(head);
    return update_shape(view, (sc_shape_change){pos, sc_default_state(kind.body), kind.growth,
                                                sc_view_beside(view, pos, kind.growth)});
}

const sc_block_rules sc_growing_plant_rules = {.update_shape = update_shape,
                                               .can_survive = can_survive,
                                               .tick = sc_break_if_unsupported,
                                               .use = sc_pick_berries};
