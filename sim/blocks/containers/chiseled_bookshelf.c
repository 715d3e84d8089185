// A chiseled bookshelf holds six books, in two rows.
#include "sim/blocks/containers/containers.h"

enum { ROWS = 2, SLOTS = 6 };

static sc_property property_of(int slot) {
    return (sc_property)(SC_PROPERTY_SLOT_0_OCCUPIED + slot);
}

bool sc_is_shelved_book(sc_level *level, sc_stack stack) {
    return stack.count &&
           sc_item_has_tag(level->server->packs, stack.item, "bookshelf_books", &level->error);
}

void sc_bookshelf_put(sc_level *level, sc_block_entity *bookshelf, int slot, sc_stack stack) {
    if (stack.count ? !sc_is_shelved_book(level, stack) : !bookshelf->slots[slot].count)
        return;
    sc_state state = bookshelf->state;
    bookshelf->slots[slot] = stack;
    bookshelf->last_slot = slot;
    for (int i = 0; i < SLOTS; i++)
        state = sc_state_with_flag(state, property_of(i), bookshelf->slots[i].count);
    sc_set_block(level, bookshelf->pos, state, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, bookshelf->pos, NULL, state);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_is_shelved_book(level, *sc_held_stack(click)))
        return SC_USE_TRY_EMPTY_HAND;
    int slot = sc_clicked_slot(click, state, ROWS);
    if (slot < 0)
        return SC_USE_PASS;
    if (sc_state_test(state, property_of(slot)))
        return SC_USE_TRY_EMPTY_HAND;
    sc_container bookshelf = sc_block_container(level, click->pos);
    sc_stack book = sc_take_one_held(click);
    sc_container_put(&bookshelf, slot, book);
    sc_block_sound(level, click->pos, NULL,
                   book.item == SC_ITEM_ENCHANTED_BOOK ? "block.chiseled_bookshelf.insert.enchanted"
                                                       : "block.chiseled_bookshelf.insert",
                   1, 1);
    return SC_USE_DONE;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    int slot = sc_clicked_slot(click, state, ROWS);
    if (slot < 0 || !sc_state_test(state, property_of(slot)))
        return slot >= 0;
    sc_container bookshelf = sc_block_container(level, click->pos);
    sc_stack book = sc_container_take(&bookshelf, slot, 1);
    sc_block_sound(level, click->pos, NULL,
                   book.item == SC_ITEM_ENCHANTED_BOOK ? "block.chiseled_bookshelf.pickup.enchanted"
                                                       : "block.chiseled_bookshelf.pickup",
                   1, 1);
    sc_give_to_clicker(level, click, book);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    return true;
}

// It gives the number, from 1, of the slot that was last changed.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return CLAMP(sc_block_entity_at(level, pos)->last_slot, -1, SC_FULL_POWER - 1) + 1;
}

static void start(sc_block_entity *entity) {
    entity->last_slot = -1;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    sc_field_int(codec, "last_interacted_slot", SC_NBT_INT, &entity->last_slot);
}

const sc_block_rules sc_chiseled_bookshelf_rules = {.affect_neighbours_after_removal =
                                                        sc_container_removed,
                                                    .analog_output = analog_output,
                                                    .use_item_on = use_item_on,
                                                    .use = use,
                                                    .block_entity_init = start,
                                                    .block_entity_fields = fields,
                                                    .pre_remove_side_effects = sc_container_ending};
