// The readers and placers of the plant types, and the few things that they share.
#pragma once

#include "sim/blocks/families.h"
#include "worldgen/features/plants/plants.h"

typedef const void *sc_plant_reader(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json);
typedef bool sc_plant_placer(sc_worldgen_level *level, const void *settings, sc_random *random,
                             sc_pos origin);

sc_plant_reader sc_read_tree, sc_read_fallen_tree, sc_read_huge_mushroom, sc_read_huge_fungus,
    sc_read_root_system, sc_read_vegetation_patch, sc_read_probability, sc_read_sea_pickle,
    sc_read_corals, sc_read_twisting_vines, sc_read_nether_vegetation, sc_read_multiface_growth;

sc_plant_placer sc_place_tree, sc_place_fallen_tree, sc_place_brown_mushroom, sc_place_red_mushroom,
    sc_place_huge_fungus, sc_place_root_system, sc_place_dry_patch, sc_place_flooded_patch,
    sc_place_bamboo, sc_place_kelp, sc_place_seagrass, sc_place_sea_pickle, sc_place_coral_tree,
    sc_place_coral_claw, sc_place_coral_mushroom, sc_place_vines, sc_place_twisting_vines,
    sc_place_weeping_vines, sc_place_nether_vegetation, sc_place_chorus_plant,
    sc_place_multiface_growth;

// For counts and distances that the game does not limit.
enum { SC_MOST_PLANT_TRIES = 1 << 16, SC_FARTHEST_PLANT_REACH = 256 };

// A strand of weeping vines, `length` long if there is room, whose tip is at least that old.
void sc_hang_weeping_vines(sc_worldgen_level *level, sc_random *random, sc_pos top, int32_t length,
                           int32_t youngest);

static inline sc_pos sc_raised(sc_pos pos, int32_t by) {
    return sc_offset(pos, 0, by, 0);
}

static inline int32_t sc_steps_between(sc_pos a, sc_pos b) {
    return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z);
}

static inline bool sc_draw_under(sc_random *random, float chance) {
    return sc_random_float(random) < chance;
}

static inline bool sc_draw_one_in(sc_random *random, int32_t odds) {
    return sc_random_below(random, odds) == 0;
}

// One draw less a second. C leaves the order of operands open, so draws never share an expression.
static inline int32_t sc_draw_difference(sc_random *random, int32_t plus, int32_t minus) {
    int32_t first = sc_random_below(random, plus);
    return first - sc_random_below(random, minus);
}

// A position nearby, most likely the middle one.
static inline sc_pos sc_draw_near(sc_random *random, sc_pos pos, int32_t across, int32_t up,
                                  int32_t down) {
    pos.x += sc_draw_difference(random, across, across);
    pos.y += sc_draw_difference(random, up, down);
    pos.z += sc_draw_difference(random, across, across);
    return pos;
}

static inline sc_pos sc_draw_beside(sc_random *random, sc_pos pos, int32_t across) {
    pos.x += sc_draw_difference(random, across, across);
    pos.z += sc_draw_difference(random, across, across);
    return pos;
}

static inline sc_pos sc_draw_within(sc_random *random, sc_block_box region) {
    sc_pos pos;
    pos.x = sc_random_inclusive(random, region.low.x, region.high.x);
    pos.y = sc_random_inclusive(random, region.low.y, region.high.y);
    pos.z = sc_random_inclusive(random, region.low.z, region.high.z);
    return pos;
}

static inline sc_state sc_aged(sc_block block, int32_t age) {
    return sc_state_with(sc_default_state(block), SC_PROPERTY_AGE, age);
}

static inline sc_state sc_vine_on(sc_direction face) {
    return sc_state_with_flag(sc_default_state(SC_BLOCK_VINE), sc_side_property(face), true);
}

static inline bool sc_is_water_source(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER && sc_state_fluid[state].source;
}

static inline sc_state sc_draw_pickles(sc_random *random) {
    return sc_state_with(sc_default_state(SC_BLOCK_SEA_PICKLE), SC_PROPERTY_PICKLES,
                         sc_random_below(random, 4));
}
