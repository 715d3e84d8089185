// Bone meal that makes a plant longer.
#include "sim/blocks/growth/bone_meal.h"
#include "sim/blocks/plants/mossy_carpet.h"
#include "sim/data/water.h"

enum { MAX_HEAD_AGE = 25 };

// Returns the last block, going that way, of the run of blocks that are of the family of `pos`.
static sc_pos end_of_plant(sc_level *level, sc_pos pos, sc_direction way) {
    sc_family family = sc_family_of(sc_get_block(level, pos));
    while (sc_family_of(sc_get_beside(level, pos, way)) == family)
        pos = sc_step(pos, way);
    return pos;
}

bool sc_fertilise_short_plant(sc_level *level, sc_pos pos, sc_state state) {
    bool is_seagrass = sc_state_is(state, SC_BLOCK_SEAGRASS);
    sc_block tall = sc_state_is(state, SC_BLOCK_FERN) ? SC_BLOCK_LARGE_FERN : SC_BLOCK_TALL_GRASS;
    sc_state lower = sc_default_state(is_seagrass ? SC_BLOCK_TALL_SEAGRASS : tall);
    if (is_seagrass ? !sc_state_is(sc_get_beside(level, pos, SC_UP), SC_BLOCK_WATER)
                    : !sc_can_survive(level, pos, lower) || !sc_has_room_at(level, sc_above(pos)))
        return false;
    sc_set_block(level, pos, lower, 0);
    sc_set_block(level, sc_above(pos), sc_state_with(lower, SC_PROPERTY_HALF, SC_UPPER_HALF), 0);
    return true;
}

static bool has_room_for_head(sc_level *level, sc_pos pos, sc_state head) {
    return sc_state_is(head, SC_BLOCK_KELP) ? sc_state_is(sc_get_block(level, pos), SC_BLOCK_WATER)
                                            : sc_has_room_at(level, pos);
}

// Finds the plant's head and grows on from there. Kelp gains one block. A Nether vine gains at
// least one, and each further block is less likely by a factor of 0.826.
bool sc_fertilise_growing_plant(sc_level *level, sc_pos pos, sc_state state) {
    bool hangs = sc_state_is(state, SC_BLOCK_WEEPING_VINES) ||
                 sc_state_is(state, SC_BLOCK_WEEPING_VINES_PLANT);
    sc_direction way = hangs ? SC_DOWN : SC_UP;
    while (!sc_has_property(state, SC_PROPERTY_AGE) &&
           sc_family_of(state) == SC_FAMILY_GROWING_PLANT) {
        pos = sc_step(pos, way);
        state = sc_get_block(level, pos);
    }
    if (sc_family_of(state) != SC_FAMILY_GROWING_PLANT ||
        !has_room_for_head(level, sc_step(pos, way), state))
        return false;
    int length = sc_state_is(state, SC_BLOCK_KELP) ? 1 : 0;
    for (double chance = 1;
         !sc_state_is(state, SC_BLOCK_KELP) && sc_random_double(&level->random) < chance;
         chance *= 0.826)
        length++;
    for (; length > 0 && has_room_for_head(level, sc_step(pos, way), state); length--) {
        pos = sc_step(pos, way);
        state = sc_state_with(state, SC_PROPERTY_AGE, MIN(sc_age_of(state) + 1, MAX_HEAD_AGE));
        sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    }
    return true;
}

// A shoot gains one block, and a stalk one or two.
bool sc_fertilise_bamboo(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_BAMBOO_SAPLING))
        return sc_lengthen_bamboo(level, pos);
    while (sc_same_block(sc_get_beside(level, pos, SC_UP), state))
        pos = sc_above(pos);
    if (!sc_can_lengthen_bamboo(level, pos))
        return false;
    for (int32_t left = 1 + sc_random_below(&level->random, 2);
         left > 0 && sc_lengthen_bamboo(level, pos); left--)
        pos = sc_above(pos);
    return true;
}

static bool has_room_for_dripleaf(sc_level *level, sc_pos pos) {
    sc_state old = sc_get_block(level, pos);
    return sc_has_room_at(level, pos) || sc_state_is(old, SC_BLOCK_WATER) ||
           sc_state_is(old, SC_BLOCK_SMALL_DRIPLEAF);
}

// Sets a big dripleaf of that many blocks, from `pos` upward.
static void set_dripleaf(sc_level *level, sc_pos pos, int32_t height, sc_direction facing) {
    for (; height > 0; height--, pos = sc_above(pos)) {
        sc_state part =
            sc_default_state(height > 1 ? SC_BLOCK_BIG_DRIPLEAF_STEM : SC_BLOCK_BIG_DRIPLEAF);
        sc_set_block(level, pos,
                     sc_state_with_flag(sc_state_facing(part, facing), SC_PROPERTY_WATERLOGGED,
                                        sc_is_water_source(sc_get_block(level, pos))),
                     SC_UPDATE_NEIGHBOURS);
    }
}

// A small dripleaf becomes a big one of two to five blocks, as far as there is room.
static void enlarge_dripleaf(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_get(state, SC_PROPERTY_HALF) == SC_UPPER_HALF)
        pos = sc_below(pos);
    sc_set_block(level, sc_above(pos),
                 sc_fluid_block(sc_state_fluid[sc_get_beside(level, pos, SC_UP)]),
                 SC_UPDATE_KNOWN_SHAPE);
    int32_t most = sc_random_inclusive(&level->random, 2, 5), height = 0;
    while (height < most && has_room_for_dripleaf(level, sc_step_by(pos, SC_UP, height)))
        height++;
    set_dripleaf(level, pos, height, sc_facing(state));
}

bool sc_fertilise_dripleaf(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SMALL_DRIPLEAF)) {
        enlarge_dripleaf(level, pos, state);
        return true;
    }
    while (sc_state_is(sc_get_block(level, pos), SC_BLOCK_BIG_DRIPLEAF_STEM))
        pos = sc_above(pos);
    if (!sc_state_is(sc_get_block(level, pos), SC_BLOCK_BIG_DRIPLEAF) ||
        !has_room_for_dripleaf(level, sc_above(pos)))
        return false;
    set_dripleaf(level, pos, 2, sc_facing(state));
    return true;
}

bool sc_fertilise_hanging_moss(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos next = sc_below(end_of_plant(level, pos, SC_DOWN));
    return sc_has_room_at(level, next) &&
           sc_set_block(level, next, sc_state_with_flag(state, SC_PROPERTY_TIP, true),
                        SC_UPDATE_NEIGHBOURS);
}

bool sc_fertilise_mossy_carpet(sc_level *level, sc_pos pos, sc_state state) {
    sc_state top = sc_state_test(state, SC_PROPERTY_BOTTOM)
                       ? sc_mossy_carpet_top(&level->view, sc_above(pos), NULL)
                       : SC_AIR;
    return top != SC_AIR && sc_set_block(level, sc_above(pos), top, SC_UPDATE_NEIGHBOURS);
}

bool sc_fertilise_pitcher(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_get(state, SC_PROPERTY_HALF) == SC_UPPER_HALF)
        pos = sc_below(pos);
    return sc_same_block(sc_get_block(level, pos), state) &&
           sc_age_pitcher(level, pos, sc_get_block(level, pos));
}
