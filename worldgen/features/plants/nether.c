// The undergrowth of the Nether's forests: twisting vines, weeping vines and scattered plants.
#include "worldgen/features/plants/types.h"

enum { YOUNGEST_WILD_VINE = 17, OLDEST_VINE = 25, WART_TRIES = 200, WEEPING_TRIES = 100 };

typedef struct {
    int32_t width, height, tallest;
    const sc_state_provider *plant;
} scatter;

static scatter *read_scatter(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    scatter *self = SC_NEW_SETTINGS(loader, scatter);
    self->width = sc_doc_int(doc, json, "spread_width", 1, SC_FARTHEST_PLANT_REACH);
    self->height = sc_doc_int(doc, json, "spread_height", 1, SC_FARTHEST_PLANT_REACH);
    return self;
}

const void *sc_read_twisting_vines(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    scatter *self = read_scatter(loader, doc, json);
    self->tallest = sc_doc_int(doc, json, "max_height", 1, SC_FARTHEST_PLANT_REACH);
    return self;
}

const void *sc_read_nether_vegetation(sc_feature_loader *loader, const sc_doc *doc,
                                      const cJSON *json) {
    scatter *self = read_scatter(loader, doc, json);
    self->plant = sc_doc_state_provider(loader, doc, json, "state_provider");
    return self;
}

// It starts in air, and stops short of anything else.
static void put_strand(sc_worldgen_level *level, sc_random *random, sc_pos pos, sc_direction way,
                       int32_t length, int32_t youngest) {
    for (; length > 1 && sc_worldgen_is_air(level, sc_step(pos, way));
         length--, pos = sc_step(pos, way))
        sc_worldgen_set_block(level, pos,
                              way == SC_UP ? SC_BLOCK_TWISTING_VINES_PLANT
                                           : SC_BLOCK_WEEPING_VINES_PLANT);
    sc_worldgen_set_state(level, pos,
                          sc_aged(way == SC_UP ? SC_BLOCK_TWISTING_VINES : SC_BLOCK_WEEPING_VINES,
                                  sc_random_inclusive(random, youngest, OLDEST_VINE)));
}

void sc_hang_weeping_vines(sc_worldgen_level *level, sc_random *random, sc_pos top, int32_t length,
                           int32_t youngest) {
    put_strand(level, random, top, SC_DOWN, length, youngest);
}

static int32_t draw_length(sc_random *random, int32_t usual_longest) {
    int32_t length = sc_random_inclusive(random, 1, usual_longest);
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

bool sc_place_twisting_vines(sc_worldgen_level *level, const void *settings, sc_random *random,
                             sc_pos origin) {
    const scatter *self = settings;
    if (!suits_twisting_vines(level, origin))
        return false;
    sc_pos reach = {self->width, self->height, self->width};
    sc_block_box area = {sc_pos_subtract(origin, reach), sc_pos_add(origin, reach)};
    for (int32_t i = 0; i < self->width * self->width; i++) {
        sc_pos pos = sc_draw_within(random, area);
        while (sc_worldgen_holds_y(level, pos.y - 1) && sc_worldgen_is_air(level, sc_below(pos)))
            pos.y--;
        if (suits_twisting_vines(level, pos))
            put_strand(level, random, pos, SC_UP, draw_length(random, self->tallest),
                       YOUNGEST_WILD_VINE);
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

bool sc_place_weeping_vines(sc_worldgen_level *level, const void *settings, sc_random *random,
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
            put_strand(level, random, pos, SC_DOWN, draw_length(random, 8) + 1, YOUNGEST_WILD_VINE);
    }
    return true;
}

bool sc_place_nether_vegetation(sc_worldgen_level *level, const void *settings, sc_random *random,
                                sc_pos origin) {
    const scatter *self = settings;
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
