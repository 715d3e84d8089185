// A brewing stand holds its items and shows its bottles. simctl does not brew, so it reports a
// stand that might start brewing or take fuel as unsupported.
//
// Unverified: no capture of the game checks brewing stands. At most, this project's own tests do.
#include "sim/blocks/containers/containers.h"

// The three slots before these hold the bottles.
enum { INGREDIENT_SLOT = 3, POWDER_SLOT = 4 };

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    const sc_stack *slots = entity->slots;
    bool has_bottle = slots[0].count || slots[1].count || slots[2].count;
    bool takes_fuel = slots[POWDER_SLOT].item == SC_ITEM_BLAZE_POWDER &&
                      sc_nbt_integer(entity->rest, "Fuel", 0) <= 0;
    if ((slots[INGREDIENT_SLOT].count && has_bottle) || takes_fuel)
        sc_note_unsupported(level, entity->pos, "brewing");
    sc_state state = entity->state;
    for (int i = 0; i < INGREDIENT_SLOT; i++)
        state =
            sc_state_with_flag(state, (sc_property)(SC_PROPERTY_HAS_BOTTLE_0 + i), slots[i].count);
    sc_set_block(level, entity->pos, state, 0);
}

const sc_block_rules sc_brewing_stand_rules = {.affect_neighbours_after_removal =
                                                   sc_container_removed,
                                               .analog_output = sc_container_analog_output,
                                               .use = sc_open_screen,
                                               .block_entity_fields = sc_container_fields,
                                               .block_entity_tick = block_entity_tick,
                                               .pre_remove_side_effects = sc_container_ending};
