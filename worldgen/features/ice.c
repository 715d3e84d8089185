// Features of snow and ice: the frozen top layer, blue ice under icebergs, and ice spikes.
#include "worldgen/features/types.h"

static bool has_precipitation(const sc_worldgen_level *level, sc_biome_id biome) {
    return level->world->biomes->biomes.items[biome].has_precipitation;
}

// Turns a water source at the surface to ice, and lays snow on top, where the biome is cold enough.
static void freeze_column(sc_worldgen_level *level, int32_t x, int32_t z) {
    sc_pos top = {x, sc_worldgen_height(level, SC_MOTION_BLOCKING, x, z), z},
           ground = sc_below(top);
    sc_biome_id biome = sc_worldgen_biome(level, top);
    if (sc_worldgen_get_block(level, ground) == sc_default_state(SC_BLOCK_WATER) &&
        sc_worldgen_is_cold(level, biome, ground))
        sc_worldgen_set_block(level, ground, SC_BLOCK_ICE);
    if (!has_precipitation(level, biome) || !sc_worldgen_holds_y(level, top.y) ||
        !sc_worldgen_is_cold(level, biome, top) ||
        !(sc_worldgen_is_air(level, top) || sc_worldgen_is(level, top, SC_BLOCK_SNOW)) ||
        !sc_worldgen_can_survive(level, top, sc_default_state(SC_BLOCK_SNOW)))
        return;
    sc_worldgen_set_block(level, top, SC_BLOCK_SNOW);
    sc_state below = sc_worldgen_get_block(level, ground);
    if (sc_has_property(below, SC_PROPERTY_SNOWY))
        sc_worldgen_set_state(level, ground, sc_state_with_flag(below, SC_PROPERTY_SNOWY, true));
}

// freeze_top_layer (SnowAndFreezeFeature): it covers the 16 by 16 columns from the origin.
static bool place_freeze_top_layer(sc_worldgen_level *level, const void *config, sc_random *random,
                                   sc_pos origin) {
    for (int32_t i = 0; i < SC_COLUMNS; i++)
        freeze_column(level, origin.x + i / 16, origin.z + i % 16);
    return true;
}

// Whether `block` is beside the position. Sides before `first_side` are left out, so SC_UP skips
// the block below.
static bool touches(const sc_worldgen_level *level, sc_pos pos, sc_block block,
                    sc_direction first_side) {
    for (sc_direction side = first_side; side < SC_DIRECTIONS; side++)
        if (sc_worldgen_is(level, sc_step(pos, side), block))
            return true;
    return false;
}

// blue_ice: starts under water beside packed ice, then makes 200 tries nearby, each of which adds a
// block if it touches the blue ice so far. Lower tries stay nearer the middle.
static bool place_blue_ice(sc_worldgen_level *level, const void *config, sc_random *random,
                           sc_pos origin) {
    if (origin.y >= level->world->sea_level ||
        !(sc_worldgen_is(level, origin, SC_BLOCK_WATER) ||
          sc_worldgen_is(level, sc_below(origin), SC_BLOCK_WATER)) ||
        !touches(level, origin, SC_BLOCK_PACKED_ICE, SC_UP))
        return false;
    sc_worldgen_set_block(level, origin, SC_BLOCK_BLUE_ICE);
    for (int i = 0; i < 200; i++) {
        int32_t rise = sc_random_below(random, 5);
        rise -= sc_random_below(random, 6);
        int32_t reach = rise < 2 ? 3 + rise / 2 : 3, x = sc_draw_spread(random, reach);
        sc_pos pos = sc_offset(origin, x, rise, sc_draw_spread(random, reach));
        sc_state old = sc_worldgen_get_block(level, pos);
        if ((sc_is_air_or_water(old) || sc_state_is(old, SC_BLOCK_PACKED_ICE) ||
             sc_state_is(old, SC_BLOCK_ICE)) &&
            touches(level, pos, SC_BLOCK_BLUE_ICE, SC_DOWN))
            sc_worldgen_set_block(level, pos, SC_BLOCK_BLUE_ICE);
    }
    return true;
}

enum { LOWEST_STEM_Y = 51 };

typedef struct {
    sc_state state;
    const sc_block_predicate *ground, *replaceable;
} spike_config;

static const void *read_spike(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    spike_config *made = SC_NEW_CONFIG(loader, spike_config);
    made->state = sc_doc_has_change(doc, SC_CONFIGURED_GROUND)
                      ? sc_doc_state(doc, json, "state")
                      : sc_default_state(SC_BLOCK_PACKED_ICE);
    made->ground = sc_doc_predicate_since(loader, doc, json, "can_place_on", SC_CONFIGURED_GROUND,
                                          "snow_block");
    made->replaceable = sc_doc_predicate_since(loader, doc, json, "can_replace",
                                               SC_CONFIGURED_GROUND, "#dirt snow_block ice");
    return made;
}

// Sets a block of the spike if it may replace what is there. Returns whether the spike's block is
// there afterwards.
static bool set_spike_block(sc_worldgen_level *level, const spike_config *self, sc_pos pos) {
    if (!sc_worldgen_is_air(level, pos) && !sc_block_predicate_holds(level, self->replaceable, pos))
        return sc_worldgen_get_block(level, pos) == self->state;
    sc_worldgen_write(level, pos, self->state, SC_UPDATE_NEIGHBOURS);
    return true;
}

// One disc of the spike, `rise` above the middle. A quarter of the blocks on its edge are left out.
// A disc wider than 3 blocks is mirrored below the middle.
static void place_spike_layer(sc_worldgen_level *level, const spike_config *self, sc_random *random,
                              sc_pos middle, int32_t rise, float radius) {
    int32_t reach = (int32_t)ceilf(radius);
    for (int32_t x = -reach; x <= reach; x++) {
        for (int32_t z = -reach; z <= reach; z++) {
            float along = (float)ABS(x) - 0.25F, across = (float)ABS(z) - 0.25F;
            if (((x || z) && along * along + across * across > radius * radius) ||
                (MAX(ABS(x), ABS(z)) == reach && sc_random_float(random) > 0.75F))
                continue;
            set_spike_block(level, self, sc_offset(middle, x, rise, z));
            if (rise != 0 && reach > 1)
                set_spike_block(level, self, sc_offset(middle, x, -rise, z));
        }
    }
}

// Extends one column of the spike downward, in runs with gaps between them, until it meets a block
// that it cannot replace.
static void place_spike_stem(sc_worldgen_level *level, const spike_config *self, sc_random *random,
                             sc_pos pos, bool is_corner) {
    int32_t run = is_corner ? sc_random_below(random, 5) : 50;
    while (pos.y >= LOWEST_STEM_Y && set_spike_block(level, self, pos)) {
        pos.y--;
        if (--run <= 0) {
            pos.y -= sc_random_below(random, 5) + 1;
            run = sc_random_below(random, 5);
        }
    }
}

// spike, which was ice_spike: a cone on a stem. One wide spike in 60 is lifted by 10
// to 39 blocks, and its stem makes it one of the tall ones.
//
// Unverified: no capture holds a spike. It rests on the project's own tests.
static bool place_spike(sc_worldgen_level *level, const void *config, sc_random *random,
                        sc_pos origin) {
    const spike_config *self = config;
    while (sc_worldgen_is_air(level, origin) && origin.y > level->min_y + 2)
        origin.y--;
    if (!sc_block_predicate_holds(level, self->ground, origin))
        return false;
    origin.y += sc_random_below(random, 4);
    int32_t height = sc_random_below(random, 4) + 7,
            width = height / 4 + sc_random_below(random, 2);
    if (width > 1 && sc_random_below(random, 60) == 0)
        origin.y += 10 + sc_random_below(random, 30);
    for (int32_t rise = 0; rise < height; rise++)
        place_spike_layer(level, self, random, origin, rise,
                          (1.0F - (float)rise / (float)height) * (float)width);
    int32_t reach = width > 1 ? 1 : 0;
    for (int32_t x = -reach; x <= reach; x++)
        for (int32_t z = -reach; z <= reach; z++)
            place_spike_stem(level, self, random, sc_offset(origin, x, -1, z), x && z);
    return true;
}

const sc_feature_type sc_ice_feature_types[] = {
    {"freeze_top_layer", NULL, place_freeze_top_layer},
    {"blue_ice", NULL, place_blue_ice},
    {"spike", read_spike, place_spike},
    {"ice_spike", read_spike, place_spike},
    {0},
};
