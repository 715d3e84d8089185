// An eyeblossom opens at night and closes by day, by the packs' timeline. When one changes, it
// schedules a tick for those around it, later the further off they are.
//
// Unverified: no capture of the game checks eyeblossoms. The evidence is this project's tests
// alone.
#include "sim/blocks/growth/growth.h"

void sc_switch_eyeblossom(sc_level *level, sc_pos pos, sc_state state) {
    static const sc_block kinds[2][2] = {
        {SC_BLOCK_CLOSED_EYEBLOSSOM, SC_BLOCK_OPEN_EYEBLOSSOM},
        {SC_BLOCK_POTTED_CLOSED_EYEBLOSSOM, SC_BLOCK_POTTED_OPEN_EYEBLOSSOM}};
    bool is_potted = sc_family_of(state) != SC_FAMILY_PLANT;
    float openness =
        sc_timeline_track_at(&level->days->eyeblossom_open, level->server->day_time, -1);
    // A negative value means that the timeline does not say.
    if (openness < 0)
        return;
    bool has_changed = sc_set_block(level, pos, sc_default_state(kinds[is_potted][openness > 0]),
                                    SC_UPDATE_NEIGHBOURS);
    if (!has_changed || is_potted)
        return;
    // The 7 by 5 by 7 blocks around it. The draws follow this order: x fastest, then y, then z.
    for (int i = 0; i < 7 * 5 * 7; i++) {
        sc_pos offset = {i % 7 - 3, i / 7 % 5 - 2, i / 35 - 3}, other = sc_pos_add(pos, offset);
        double distance = sqrt(sc_vec_length_squared(sc_corner_of(offset)));
        if (sc_get_block(level, other) == state)
            sc_schedule_block(level, other, state,
                              sc_random_inclusive(&level->random, (int32_t)(distance * 5),
                                                  (int32_t)(distance * 10)));
    }
}
