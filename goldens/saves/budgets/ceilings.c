#include "goldens/saves/budgets/ceilings.h"

#include <math.h>

// The chance that we accept of a true count passing its ceiling, and minus its natural logarithm.
#define TAIL 1e-10
#define LOG_TAIL 23.03

// A save does not record when a chunk was made, so it may have run from the first tick to the one
// in which it was saved. But the game clears a chunk's marks for post-processing before its first
// tick. simctl records the length of a run only for the save as a whole.
static double ticks_run(const sc_save *save, const sc_chunk *saved) {
    if (!saved || saved->status != SC_STATUS_FULL || saved->post_processing.count > 0)
        return 0;
    return (double)MAX(saved->last_update, save->is_own ? sc_save_age(save) : 0);
}

// InhabitedTime goes by the distance to a chunk's centre, and fire by the distance to the block, so
// the neighbours count too.
static double ticks_inhabited_nearby(const sc_tile *tile, int cell) {
    int64_t most = 0;
    SC_EACH_CHUNK_AROUND (pos, sc_cell_pos(tile, cell), 1) {
        const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, pos);
        if (chunk && chunk->saved)
            most = MAX(most, chunk->saved->inhabited_ticks);
    }
    return (double)most;
}

sc_chunk_time sc_time_of_cell(const sc_tile *tile, int cell) {
    enum { INHABITED_RADIUS = 128 };
    const sc_save *save = tile->dimension->save;
    double ticks = ticks_run(save, tile->chunks[cell].saved);
    if (ticks == 0)
        return (sc_chunk_time){0};
    int32_t speed = MAX(sc_save_game_rule(save, SC_RULE_RANDOM_TICK_SPEED), 0),
            fire_radius = sc_save_game_rule(save, SC_RULE_FIRE_SPREAD_RADIUS_AROUND_PLAYER);
    double inhabited = MIN(ticks_inhabited_nearby(tile, cell), ticks),
           fire = fire_radius < 0 || fire_radius > INHABITED_RADIUS ? ticks : inhabited;
    return (sc_chunk_time){{[SC_IN_RANDOM_TICKS] = ticks * speed / SC_SECTION_BLOCKS,

                            [SC_IN_GAME_TICKS] = ticks,
                            [SC_IN_INHABITED_TICKS] = inhabited,
                            [SC_IN_STROLLING_TICKS] = MAX(inhabited, 1),
                            [SC_IN_FIRE_TICKS] = fire_radius == 0 ? 0 : fire}};
}

// Two bounds hold, and this takes the lower. Bernstein's inequality is good for a large mean. For a
// small one, the chance of k events or more is at most mean^k / k!.
double sc_event_ceiling(double mean) {
    enum { SMALL = 64 };
    double ceiling = floor(mean + LOG_TAIL / 3 + sqrt(LOG_TAIL * (LOG_TAIL / 9 + 2 * mean))),
           chance = 1;
    for (int events = 1; events <= SMALL && events <= ceiling; events++) {
        chance *= mean / events;
        if (chance < TAIL)
            return events - 1;
    }
    return ceiling;
}
