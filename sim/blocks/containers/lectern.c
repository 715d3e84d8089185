// A lectern holds a book, and its analog output says how far the book has been read. Turning a page
// makes a pulse.
#include "sim/blocks/containers/lectern.h"

#include "sim/item/components.h"

enum { PREVIOUS_PAGE = 1, NEXT_PAGE, TAKE_BOOK, FIRST_PAGE = 100 };
enum { PULSE_TICKS = 2, EVENT_PAGE_TURNED = 1043 };

static const sc_nbt *content_of(sc_level *level, const sc_block_entity *lectern) {
    sc_component_pool *pool = &level->server->components;
    const sc_nbt *written = sc_component(pool, lectern->slots[0], "written_book_content");
    return written ? written : sc_component(pool, lectern->slots[0], "writable_book_content");
}

bool sc_lectern_has_book(sc_level *level, const sc_block_entity *lectern) {
    return content_of(level, lectern) != NULL;
}

// This is -1 for a book with no pages, and the game then keeps that as the open page.
static int32_t last_page(sc_level *level, const sc_block_entity *lectern) {
    const sc_nbt *pages = sc_nbt_get(content_of(level, lectern), "pages", SC_NBT_LIST);
    return pages ? (int32_t)pages->count - 1 : -1;
}

static int32_t nearest_page(sc_level *level, const sc_block_entity *lectern, int32_t page) {
    return MIN(MAX(page, 0), last_page(level, lectern));
}

// The signal rises from 1 on the first page to 15 on the last.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    if (!sc_state_test(state, SC_PROPERTY_HAS_BOOK))
        return 0;
    const sc_block_entity *lectern = sc_block_entity_at(level, pos);
    int32_t last = last_page(level, lectern);
    float progress = last > 0 ? (float)lectern->page / (float)last : 1;
    return sc_floor(progress * 14) + (sc_lectern_has_book(level, lectern) ? 1 : 0);
}

// The block below is strongly powered, so its neighbours are updated too.
static void set_powered(sc_level *level, sc_pos pos, sc_state state, bool on) {
    sc_set_block(level, pos, sc_state_with_powered(state, on), SC_UPDATE_NEIGHBOURS);
    sc_update_neighbours(level, sc_below(pos), SC_BLOCK_LECTERN);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    set_powered(level, pos, state, false);
}

static void turn_to(sc_level *level, sc_block_entity *lectern, int32_t page) {
    page = nearest_page(level, lectern, page);
    if (page == lectern->page)
        return;
    lectern->page = page;
    sc_block_entity_changed(level, lectern);
    set_powered(level, lectern->pos, lectern->state, true);
    sc_schedule_block(level, lectern->pos, lectern->state, PULSE_TICKS);
    sc_level_event(level, lectern->pos, NULL, EVENT_PAGE_TURNED, 0);
}

static void show_book(sc_level *level, const sc_block_entity *lectern, const sc_entity *user) {
    sc_state state = sc_state_with_flag(sc_state_with_powered(lectern->state, false),
                                        SC_PROPERTY_HAS_BOOK, lectern->slots[0].count);
    sc_set_block(level, lectern->pos, state, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, lectern->pos, user, state);
    sc_update_neighbours(level, sc_below(lectern->pos), SC_BLOCK_LECTERN);
}

void sc_press_lectern_button(sc_level *level, const sc_click *user, sc_block_entity *lectern,
                             int32_t button) {
    if (button >= FIRST_PAGE) {
        turn_to(level, lectern, button - FIRST_PAGE);
    } else if (button == PREVIOUS_PAGE || button == NEXT_PAGE) {
        turn_to(level, lectern, lectern->page + (button == NEXT_PAGE ? 1 : -1));
    } else if (button == TAKE_BOOK && sc_may_build(user)) {
        sc_stack book = sc_stack_split(lectern->slots, SC_MAX_STACK);
        lectern->page = 0;
        show_book(level, lectern, NULL);
        sc_block_entity_changed(level, lectern);
        sc_give_to_clicker(level, user, book);
    }
}

static bool refers_to_the_world(const sc_nbt *text) {
    bool refers =
        text->type == SC_NBT_COMPOUND && (sc_nbt_child(text, "selector") ||
                                          sc_nbt_child(text, "score") || sc_nbt_child(text, "nbt"));
    SC_NBT_EACH (part, text) {
        refers = refers || refers_to_the_world(part);
    }
    return refers;
}

// The game fills in the selectors and scores in a written book once, and marks it as resolved.
static sc_stack resolved(sc_level *level, sc_pos pos, sc_stack book) {
    sc_component_pool *pool = &level->server->components;
    const sc_nbt *content = sc_component(pool, book, "written_book_content");
    if (!content || content->type != SC_NBT_COMPOUND || sc_nbt_integer(content, "resolved", 0))
        return book;
    if (refers_to_the_world(content)) {
        sc_note_unsupported(level, pos, "resolving the text of a book");
        return book;
    }
    sc_arena arena = {0};
    sc_nbt *marked = sc_nbt_copy(&arena, content);
    sc_nbt_set(marked, "resolved", sc_nbt_new_integer(&arena, SC_NBT_BYTE, 1));
    book = sc_with_component(pool, book, "written_book_content", marked);
    sc_arena_free(&arena);
    return book;
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack held = *sc_held_stack(click);
    if (sc_state_test(state, SC_PROPERTY_HAS_BOOK))
        return SC_USE_TRY_EMPTY_HAND;
    if (!held.count)
        return SC_USE_PASS;
    if (!sc_item_has_tag(level->server->packs, held.item, "lectern_books", &level->error))
        return SC_USE_TRY_EMPTY_HAND;
    sc_block_entity *lectern = sc_block_entity_at(level, click->pos);
    lectern->slots[0] = resolved(level, click->pos, sc_take_one_held(click));
    lectern->page = 0;
    sc_block_entity_changed(level, lectern);
    show_book(level, lectern, click->player);
    sc_block_sound(level, click->pos, NULL, "item.book.put", 1, 1);
    return SC_USE_DONE;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    return !sc_state_test(state, SC_PROPERTY_HAS_BOOK) || sc_open_screen(level, click, state);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (sc_state_is_powered(old))
        sc_update_neighbours(level, sc_below(pos), SC_BLOCK_LECTERN);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *lectern) {
    sc_field_stack(codec, "Book", lectern->slots);
    if (codec->is_reading)
        lectern->page = 0;
    if (codec->is_reading && !codec->is_snapshot)
        lectern->slots[0] = resolved(level, lectern->pos, lectern->slots[0]);
    if (codec->is_reading || lectern->slots[0].count)
        sc_field_int(codec, "Page", SC_NBT_INT, &lectern->page);
    // A book with no pages stays at page 0 until it is loaded, which a snapshot must not change.
    if (codec->is_reading && !(codec->is_snapshot && lectern->page == 0))
        lectern->page = nearest_page(level, lectern, lectern->page);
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
                                         .use_item_on = use_item_on,
                                         .use = use,
                                         .block_entity_fields = fields,
                                         .pre_remove_side_effects = drop_book};
