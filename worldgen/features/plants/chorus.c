// chorus_plant: a full-grown chorus plant, as ChorusFlowerBlock.generatePlant makes it.
#include "worldgen/features/plants/types.h"

// Branches stay less than MAX_SPREAD blocks from the foot along x and z, and fork at most MAX_FORKS
// times. A flower of DEAD_FLOWER_AGE grows no further.
enum { MAX_SPREAD = 8, MAX_FORKS = 4, DEAD_FLOWER_AGE = 5 };

typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    sc_pos foot;
} chorus;

// Sets a block of the plant, connected to the chorus blocks around it and to the ground.
static void put_stem(sc_worldgen_level *level, sc_pos pos) {
    sc_state stem = sc_default_state(SC_BLOCK_CHORUS_PLANT);
    SC_EACH_SIDE (side) {
        sc_state neighbour = sc_worldgen_beside(level, pos, side);
        bool joins =
            sc_family_of(neighbour) == SC_FAMILY_CHORUS ||
            (side == SC_DOWN && sc_tagged(&level->view, SC_TAG_SUPPORTS_CHORUS_PLANT, neighbour));
        stem = sc_state_with_flag(stem, sc_side_property(side), joins);
    }
    sc_worldgen_set_state(level, pos, stem);
}

// Grows one block from `from`, unless anything else is beside the new block. Returns whether it
// grew.
static bool extend(sc_worldgen_level *level, sc_pos from, sc_direction way) {
    sc_pos to = sc_step(from, way);
    SC_EACH_HORIZONTAL (side) {
        if (side != sc_opposite(way) && !sc_worldgen_is_air(level, sc_step(to, side)))
            return false;
    }
    put_stem(level, to);
    put_stem(level, from);
    return true;
}

static bool may_fork_to(const chorus *self, sc_pos pos) {
    return abs(pos.x - self->foot.x) < MAX_SPREAD && abs(pos.z - self->foot.z) < MAX_SPREAD &&
           sc_worldgen_is_air(self->level, pos) && sc_worldgen_is_air(self->level, sc_below(pos));
}

// Grows upward, and then tries to fork sideways. A stem that does not fork ends in a flower.
// `forks` counts those between the foot and here.
static void grow(const chorus *self, sc_pos pos, int forks) {
    // The main stem is a block taller, and gets one more try at forking.
    int32_t bonus = forks == 0 ? 1 : 0;
    for (int32_t left = 1 + bonus + sc_random_below(self->random, 4); left > 0; left--, pos.y++)
        if (!extend(self->level, pos, SC_UP))
            return;
    bool has_forked = false;
    int32_t tries = forks < MAX_FORKS ? bonus + sc_random_below(self->random, 4) : 0;
    for (; tries > 0; tries--) {
        sc_direction way = sc_draw_horizontal(self->random);
        if (may_fork_to(self, sc_step(pos, way)) && extend(self->level, pos, way)) {
            has_forked = true;
            grow(self, sc_step(pos, way), forks + 1);
        }
    }
    if (!has_forked)
        sc_worldgen_set_state(self->level, pos, sc_aged(SC_BLOCK_CHORUS_FLOWER, DEAD_FLOWER_AGE));
}

bool sc_place_chorus_plant(sc_worldgen_level *level, const void *config, sc_random *random,
                           sc_pos origin) {
    if (!sc_worldgen_is_air(level, origin) ||
        !sc_worldgen_tagged(level, sc_below(origin), SC_TAG_SUPPORTS_CHORUS_PLANT))
        return false;
    put_stem(level, origin);
    grow(&(chorus){level, random, origin}, origin, 0);
    return true;
}
