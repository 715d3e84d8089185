// A note block plays, through a block event, when it is clicked or when power arrives. It takes its
// instrument from a mob head on top of it, or else from the block under it.
#include "sim/blocks/families.h"

enum { NOTES = 25 };

// The instruments of mob heads come last in the list.
static bool is_head_instrument(sc_instrument instrument) {
    return instrument >= SC_INSTRUMENT_ZOMBIE;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (sc_is_horizontal(change.toward))
        return change.state;
    sc_instrument above = sc_state_info(sc_view_beside(view, change.pos, SC_UP))->instrument,
                  below = sc_state_info(sc_view_beside(view, change.pos, SC_DOWN))->instrument;
    if (is_head_instrument(above))
        return sc_state_with(change.state, SC_PROPERTY_INSTRUMENT, (int)above);
    sc_instrument instrument = is_head_instrument(below) ? SC_INSTRUMENT_HARP : below;
    sc_state tuned = sc_state_with(change.state, SC_PROPERTY_INSTRUMENT, (int)instrument);
    // In a version without trumpets, copper plays the harp.
    return sc_game_has_state(view->tags->game, tuned)
               ? tuned
               : sc_state_with(tuned, SC_PROPERTY_INSTRUMENT, SC_INSTRUMENT_HARP);
}

// Any block on top silences it, unless its instrument is a head's.
static void play(sc_level *level, sc_pos pos, sc_state state) {
    if (is_head_instrument((sc_instrument)sc_state_get(state, SC_PROPERTY_INSTRUMENT)) ||
        sc_state_has(sc_get_beside(level, pos, SC_UP), SC_IS_AIR))
        sc_queue_block_event(level, (sc_block_event){pos, SC_BLOCK_NOTE_BLOCK, 0, 0});
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered == sc_state_is_powered(state))
        return;
    if (is_powered)
        play(level, pos, state);
    sc_set_block(level, pos, sc_state_with_powered(state, is_powered), SC_UPDATE_NEIGHBOURS);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    // A head that is held to the top face is placed there instead.
    if (click->face == SC_UP && sc_family_of(sc_default_state(
                                    sc_items[sc_held_stack(click)->item].block)) == SC_FAMILY_SKULL)
        return false;
    sc_set_block(
        level, click->pos,
        sc_state_with(state, SC_PROPERTY_NOTE, (sc_state_get(state, SC_PROPERTY_NOTE) + 1) % NOTES),
        SC_UPDATE_NEIGHBOURS);
    play(level, click->pos, state);
    return true;
}

const sc_block_rules sc_note_block_rules = {.neighbour_changed = neighbour_changed,
                                            .ignores_repeated_update = true,
                                            .update_shape = update_shape,
                                            .use = use};
