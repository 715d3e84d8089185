// A sponge absorbs the nearest water and becomes wet. A wet one dries where water evaporates.
//
// Unverified: no capture of the game checks sponges. The evidence is this project's tests alone.
#include "sim/blocks/fluids/buckets.h"
#include "sim/level/broadcasts.h"

// How many steps through water a sponge reaches, and how many blocks it absorbs.
enum { MAX_DISTANCE = 6, MAX_ABSORBED = 64 };

// Returns false if there is no water. Kelp and seagrass, which cannot be drained, are broken.
static bool absorb_water_at(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_fluid[state].kind != SC_WATER)
        return false;
    if (sc_fill_bucket(level, pos, NULL))
        return true;
    if (sc_family_of(state) != SC_FAMILY_LIQUID)
        sc_drop_loot(level, pos, state);
    sc_set_block(level, pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
    return true;
}

typedef struct {
    sc_pos pos;
    int distance;
} visit;

// A breadth-first search through water, which starts at the sponge itself. The order of its sides
// decides which water is left when the sponge is full.
static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    visit queue[1 + (MAX_ABSORBED + 1) * SC_DIRECTIONS];
    int queued = 0, absorbed = 0;
    if (sc_state_is(state, SC_BLOCK_SPONGE))
        queue[queued++] = (visit){pos, 0};
    for (int next = 0; next < queued && absorbed < MAX_ABSORBED; next++) {
        visit at = queue[next];
        bool is_seen = false;
        for (int earlier = 0; earlier < next; earlier++)
            is_seen |= sc_pos_equal(queue[earlier].pos, at.pos);
        if (next > 0) {
            if (is_seen || !absorb_water_at(level, at.pos))
                continue;
            absorbed++;
        }
        for (sc_direction side = 0; side < SC_DIRECTIONS && at.distance < MAX_DISTANCE; side++)
            queue[queued++] = (visit){sc_step(at.pos, side), at.distance + 1};
    }
    if (absorbed == 0)
        return;
    sc_set_block(level, pos, sc_default_state(SC_BLOCK_WET_SPONGE), 0);
    sc_block_sound(level, pos, NULL, "block.sponge.absorb", 1, 1);
}

static void dry(sc_level *level, sc_pos pos) {
    enum { STEAM_EVENT = 2009 };
    sc_set_block(level, pos, sc_default_state(SC_BLOCK_SPONGE), SC_UPDATE_NEIGHBOURS);
    sc_level_event(level, pos, NULL, STEAM_EVENT, 0);
    float pitch = (1 + sc_random_float(&level->random) * 0.2F) * 0.7F;
    sc_block_sound(level, pos, NULL, "block.wet_sponge.dries", 1, pitch);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (sc_state_is(state, SC_BLOCK_WET_SPONGE) && level->view.dimension.water_evaporates)
        dry(level, pos);
    else if (!sc_same_block(state, old))
        neighbour_changed(level, pos, state, SC_BLOCK_AIR);
}

const sc_block_rules sc_sponge_rules = {.on_place = on_place,
                                        .neighbour_changed = neighbour_changed};
