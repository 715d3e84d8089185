// A note block plays, through a block event, when it is clicked or hit, or when power arrives. It
// takes its instrument from a mob head on top of it, or else from the block under it.
#include "sim/blocks/redstone/note_block.h"

#include "sim/blocks/families.h"
#include "sim/data/identifier.h"

enum { NOTES = 25 };

float sc_pitch_of_note(int note) {
    static const float pitches[NOTES] = {
        0.5F,        0.5297316F, 0.561231F,  0.59460354F, 0.62996054F, 0.6674199F, 0.70710677F,
        0.74915355F, 0.7937005F, 0.8408964F, 0.8908987F,  0.9438743F,  1.0F,       1.0594631F,
        1.122462F,   1.1892071F, 1.2599211F, 1.3348398F,  1.4142135F,  1.4983071F, 1.587401F,
        1.6817929F,  1.7817974F, 1.8877486F, 2.0F};
    return pitches[note];
}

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

// Any block on top silences it, unless its instrument is a head's. `player` may be NULL.
static void play(sc_level *level, sc_pos pos, sc_state state, const sc_entity *player) {
    if (!is_head_instrument((sc_instrument)sc_state_get(state, SC_PROPERTY_INSTRUMENT)) &&
        !sc_state_has(sc_get_beside(level, pos, SC_UP), SC_IS_AIR))
        return;
    sc_queue_block_event(level, (sc_block_event){pos, SC_BLOCK_NOTE_BLOCK, 0, 0});
    sc_block_game_event(level, SC_GAME_EVENT_NOTE_BLOCK_PLAY, pos, player, SC_AIR);
}

// A player's head plays the sound that its block entity names. Returns NULL if it names none.
static const char *custom_sound(sc_level *level, sc_pos pos) {
    const sc_block_entity *head = sc_find_block_entity(level, sc_above(pos));
    if (!head || sc_family_of(head->state) != SC_FAMILY_SKULL)
        return NULL;
    const char *id = sc_nbt_text(head->rest, "note_block_sound", NULL);
    return id ? sc_short_name(id) : NULL;
}

static void send_note(sc_level *level, sc_pos pos, sc_state state, const char *custom) {
    sc_instrument instrument = (sc_instrument)sc_state_get(state, SC_PROPERTY_INSTRUMENT);
    bool is_head = is_head_instrument(instrument);
    const char *name = instrument == SC_INSTRUMENT_DRAGON
                           ? "ender_dragon"
                           : sc_state_property(state, SC_PROPERTY_INSTRUMENT)->values[instrument];
    g_autofree char *own = g_strconcat("block.note_block.", is_head ? "imitate." : "", name, NULL);
    float pitch = is_head ? 1 : sc_pitch_of_note(sc_state_get(state, SC_PROPERTY_NOTE));
    sc_send_broadcast(level, (sc_broadcast){.pos = sc_centre_of(pos),
                                            .sound = custom ? custom : own,
                                            .category = "record",
                                            .volume = 3,
                                            .pitch = pitch});
}

static void trigger_event(sc_level *level, sc_block_event event, sc_state state) {
    bool is_custom = sc_state_get(state, SC_PROPERTY_INSTRUMENT) == SC_INSTRUMENT_CUSTOM_HEAD;
    const char *custom = is_custom ? custom_sound(level, event.pos) : NULL;
    if (is_custom && !custom)
        return;
    // Unlike other sounds, a note takes the seed of its variation from the level's generator.
    sc_random_long(&level->random);
    if (level->server->on_broadcast)
        send_note(level, event.pos, state, custom);
    sc_broadcast_block_event(level, event);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered == sc_state_is_powered(state))
        return;
    if (is_powered)
        play(level, pos, state, NULL);
    sc_set_block(level, pos, sc_state_with_powered(state, is_powered), SC_UPDATE_NEIGHBOURS);
}

// A head that is held to the top face is placed there instead.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    bool is_placed =
        click->face == SC_UP && sc_item_has_tag(level->server->packs, sc_held_stack(click)->item,
                                                "noteblock_top_instruments", &level->error);
    return is_placed ? SC_USE_PASS : SC_USE_TRY_EMPTY_HAND;
}

static void attack(sc_level *level, const sc_click *click, sc_state state) {
    play(level, click->pos, state, click->player);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_set_block(
        level, click->pos,
        sc_state_with(state, SC_PROPERTY_NOTE, (sc_state_get(state, SC_PROPERTY_NOTE) + 1) % NOTES),
        SC_UPDATE_NEIGHBOURS);
    play(level, click->pos, state, click->player);
    return true;
}

const sc_block_rules sc_note_block_rules = {.neighbour_changed = neighbour_changed,
                                            .ignores_repeated_update = true,
                                            .update_shape = update_shape,
                                            .trigger_event = trigger_event,
                                            .use_item_on = use_item_on,
                                            .use = use,
                                            .attack = attack};
