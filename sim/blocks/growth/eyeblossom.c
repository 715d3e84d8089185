// An eyeblossom opens at night and closes by day, and those around it soon follow.
#include "sim/blocks/growth/growth.h"

void sc_turn_eyeblossom(sc_level *level, sc_pos pos, sc_state state) {
    static const sc_block kinds[2][2] = {
        {SC_BLOCK_CLOSED_EYEBLOSSOM, SC_BLOCK_OPEN_EYEBLOSSOM},
        {SC_BLOCK_POTTED_CLOSED_EYEBLOSSOM, SC_BLOCK_POTTED_OPEN_EYEBLOSSOM}};
    bool is_potted = sc_family_of(state) != SC_FAMILY_PLANT;
    float openness =
        sc_timeline_track_at(&level->days->eyeblossom_open, level->server->day_time, -1);
    if (openness < 0 ||
        !sc_set_block(level, pos, sc_default_state(kinds[is_potted][openness > 0]),
                      SC_TELL_NEIGHBOURS) ||
        is_potted)
        return;
    // x fastest, then y, then z.
    for (int i = 0; i < 7 * 5 * 7; i++) {
        sc_pos offset = {i % 7 - 3, i / 7 % 5 - 2, i / 35 - 3}, other = sc_pos_add(pos, offset);
        double distance = sqrt(sc_vec_square(sc_corner_of(offset)));
        if (sc_get_block(level, other) == state)
            sc_schedule_block(level, other, state,
                              sc_random_inclusive(&level->random, (int32_t)(distance * 5),
                                                  (int32_t)(distance * 10)));
    }
}
