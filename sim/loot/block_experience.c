// Unverified: of these amounts, which the game keeps in its code, a recording checks only a
// spawner's.
#include "sim/loot/block_experience.h"

#include "sim/level/experience.h"
#include "sim/loot/enchantments/enchantments.h"

// The least and the most points of each block. A fixed amount takes no draw. The ores whose amount
// is 0 are listed since an enchantment may add to it.
static const struct {
    bool has_experience;
    uint8_t least, most;
} amounts[SC_BLOCK_COUNT] = {
    [SC_BLOCK_COAL_ORE] = {true, 0, 2},
    [SC_BLOCK_DEEPSLATE_COAL_ORE] = {true, 0, 2},
    [SC_BLOCK_COPPER_ORE] = {true, 0, 0},
    [SC_BLOCK_DEEPSLATE_COPPER_ORE] = {true, 0, 0},
    [SC_BLOCK_IRON_ORE] = {true, 0, 0},
    [SC_BLOCK_DEEPSLATE_IRON_ORE] = {true, 0, 0},
    [SC_BLOCK_GOLD_ORE] = {true, 0, 0},
    [SC_BLOCK_DEEPSLATE_GOLD_ORE] = {true, 0, 0},
    [SC_BLOCK_REDSTONE_ORE] = {true, 1, 5},
    [SC_BLOCK_DEEPSLATE_REDSTONE_ORE] = {true, 1, 5},
    [SC_BLOCK_LAPIS_ORE] = {true, 2, 5},
    [SC_BLOCK_DEEPSLATE_LAPIS_ORE] = {true, 2, 5},
    [SC_BLOCK_DIAMOND_ORE] = {true, 3, 7},
    [SC_BLOCK_DEEPSLATE_DIAMOND_ORE] = {true, 3, 7},
    [SC_BLOCK_EMERALD_ORE] = {true, 3, 7},
    [SC_BLOCK_DEEPSLATE_EMERALD_ORE] = {true, 3, 7},
    [SC_BLOCK_NETHER_GOLD_ORE] = {true, 0, 1},
    [SC_BLOCK_NETHER_QUARTZ_ORE] = {true, 2, 5},
    [SC_BLOCK_SCULK] = {true, 1, 1},
    [SC_BLOCK_SCULK_SENSOR] = {true, 5, 5},
    [SC_BLOCK_CALIBRATED_SCULK_SENSOR] = {true, 5, 5},
    [SC_BLOCK_SCULK_SHRIEKER] = {true, 5, 5},
    [SC_BLOCK_SCULK_CATALYST] = {true, 5, 5},
};

// No enchantment changes a spawner's points, so it gives them to Silk Touch too.
static int32_t spawner_points(sc_random *random) {
    enum { LEAST = 15, SPREAD = 15 };
    int32_t first = sc_random_below(random, SPREAD);
    return LEAST + first + sc_random_below(random, SPREAD);
}

void sc_drop_block_experience(sc_level *level, sc_pos pos, sc_state state, sc_stack tool) {
    sc_block block = sc_state_block[state];
    int32_t points = block == SC_BLOCK_SPAWNER ? spawner_points(&level->random) : 0;
    if (amounts[block].has_experience) {
        points = amounts[block].least;
        if (amounts[block].most > points)
            points = sc_random_inclusive(&level->random, points, amounts[block].most);
        sc_loot_situation situation = {.level = level, .origin = sc_centre_of(pos)};
        points = sc_to_int(sc_enchanted_value(&situation, tool, "block_experience", (float)points));
    }
    if (points > 0 && level->server->game_rules[SC_RULE_BLOCK_DROPS])
        sc_award_experience(level, sc_centre_of(pos), (sc_vec){0}, points);
}
