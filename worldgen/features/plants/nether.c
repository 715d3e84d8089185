// The small plants of the Nether's forests: twisting_vines, weeping_vines and
// nether_forest_vegetation.
#include "worldgen/features/plants/types.h"

enum { MIN_VINE_AGE = 17, MAX_VINE_AGE = 25, WART_TRIES = 200, WEEPING_TRIES = 100 };

// The config of twisting_vines, which uses `max_height`, or of nether_forest_vegetation, which uses
// `plant`.
typedef struct {
    int32_t width, height, max_height;
    const sc_state_provider *plant;
} spread_config;

static spread_config *read_spread(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    spread_config *self = SC_NEW_CONFIG(loader, spread_config);
    self->width = sc_doc_int(doc, json, "spread_width", 1, SC_MAX_PLANT_REACH);
    self->height = sc_doc_int(doc, json, "spread_height", 1, SC_MAX_PLANT_REACH);
    return self;
}

const void *sc_read_twisting_vines(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    spread_config *self = read_spread(loader, doc, json);
    self->max_height = sc_doc_int(doc, json, "max_height", 1, SC_MAX_PLANT_REACH);
    return self;
}

const void *sc_read_nether_vegetation(sc_feature_loader *loader, const sc_doc *doc,
                                      const cJSON *json) {
    spread_config *self = read_spread(loader, doc, json);
    self->plant = sc_doc_state_provider(loader, doc, json, "state_provider");
    return self;
}

// Places twisting vines upward or weeping vines downward. The strand starts at `pos`, which must be
// air, and ends early before any other block. Its tip gets a random age.
static void put_strand(sc_worldgen_level *level, sc_random *random, sc_pos pos, sc_direction way,
                       int32_t length, int32_t min_age) {
    for (; length > 1 && sc_worldgen_is_air(level, sc_step(pos, way));
         length--, pos = sc_step(pos, way))
        sc_worldgen_set_block(level, pos,
                              way == SC_UP ? SC_BLOCK_TWISTING_VINES_PLANT
                                           : SC_BLOCK_WEEPING_VINES_PLANT);
    sc_worldgen_set_state(level, pos,
                          sc_aged(way == SC_UP ? SC_BLOCK_TWISTING_VINES : SC_BLOCK_WEEPING_VINES,
                                  sc_random_inclusive(random, min_age, MAX_VINE_AGE)));
}

void sc_hang_weeping_vines(sc_worldgen_level *level, sc_random *random, sc_pos top, int32_t length,
                           int32_t min_age) {
    put_strand(level, random, top, SC_DOWN, length, min_age);
}

// A strand's length is doubled one time in six, and then cut to 1 one time in five.
static int32_t draw_length(sc_random *random, int32_t max_length) {
    int32_t length = sc_random_inclusive(random, 1, max_length);
    if (sc_draw_one_in(random, 6))
        length *= 2;
    return sc_draw_one_in(random, 5) ? 1 : length;
}

static bool suits_twisting_vines(const sc_worldgen_level *level, sc_pos pos) {
    sc_block ground = sc_state_block[sc_worldgen_beside(level, pos, SC_DOWN)];
    return sc_worldgen_is_air(level, pos) &&
           (ground == SC_BLOCK_NETHERRACK || ground == SC_BLOCK_WARPED_NYLIUM ||
            ground == SC_BLOCK_WARPED_WART_BLOCK);
}

// Makes width * width tries in a box, each of which drops to the ground first.
bool sc_place_twisting_vines(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    const spread_config *self = config;
    if (!suits_twisting_vines(level, origin))
        return false;
    sc_pos reach = {self->width, self->height, self->width};
    sc_block_box area = {sc_pos_subtract(origin, reach), sc_pos_add(origin, reach)};
    for (int32_t i = 0; i < self->width * self->width; i++) {
        sc_pos pos = sc_draw_within(random, area);
        while (sc_worldgen_holds_y(level, pos.y - 1) && sc_worldgen_is_air(level, sc_below(pos)))
            pos.y--;
        if (suits_twisting_vines(level, pos))
            put_strand(level, random, pos, SC_UP, draw_length(random, self->max_height),
                       MIN_VINE_AGE);
    }
    return true;
}

static bool is_roof(const sc_worldgen_level *level, sc_pos pos) {
    sc_block block = sc_state_block[sc_worldgen_get_block(level, pos)];
    return block == SC_BLOCK_NETHERRACK || block == SC_BLOCK_NETHER_WART_BLOCK;
}

static bool is_under_roof(const sc_worldgen_level *level, sc_pos pos) {
    return sc_worldgen_is_air(level, pos) && is_roof(level, sc_above(pos));
}

static bool touches_roof_once(const sc_worldgen_level *level, sc_pos pos) {
    int faces = 0;
    SC_EACH_SIDE (side) {
        faces += is_roof(level, sc_step(pos, side));
    }
    return faces == 1;
}

// Grows a patch of nether wart blocks on the ceiling, as glowstone grows, and then hangs vines
// around it.
bool sc_place_weeping_vines(sc_worldgen_level *level, const void *config, sc_random *random,
                            sc_pos origin) {
    if (!is_under_roof(level, origin))
        return false;
    sc_worldgen_set_block(level, origin, SC_BLOCK_NETHER_WART_BLOCK);
    for (int i = 0; i < WART_TRIES; i++) {
        sc_pos pos = sc_draw_near(random, origin, 6, 2, 5);
        if (sc_worldgen_is_air(level, pos) && touches_roof_once(level, pos))
            sc_worldgen_set_block(level, pos, SC_BLOCK_NETHER_WART_BLOCK);
    }
    for (int i = 0; i < WEEPING_TRIES; i++) {
        sc_pos pos = sc_draw_near(random, origin, 8, 2, 7);
        if (is_under_roof(level, pos))
            put_strand(level, random, pos, SC_DOWN, draw_length(random, 8) + 1, MIN_VINE_AGE);
    }
    return true;
}

// Scatters roots, fungi or sprouts around an origin on nylium. Each try draws its plant even if it
// then has no room.
bool sc_place_nether_vegetation(sc_worldgen_level *level, const void *config, sc_random *random,
                                sc_pos origin) {
    const spread_config *self = config;
    if (!sc_worldgen_tagged(level, sc_below(origin), SC_TAG_NYLIUM) || origin.y + 1 >= level->end_y)
        return false;
    bool grew = false;
    for (int32_t i = 0; i < self->width * self->width; i++) {
        sc_pos pos = sc_draw_near(random, origin, self->width, self->height, self->height);
        sc_state plant = sc_draw_state(level, self->plant, random, pos);
        if (sc_worldgen_is_air(level, pos) && pos.y > level->min_y &&
            sc_worldgen_can_survive(level, pos, plant)) {
            sc_worldgen_set_state(level, pos, plant);
            grew = true;
        }
    }
    return grew;
}
