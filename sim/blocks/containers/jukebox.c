// A jukebox gives full power while its song lasts, and its analog output is the number that the
// packs give that song.
//
// Unverified: no capture of the game checks jukeboxes. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"
#include "sim/data/identifier.h"
#include "sim/item/components.h"

// A song goes on for TAIL_TICKS beyond its stated length. LONGEST_SECONDS keeps a pack's length
// from overflowing a count of ticks.
enum { TICKS_PER_SECOND = 20, TAIL_TICKS = 20, LONGEST_SECONDS = 1 << 20 };

enum { EVENT_SONG_STARTS = 1010, EVENT_SONG_STOPS = 1011 };

// Returns the id of the stack's song, or NULL if it has none that the packs know.
static const char *song_of(sc_level *level, sc_stack disc) {
    const sc_nbt *id = sc_component(&level->server->components, disc, "jukebox_playable");
    bool is_known = id && id->type == SC_NBT_STRING &&
                    sc_packs_has(level->server->packs, "jukebox_song", id->text);
    return is_known ? id->text : NULL;
}

static bool read_song(sc_level *level, sc_stack disc, sc_doc *song) {
    const char *id = song_of(level, disc);
    return id && sc_packs_read(level->server->packs, "jukebox_song", id, song, &level->error);
}

// The level event names the song by its place among all of them, in order of id.
static void announce_song(sc_level *level, const sc_block_entity *jukebox) {
    if (!level->server->on_broadcast)
        return;
    g_autoptr(GPtrArray) songs = sc_packs_list(level->server->packs, "jukebox_song");
    const char *id = sc_short_name(song_of(level, jukebox->slots[0]));
    for (guint i = 0; i < songs->len; i++) {
        if (sc_names_vanilla(songs->pdata[i], id))
            sc_level_event(level, jukebox->pos, NULL, EVENT_SONG_STARTS, (int32_t)i);
    }
}

static void announce_silence(sc_level *level, const sc_block_entity *jukebox) {
    sc_block_game_event(level, SC_GAME_EVENT_JUKEBOX_STOP_PLAY, jukebox->pos, NULL, jukebox->state);
    sc_level_event(level, jukebox->pos, NULL, EVENT_SONG_STOPS, 0);
}

static int32_t length_ticks(sc_level *level, sc_stack disc) {
    sc_doc song;
    if (!read_song(level, disc, &song))
        return 0;
    float seconds = sc_doc_float(&song, song.root, "length_in_seconds");
    return (int32_t)ceilf(CLAMP(seconds, 0, LONGEST_SECONDS) * TICKS_PER_SECOND) + TAIL_TICKS;
}

// Starts a song of that many ticks, or stops the song if the length is 0.
static void play(sc_level *level, sc_block_entity *jukebox, int32_t length) {
    if (!length && !jukebox->song.length)
        return;
    jukebox->song.played = 0;
    jukebox->song.length = length;
    if (length)
        announce_song(level, jukebox);
    else
        announce_silence(level, jukebox);
    sc_update_neighbours(level, jukebox->pos, SC_BLOCK_JUKEBOX);
    sc_block_entity_changed(level, jukebox);
}

void sc_jukebox_put(sc_level *level, sc_block_entity *jukebox, sc_stack stack) {
    jukebox->slots[0] = stack;
    if (sc_get_block(level, jukebox->pos) == jukebox->state) {
        sc_set_block(level, jukebox->pos,
                     sc_state_with_flag(jukebox->state, SC_PROPERTY_HAS_RECORD, stack.count), 0);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, jukebox->pos, NULL, jukebox->state);
    }
    play(level, jukebox, length_ticks(level, stack));
}

static void block_entity_tick(sc_level *level, sc_block_entity *jukebox) {
    if (!jukebox->song.length || !sc_state_test(jukebox->state, SC_PROPERTY_HAS_RECORD))
        return;
    sc_mark_chunk_dirty(level, jukebox->live_chunk);
    if (jukebox->song.played >= jukebox->song.length) {
        play(level, jukebox, 0);
    } else if (jukebox->song.played++ % TICKS_PER_SECOND == 0) {
        sc_block_game_event(level, SC_GAME_EVENT_JUKEBOX_PLAY, jukebox->pos, NULL, jukebox->state);
        sc_random_below(&level->random, 4); // the game draws a note particle's colour
    }
}

static void eject(sc_level *level, sc_block_entity *jukebox) {
    sc_stack disc = jukebox->slots[0];
    if (!disc.count)
        return;
    sc_jukebox_put(level, jukebox, (sc_stack){0});
    sc_pop_item_on_top(level, jukebox->pos, disc);
    sc_update_neighbours(level, jukebox->pos, SC_BLOCK_JUKEBOX);
    sc_block_entity_changed(level, jukebox);
}

// A jukebox that is removed says that it has stopped, whether or not it was playing.
static void end(sc_level *level, sc_block_entity *jukebox) {
    eject(level, jukebox);
    announce_silence(level, jukebox);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack disc = sc_stack_with_count(*sc_held_stack(click), 1);
    if (sc_state_test(state, SC_PROPERTY_HAS_RECORD) ||
        !sc_component(&level->server->components, disc, "jukebox_playable"))
        return SC_USE_TRY_EMPTY_HAND;
    sc_use_up_held(click);
    sc_jukebox_put(level, sc_block_entity_at(level, click->pos), disc);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, state);
    return SC_USE_DONE;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_state_test(state, SC_PROPERTY_HAS_RECORD))
        eject(level, sc_block_entity_at(level, click->pos));
    return sc_state_test(state, SC_PROPERTY_HAS_RECORD);
}

static int output_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_block_entity *jukebox = sc_find_block_entity(level, pos);
    return jukebox && jukebox->song.length ? SC_FULL_POWER : 0;
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_doc song;
    return read_song(level, sc_block_entity_at(level, pos)->slots[0], &song)
               ? sc_doc_int(&song, song.root, "comparator_output", 0, SC_FULL_POWER)
               : 0;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *jukebox) {
    static const char key[] = "ticks_since_song_started";
    sc_field_stack(codec, "RecordItem", jukebox->slots);
    if (codec->is_reading)
        jukebox->song.length =
            sc_nbt_child(codec->tag, key) ? length_ticks(level, jukebox->slots[0]) : 0;
    if (codec->is_reading || jukebox->song.length)
        sc_field_long(codec, key, &jukebox->song.played);
    // A saved song that has reached its end does not resume. A snapshot's does, to stop on its next
    // tick.
    if (codec->is_reading && !codec->is_snapshot && jukebox->song.played >= jukebox->song.length)
        jukebox->song.length = 0;
}

const sc_block_rules sc_jukebox_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                         .signal = output_signal,
                                         .analog_output = analog_output,
                                         .use_item_on = use_item_on,
                                         .use = use,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick,
                                         .pre_remove_side_effects = end};
