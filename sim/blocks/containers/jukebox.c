// A jukebox gives full power while its song lasts, and its analog output is the number that the
// packs give that song.
//
// Unverified: no capture of the game checks jukeboxes. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"

// A song goes on for TAIL_TICKS beyond its stated length. LONGEST_SECONDS keeps a pack's length
// from overflowing a count of ticks.
enum { TICKS_PER_SECOND = 20, TAIL_TICKS = 20, LONGEST_SECONDS = 1 << 20 };

// Reads the disc's song from the packs. Returns false if the stack is not a disc.
static bool read_song(sc_level *level, sc_stack disc, sc_doc *song) {
    return sc_items[disc.item].song && sc_packs_read(level->server->packs, "jukebox_song",
                                                     sc_items[disc.item].song, song, &level->error);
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
    sc_update_neighbours(level, jukebox->pos, SC_BLOCK_JUKEBOX);
    sc_block_entity_changed(level, jukebox);
}

void sc_jukebox_put(sc_level *level, sc_block_entity *jukebox, sc_stack stack) {
    jukebox->slots[0] = stack;
    if (sc_get_block(level, jukebox->pos) == jukebox->state)
        sc_set_block(level, jukebox->pos,
                     sc_state_with_flag(jukebox->state, SC_PROPERTY_HAS_RECORD, stack.count), 0);
    play(level, jukebox, length_ticks(level, stack));
}

static void block_entity_tick(sc_level *level, sc_block_entity *jukebox) {
    if (!jukebox->song.length || !sc_state_test(jukebox->state, SC_PROPERTY_HAS_RECORD))
        return;
    sc_mark_chunk_dirty(level, jukebox->live_chunk);
    if (jukebox->song.played >= jukebox->song.length)
        play(level, jukebox, 0);
    else if (jukebox->song.played++ % TICKS_PER_SECOND == 0)
        sc_random_below(&level->random, 4); // the game draws a note particle's colour
}

static void eject(sc_level *level, sc_block_entity *jukebox) {
    sc_stack disc = jukebox->slots[0];
    if (!disc.count)
        return;
    sc_jukebox_put(level, jukebox, (sc_stack){0});
    // The disc appears just above the jukebox, up to 0.35 blocks off its centre.
    sc_vec at = sc_vec_add(sc_corner_of(jukebox->pos), sc_vec_of(0.5, 1.01, 0.5));
    at.x += (sc_random_float(&level->random) - 0.5F) * 0.7F;
    at.z += (sc_random_float(&level->random) - 0.5F) * 0.7F;
    sc_as_item(sc_spawn_item(level, at, disc))->pickup_delay = 10;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_block_entity *jukebox = sc_block_entity_at(level, click->pos);
    sc_stack disc = sc_stack_with_count(*sc_held_stack(click), 1);
    if (sc_state_test(state, SC_PROPERTY_HAS_RECORD)) {
        eject(level, jukebox);
        return true;
    }
    if (!sc_items[disc.item].song)
        return false;
    sc_use_up_held(click);
    sc_jukebox_put(level, jukebox, disc);
    return true;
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
                                         .use = use,
                                         .block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick,
                                         .pre_remove_side_effects = eject};
