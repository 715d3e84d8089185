// Potent sulfur is wet under a water source, and is a geyser if it also has a block below that
// causes eruptions. The eruptions themselves are reported as unsupported.
//
// Unverified: no capture of the game checks potent sulfur. At most, this project's own tests do.
#include "sim/blocks/families.h"

// The values of `potent_sulfur_state`. Those from DORMANT on are geysers.
enum { DRY, WET, DORMANT, ERUPTING, CONTINUOUS };

static int condition_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_POTENT_SULFUR_STATE);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_fluid above = sc_state_fluid[sc_view_beside(view, change.pos, SC_UP)];
    sc_state below = sc_view_beside(view, change.pos, SC_DOWN);
    bool is_steady = !sc_state_has(below, SC_HAS_FLUID) || sc_state_fluid[below].source;
    int condition = above.kind == SC_WATER && above.source ? WET : DRY;
    if (condition == WET && is_steady &&
        sc_tagged(view, SC_TAG_CAUSES_CONTINUOUS_GEYSER_ERUPTIONS, below))
        condition = CONTINUOUS;
    if (condition == WET && is_steady &&
        sc_tagged(view, SC_TAG_CAUSES_PERIODIC_GEYSER_ERUPTIONS, below))
        condition = condition_of(change.state) == ERUPTING ? ERUPTING : DORMANT;
    return sc_state_with(change.state, SC_PROPERTY_POTENT_SULFUR_STATE, condition);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    if (condition_of(entity->state) >= DORMANT)
        sc_note_unsupported(level, entity->pos, "a geyser's eruption");
}

const sc_block_rules sc_potent_sulfur_rules = {.update_shape = update_shape,
                                               .block_entity_tick = block_entity_tick};
