// Containers that only hold things: decorated pots and chiseled bookshelves.
//
// Unverified: no capture of the game checks decorated pots or chiseled bookshelves. The evidence is
// this project's tests alone.
#include "sim/blocks/containers/containers.h"

enum { BOOKSHELF_SLOTS = 6 };

void sc_bookshelf_put(sc_level *level, sc_block_entity *bookshelf, int slot, sc_stack stack) {
    sc_state state = bookshelf->state;
    bookshelf->slots[slot] = stack;
    bookshelf->last_slot = slot;
    for (int i = 0; i < BOOKSHELF_SLOTS; i++)
        state = sc_state_with_flag(state, (sc_property)(SC_PROPERTY_SLOT_0_OCCUPIED + i),
                                   bookshelf->slots[i].count);
    sc_set_block(level, bookshelf->pos, state, SC_UPDATE_NEIGHBOURS);
}

// A chiseled bookshelf gives the number, from 1, of the slot that was last changed.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_is(state, SC_BLOCK_CHISELED_BOOKSHELF)
               ? sc_block_entity_at(level, pos)->last_slot + 1
               : sc_container_analog_output(level, pos, state, side);
}

static void start(sc_block_entity *entity) {
    entity->last_slot = -1;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    if (sc_state_is(entity->state, SC_BLOCK_CHISELED_BOOKSHELF))
        sc_field_int(codec, "last_interacted_slot", SC_NBT_INT, &entity->last_slot);
}

const sc_block_rules sc_storage_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                         .analog_output = analog_output,
                                         .use = sc_open_screen,
                                         .block_entity_init = start,
                                         .block_entity_fields = fields,
                                         .pre_remove_side_effects = sc_container_ending};
