// An eyeblossom opens at night and closes by day, by the packs' timeline. When one changes, it
// schedules a tick for those around it, later the further off they are.
#include "sim/blocks/growth/growth.h"

// Gives a tick to each like it in the 7 by 5 by 7 blocks around. The draws follow this order: x
// fastest, then y, then z.
static void wake_others(sc_level *level, sc_pos pos, sc_state state) {
    for (int i = 0; i < 7 * 5 * 7; i++) {
        sc_pos offset = {i % 7 - 3, i / 7 % 5 - 2, i / 35 - 3}, other = sc_pos_add(pos, offset);
        double distance = sqrt(sc_vec_length_squared(sc_corner_of(offset)));
        if (sc_get_block(level, other) == state)
            sc_schedule_block(level, other, state,
                              sc_random_inclusive(&level->random, (int32_t)(distance * 5),
                                                  (int32_t)(distance * 10)));
    }
}

static void switch_eyeblossom(sc_level *level, sc_pos pos, sc_state state, bool is_first) {
    static const char *const sounds[2][2] = {
        {"block.eyeblossom.close", "block.eyeblossom.open"},
        {"block.eyeblossom.close_long", "block.eyeblossom.open_long"}};
    static const sc_block kinds[2][2] = {
        {SC_BLOCK_CLOSED_EYEBLOSSOM, SC_BLOCK_OPEN_EYEBLOSSOM},
        {SC_BLOCK_POTTED_CLOSED_EYEBLOSSOM, SC_BLOCK_POTTED_OPEN_EYEBLOSSOM}};
    bool is_potted = sc_family_of(state) != SC_FAMILY_PLANT;
    float openness =
        sc_timeline_track_at(&level->days->eyeblossom_open, level->server->day_clock.ticks, -1);
    // A negative value means that the timeline does not say.
    if (openness < 0)
        return;
    bool has_changed = sc_set_block(level, pos, sc_default_state(kinds[is_potted][openness > 0]),
                                    SC_UPDATE_NEIGHBOURS);
    if (!has_changed)
        return;
    if (!is_potted)
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, state);
    // These draws are for a particle's lifetime and its velocity.
    for (int i = 0; i < 4; i++)
        sc_random_double(&level->random);
    if (!is_potted)
        wake_others(level, pos, state);
    sc_block_sound(level, pos, NULL, sounds[is_first][openness > 0], 1, 1);
}

void sc_switch_eyeblossom(sc_level *level, sc_pos pos, sc_state state) {
    switch_eyeblossom(level, pos, state, true);
}

void sc_follow_eyeblossom(sc_level *level, sc_pos pos, sc_state state) {
    switch_eyeblossom(level, pos, state, false);
}
