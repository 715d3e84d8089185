// The functions of the plant feature types, which plants.c gathers into a table, and the helpers
// that they share.
#pragma once

#include "sim/blocks/families.h"
#include "worldgen/features/plants/plants.h"
#include "worldgen/features/types.h"

// The types of the `read` and `place` members of sc_feature_type.
typedef const void *sc_plant_reader(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json);
typedef bool sc_plant_placer(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin);

// Each is documented where it is defined.
sc_plant_reader sc_read_tree, sc_read_fallen_tree, sc_read_huge_mushroom, sc_read_huge_fungus,
    sc_read_root_system, sc_read_vegetation_patch, sc_read_probability, sc_read_sea_pickle,
    sc_read_corals, sc_read_twisting_vines, sc_read_nether_vegetation, sc_read_multiface_growth;

sc_plant_placer sc_place_tree, sc_place_fallen_tree, sc_place_brown_mushroom, sc_place_red_mushroom,
    sc_place_huge_fungus, sc_place_root_system, sc_place_vegetation_patch,
    sc_place_waterlogged_vegetation_patch, sc_place_bamboo, sc_place_kelp, sc_place_seagrass,
    sc_place_sea_pickle, sc_place_coral_tree, sc_place_coral_claw, sc_place_coral_mushroom,
    sc_place_vines, sc_place_twisting_vines, sc_place_weeping_vines, sc_place_nether_vegetation,
    sc_place_chorus_plant, sc_place_multiface_growth;

// Limits of our own, for counts and distances that the game does not limit.
enum { SC_MAX_PLANT_TRIES = 1 << 16, SC_MAX_PLANT_REACH = 256 };

// Hangs weeping vines from `top`, which must be air: `length` blocks if there is room. The age of
// the tip is at least `min_age`.
void sc_hang_weeping_vines(sc_worldgen_level *level, sc_random *random, sc_pos top, int32_t length,
                           int32_t min_age);

// The position that many blocks higher.
static inline sc_pos sc_raised(sc_pos pos, int32_t by) {
    return sc_offset(pos, 0, by, 0);
}

// Draws a float, and returns true with that probability.
static inline bool sc_draw_chance(sc_random *random, float chance) {
    return sc_random_float(random) < chance;
}

// Draws an integer, and returns true one time in `odds`.
static inline bool sc_draw_one_in(sc_random *random, int32_t odds) {
    return sc_random_below(random, odds) == 0;
}

// A draw below `plus`, less a draw below `minus`. C leaves the order of operands unspecified, so
// two draws must never share an expression.
static inline int32_t sc_draw_difference(sc_random *random, int32_t plus, int32_t minus) {
    int32_t first = sc_random_below(random, plus);
    return first - sc_random_below(random, minus);
}

// A position near `pos`, drawn as x, y and z, with small offsets the likeliest. Each offset is less
// than the limit for its direction.
static inline sc_pos sc_draw_near(sc_random *random, sc_pos pos, int32_t across, int32_t up,
                                  int32_t down) {
    pos.x += sc_draw_difference(random, across, across);
    pos.y += sc_draw_difference(random, up, down);
    pos.z += sc_draw_difference(random, across, across);
    return pos;
}

// The same at the height of `pos`, with no draw for y.
static inline sc_pos sc_draw_beside(sc_random *random, sc_pos pos, int32_t across) {
    pos.x += sc_draw_difference(random, across, across);
    pos.z += sc_draw_difference(random, across, across);
    return pos;
}

// Any position in the box, each as likely as the others.
static inline sc_pos sc_draw_within(sc_random *random, sc_block_box box) {
    sc_pos pos;
    pos.x = sc_random_inclusive(random, box.low.x, box.high.x);
    pos.y = sc_random_inclusive(random, box.low.y, box.high.y);
    pos.z = sc_random_inclusive(random, box.low.z, box.high.z);
    return pos;
}

// The block's default state with that `age`.
static inline sc_state sc_aged(sc_block block, int32_t age) {
    return sc_state_with(sc_default_state(block), SC_PROPERTY_AGE, age);
}

// A vine that covers the one face.
static inline sc_state sc_vine_on(sc_direction face) {
    return sc_state_with_flag(sc_default_state(SC_BLOCK_VINE), sc_side_property(face), true);
}

// One to four sea pickles.
static inline sc_state sc_draw_pickles(sc_random *random) {
    return sc_state_with(sc_default_state(SC_BLOCK_SEA_PICKLE), SC_PROPERTY_PICKLES,
                         sc_random_below(random, 4));
}
