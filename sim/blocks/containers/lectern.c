// A lectern holds a book, and its analog output says how far the book has been read. Turning a page
// needs a screen, so a pulse can only end here, never start.
//
// Unverified: no capture of the game checks lecterns. The evidence is this project's tests alone.
#include "sim/blocks/families.h"

// The signal rises from 1 on the first page to 15 on the last.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *lectern = sc_block_entity_at(level, pos);
    sc_stack book = lectern->slots[0];
    const char *component =
        book.item == SC_ITEM_WRITTEN_BOOK ? "written_book_content" : "writable_book_content";
    const sc_nbt *content = sc_stack_component(&level->server->components, book, component);
    const sc_nbt *pages = sc_nbt_child(content, "pages");
    int32_t last = pages ? (int32_t)pages->count - 1 : 0;
    float progress = last > 0 ? (float)CLAMP(lectern->page, 0, last) / (float)last : 1;
    if (!sc_state_test(state, SC_PROPERTY_HAS_BOOK))
        return 0;
    return sc_floor(progress * 14) + (book.count > 0 ? 1 : 0);
}

// Ends the pulse of a turned page. The block below is strongly powered, so its neighbours are
// updated too.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_powered(state, false), SC_UPDATE_NEIGHBOURS);
    sc_update_neighbours(level, sc_below(pos), SC_BLOCK_LECTERN);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_state_is_powered(old))
        sc_update_neighbours(level, sc_below(pos), SC_BLOCK_LECTERN);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *lectern) {
    sc_field_stack(codec, "Book", lectern->slots);
    if (lectern->slots[0].count)
        sc_field_int(codec, "Page", SC_NBT_INT, &lectern->page);
}

static void drop_book(sc_level *level, sc_block_entity *lectern) {
    sc_vec at = sc_vec_add(sc_bottom_centre_of(sc_above(lectern->pos)),
                           sc_vec_toward(sc_facing(lectern->state), 0.25));
    if (lectern->slots[0].count && sc_state_test(lectern->state, SC_PROPERTY_HAS_BOOK))
        sc_as_item(sc_spawn_item(level, at, lectern->slots[0]))->pickup_delay = 10;
}

const sc_block_rules sc_lectern_rules = {.affect_neighbours_after_removal =
                                             affect_neighbours_after_removal,
                                         .tick = tick,
                                         .analog_output = analog_output,
                                         .use = sc_open_screen,
                                         .block_entity_fields = fields,
                                         .pre_remove_side_effects = drop_book};
