// bamboo (BambooFeature): one stalk, sometimes on a disc of podzol.
#include "worldgen/features/plants/types.h"

// The values of the block state property `leaves`.
enum { NO_LEAVES, SMALL_LEAVES, LARGE_LEAVES };

static void spread_podzol(sc_worldgen_level *level, sc_pos middle, int32_t radius) {
    for (int32_t x = -radius; x <= radius; x++)
        for (int32_t z = -radius; z <= radius; z++) {
            sc_pos pos = sc_offset(middle, x, 0, z);
            pos.y = sc_worldgen_height(level, SC_WORLD_SURFACE, pos.x, pos.z) - 1;
            if (x * x + z * z <= radius * radius &&
                sc_worldgen_tagged(level, pos, SC_TAG_BENEATH_BAMBOO_PODZOL_REPLACEABLE))
                sc_worldgen_set_block(level, pos, SC_BLOCK_PODZOL);
        }
}

// A thick stalk, which is what an age of 1 means.
static sc_state stalk_with(int leaves) {
    return sc_state_with(sc_aged(SC_BLOCK_BAMBOO, 1), SC_PROPERTY_LEAVES, leaves);
}

// The config is the probability of podzol. As in the game, the result is true wherever the origin
// is air, even if no bamboo can stand there.
bool sc_place_bamboo(sc_worldgen_level *level, const void *config, sc_random *random,
                     sc_pos origin) {
    if (!sc_worldgen_is_air(level, origin))
        return false;
    if (!sc_worldgen_can_survive(level, origin, sc_default_state(SC_BLOCK_BAMBOO)))
        return true;
    int32_t height = 5 + sc_random_below(random, 12);
    if (sc_draw_chance(random, *(const float *)config))
        spread_podzol(level, origin, 1 + sc_random_below(random, 4));
    sc_pos top = origin;
    for (; top.y < origin.y + height && sc_worldgen_is_air(level, top); top.y++)
        sc_worldgen_set_state(level, top, stalk_with(NO_LEAVES));
    // The top three blocks get leaves. The tip replaces whatever stopped the stalk, and its stage
    // of 1 keeps it from growing further.
    if (top.y - origin.y >= 3) {
        sc_worldgen_set_state(level, top,
                              sc_state_with(stalk_with(LARGE_LEAVES), SC_PROPERTY_STAGE, 1));
        sc_worldgen_set_state(level, sc_raised(top, -1), stalk_with(LARGE_LEAVES));
        sc_worldgen_set_state(level, sc_raised(top, -2), stalk_with(SMALL_LEAVES));
    }
    return true;
}
