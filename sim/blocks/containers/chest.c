// Chests, which pair up side by side into double chests. A chest's analog output is 0 if either
// half is blocked.
//
// Unverified: no capture of the game checks how chests pair up. The evidence is this project's
// tests alone.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/openers.h"

// A half whose partner has gone becomes single, and a single chest becomes the other half of a
// neighbour that points to it.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_state state = change.state, other = change.neighbour;
    bool are_copper = sc_tagged(view, SC_TAG_COPPER_CHESTS, state) &&
                      sc_tagged(view, SC_TAG_COPPER_CHESTS, other);
    if (!(are_copper || sc_same_block(state, other)) || !sc_is_horizontal(change.toward))
        return sc_chest_partner(state) == change.toward
                   ? sc_state_with(state, SC_PROPERTY_TYPE, SC_SINGLE_CHEST)
                   : state;
    int other_type = sc_state_get(other, SC_PROPERTY_TYPE);
    if (sc_state_get(state, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST && other_type != SC_SINGLE_CHEST &&
        sc_facing(other) == sc_facing(state) &&
        sc_chest_partner(other) == sc_opposite(change.toward))
        state = sc_state_with(state, SC_PROPERTY_TYPE, sc_other_chest_half(other_type));
    // The halves of a copper chest weather together.
    return sc_state_get(state, SC_PROPERTY_TYPE) != SC_SINGLE_CHEST &&
                   sc_chest_partner(state) == change.toward
               ? sc_state_as(state, sc_state_block[other])
               : state;
}

bool sc_is_chest_blocked(sc_level *level, sc_pos pos) {
    if (sc_state_has(sc_get_beside(level, pos, SC_UP), SC_IS_CONDUCTOR))
        return true;
    SC_EACH_ENTITY (entity, level, sc_box_of_block(sc_above(pos))) {
        if (entity->type == SC_ENTITY_CAT && sc_nbt_integer(entity->rest, "Sitting", 0))
            return true;
    }
    return false;
}

// Only a trapped chest is asked.
static int signal_of(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return MIN(sc_openers_of(sc_block_entity_at(level, pos))->count, 15);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_container chest = sc_sealed_container_at(level, pos);
    for (int half = 0; half < 2 && chest.owners[half]; half++)
        if (sc_is_chest_blocked(level, chest.owners[half]->pos))
            return 0;
    sc_unpack_loot(level, chest.owners[0], NULL);
    return sc_container_signal(&chest);
}

const sc_block_rules sc_chest_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                       .update_shape = update_shape,
                                       .tick = sc_recheck_openers,
                                       .trigger_event = sc_show_openers,
                                       .signal = signal_of,
                                       .analog_output = analog_output,
                                       .use = sc_open_screen,
                                       .block_entity_fields = sc_opened_container_fields,
                                       .pre_remove_side_effects = sc_container_ending};
