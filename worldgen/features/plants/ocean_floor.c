// The plants of the ocean floor: kelp, seagrass and sea_pickle.
#include "worldgen/features/plants/types.h"

enum { SCATTER = 8, MIN_KELP_AGE = 20 };

static sc_pos on_ocean_floor(const sc_worldgen_level *level, sc_pos pos) {
    return (sc_pos){pos.x, sc_worldgen_height(level, SC_OCEAN_FLOOR, pos.x, pos.z), pos.z};
}

static bool is_water(const sc_worldgen_level *level, sc_pos pos) {
    return sc_worldgen_is(level, pos, SC_BLOCK_WATER);
}

static void put_kelp_tip(sc_worldgen_level *level, sc_random *random, sc_pos pos) {
    sc_worldgen_set_state(level, pos,
                          sc_aged(SC_BLOCK_KELP, MIN_KELP_AGE + sc_random_below(random, 4)));
}

// One stalk of 2 to 11 blocks. If it runs out of water first, its last block becomes the tip.
bool sc_place_kelp(sc_worldgen_level *level, const void *config, sc_random *random, sc_pos origin) {
    sc_pos pos = on_ocean_floor(level, origin);
    if (!is_water(level, pos))
        return false;
    sc_state stalk = sc_default_state(SC_BLOCK_KELP_PLANT);
    for (int32_t top = 1 + sc_random_below(random, 10), y = 0;; y++, pos.y++) {
        if (is_water(level, pos) && is_water(level, sc_above(pos)) &&
            sc_worldgen_can_survive(level, pos, stalk)) {
            if (y == top) {
                put_kelp_tip(level, random, pos);
                return true;
            }
            sc_worldgen_set_state(level, pos, stalk);
        } else if (y > 0) {
            if (!sc_worldgen_can_survive(level, sc_below(pos), sc_default_state(SC_BLOCK_KELP)) ||
                sc_worldgen_is(level, sc_raised(pos, -2), SC_BLOCK_KELP))
                return false;
            put_kelp_tip(level, random, sc_below(pos));
            return true;
        }
    }
}

// One plant near the origin. The config is the probability of tall seagrass.
bool sc_place_seagrass(sc_worldgen_level *level, const void *config, sc_random *random,
                       sc_pos origin) {
    sc_pos pos = on_ocean_floor(level, sc_draw_beside(random, origin, SCATTER));
    if (!is_water(level, pos))
        return false;
    bool is_tall = sc_random_double(random) < *(const float *)config;
    sc_state grass = sc_default_state(is_tall ? SC_BLOCK_TALL_SEAGRASS : SC_BLOCK_SEAGRASS);
    if (!sc_worldgen_can_survive(level, pos, grass) ||
        (is_tall && !sc_is_water_source(sc_worldgen_get_block(level, pos))))
        return false;
    if (!is_tall) {
        sc_worldgen_set_state(level, pos, grass);
    } else if (is_water(level, sc_above(pos))) {
        sc_worldgen_set_state(level, pos, grass);
        sc_worldgen_set_state(level, sc_above(pos),
                              sc_state_with(grass, SC_PROPERTY_HALF, SC_UPPER_HALF));
    }
    return true;
}

// The config is an int provider: the number of tries.
const void *sc_read_sea_pickle(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_int_provider *count = SC_NEW_CONFIG(loader, sc_int_provider);
    *count = sc_doc_int_provider(loader->arena, doc, json, "count", 0, 256);
    return count;
}

bool sc_place_sea_pickle(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos origin) {
    bool grew = false;
    for (int32_t left = sc_draw_int(config, random); left > 0; left--) {
        sc_pos pos = on_ocean_floor(level, sc_draw_beside(random, origin, SCATTER));
        sc_state pickles = sc_draw_pickles(random);
        if (is_water(level, pos) && sc_worldgen_can_survive(level, pos, pickles)) {
            sc_worldgen_set_state(level, pos, pickles);
            grew = true;
        }
    }
    return grew;
}
