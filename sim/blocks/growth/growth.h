// Random ticks and bone meal: how plants grow, and how other blocks change by chance.
#pragma once

#include "sim/blocks/families.h"
#include "sim/level/sky.h"

// The form of every random tick rule. `state` is the block at `pos`.
typedef void sc_random_tick_rule(sc_level *level, sc_pos pos, sc_state state);

// Runs the random tick of any state that takes them.
sc_random_tick_rule sc_random_tick;

// The random ticks of crops; of melon and pumpkin stems; of Nether wart, cocoa and sweet berries;
// and of farmland, which gets wet or dries.
sc_random_tick_rule sc_grow_crop, sc_grow_stem, sc_ripen, sc_update_farmland_moisture;

// A sapling's random tick, which may advance it. Advancing raises its stage, or grows the tree if
// the stage is already 1. Growing tries to place the tree at once.
sc_random_tick_rule sc_grow_sapling, sc_advance_sapling, sc_grow_tree;

// The random ticks of plants that get longer. A growing plant head is the last block of kelp, cave
// vines or a Nether vine.
sc_random_tick_rule sc_grow_cactus, sc_grow_sugar_cane, sc_grow_bamboo, sc_grow_plant_head,
    sc_grow_vine, sc_grow_chorus;

// Opens or closes an eyeblossom to suit the time of day, on a random tick and on the scheduled tick
// that another has given it.
sc_random_tick_rule sc_switch_eyeblossom, sc_follow_eyeblossom;

// The random tick of pointed dripstone or a sulfur spike, and the scheduled tick on which a drip
// reaches a cauldron.
sc_random_tick_rule sc_grow_speleothem, sc_cauldron_receive_drip;

// The random ticks that lead to mobs: of turtle eggs, dried ghasts and Nether portals.
sc_random_tick_rule sc_hatch_turtle_eggs, sc_schedule_ghast_hydration, sc_spawn_portal_piglin;

// The random ticks of grass and mycelium, of mushrooms, of nylium and of budding amethyst.
sc_random_tick_rule sc_spread_grass, sc_spread_mushroom, sc_decay_nylium, sc_grow_amethyst_bud;

// The random ticks of ice and snow layers, of copper, and of lava.
sc_random_tick_rule sc_melt, sc_oxidise_copper, sc_lava_random_tick;

// Turns ice into water, or into air where water evaporates.
void sc_melt_ice(sc_level *level, sc_pos pos);

// Applies bone meal to the block. Returns true if the bone meal is used up, even if nothing grew.
bool sc_use_bone_meal(sc_level *level, sc_pos pos);

// Applies it to water, where plants spring up around. `face` is that of the block that was clicked,
// or SC_UP for a dispenser.
bool sc_use_bone_meal_on_water(sc_level *level, sc_pos pos, sc_direction face);

// Returns whether the bamboo whose top is at `top` has room to grow, and has not stopped growing.
bool sc_can_lengthen_bamboo(sc_level *level, sc_pos top);

// Adds a block to it, if it can have one, and returns whether it could.
bool sc_lengthen_bamboo(sc_level *level, sc_pos top);

// Ages the lower half of a pitcher crop by one, if it has the light and the room. Returns whether
// it did.
bool sc_age_pitcher(sc_level *level, sc_pos pos, sc_state state);

// Places the packs' configured feature `id` at `pos`. Returns false if nothing was placed.
bool sc_grow_feature(sc_level *level, const char *id, sc_pos pos);

// Removes one plant, or with a `count` of 4 a square of them, and places the feature there. If that
// fails, the plants are put back.
void sc_replace_with_feature(sc_level *level, const char *id, sc_pos corner, int count);

// Returns true with a chance of one in `odds`, by one draw from the level's generator.
static inline bool sc_one_in(sc_level *level, int32_t odds) {
    return sc_random_below(&level->random, odds) == 0;
}

// Returns the `age` property, or 0 if the block has none.
static inline int sc_age_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_AGE);
}

// Returns whether the block at `pos` is any kind of air.
static inline bool sc_is_air_at(sc_level *level, sc_pos pos) {
    return sc_state_has(sc_get_block(level, pos), SC_IS_AIR);
}

// Returns whether it is air within the world's height.
static inline bool sc_has_room_at(sc_level *level, sc_pos pos) {
    return sc_is_air_at(level, pos) && sc_level_contains_y(level, pos.y);
}

// The light level that most plants need to grow.
enum { SC_GROWING_LIGHT = 9 };

// Returns false for a sapling that only grows in a square and is not in one, in the versions that
// ask. Asking makes random draws.
bool sc_sapling_takes_bone_meal(sc_level *level, sc_pos pos, sc_state sapling);
