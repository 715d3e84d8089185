// On a random tick a chorus flower grows up or branches sideways, and leaves a stem (chorus plant)
// where it was. Each branch is one age older. A flower that can do neither dies.
#include "sim/blocks/growth/growth.h"

enum { DEAD_AGE = 5 };

// The level events of a flower that grows, and of one that dies.
enum { EVENT_GROWS = 1033, EVENT_DIES = 1034 };

static bool is_stem_at(sc_level *level, sc_pos pos) {
    return sc_state_is(sc_get_block(level, pos), SC_BLOCK_CHORUS_PLANT);
}

static bool is_ground_at(sc_level *level, sc_pos pos) {
    return sc_tagged(&level->view, SC_TAG_SUPPORTS_CHORUS_FLOWER, sc_get_block(level, pos));
}

static bool has_air_around(sc_level *level, sc_pos pos, sc_direction skipped) {
    SC_EACH_HORIZONTAL (side) {
        if (side != skipped && !sc_is_air_at(level, sc_step(pos, side)))
            return false;
    }
    return true;
}

static void become_stem(sc_level *level, sc_pos pos) {
    sc_state stem = sc_default_state(SC_BLOCK_CHORUS_PLANT);
    SC_EACH_SIDE (side) {
        stem =
            sc_state_with_flag(stem, sc_side_property(side),
                               sc_family_of(sc_get_beside(level, pos, side)) == SC_FAMILY_CHORUS ||
                                   (side == SC_DOWN && is_ground_at(level, sc_below(pos))));
    }
    sc_set_block(level, pos, stem, 0);
}

static void set_flower(sc_level *level, sc_pos pos, sc_state flower, int age) {
    sc_set_block(level, pos, sc_state_with(flower, SC_PROPERTY_AGE, age), 0);
    sc_level_event(level, pos, NULL, age == DEAD_AGE ? EVENT_DIES : EVENT_GROWS, 0);
}

static bool branch(sc_level *level, sc_pos pos, sc_state flower, bool is_rooted) {
    bool has_branched = false;
    int tries = sc_random_below(&level->random, 4) + (is_rooted ? 1 : 0);
    for (; tries > 0; tries--) {
        sc_direction side = sc_horizontal(sc_random_below(&level->random, 4));
        sc_pos next = sc_step(pos, side);
        if (sc_is_air_at(level, next) && sc_is_air_at(level, sc_below(next)) &&
            has_air_around(level, next, sc_opposite(side))) {
            set_flower(level, next, flower, sc_age_of(flower) + 1);
            has_branched = true;
        }
    }
    return has_branched;
}

void sc_grow_chorus(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos above = sc_above(pos);
    if (!sc_is_air_at(level, above) || !sc_level_contains_y(level, above.y))
        return;
    // The taller the straight run of stems under the flower, the less likely it is to go on upward.
    // A run that stands on the ground gets a little taller, and tries one more branch.
    int stems = 0;
    while (stems < 5 && is_stem_at(level, sc_step_by(pos, SC_DOWN, stems + 1)))
        stems++;
    bool is_rooted =
        stems > 0 && stems < 5 && is_ground_at(level, sc_step_by(pos, SC_DOWN, stems + 1));
    bool climbs = true;
    if (stems == 0)
        climbs = is_ground_at(level, sc_below(pos)) || sc_is_air_at(level, sc_below(pos));
    else if (stems >= 2)
        climbs = stems <= sc_random_below(&level->random, is_rooted ? 5 : 4);
    if (climbs && has_air_around(level, above, SC_UP) && sc_is_air_at(level, sc_above(above))) {
        become_stem(level, pos);
        set_flower(level, above, state, sc_age_of(state));
    } else if (sc_age_of(state) < DEAD_AGE - 1 && branch(level, pos, state, is_rooted)) {
        become_stem(level, pos);
    } else {
        set_flower(level, pos, state, DEAD_AGE);
    }
}
