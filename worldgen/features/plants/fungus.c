// huge_fungus (HugeFungusFeature): the crimson and warped trees of the Nether, a stem under a hat
// of wart blocks with shroomlights in it.
#include "worldgen/features/plants/types.h"

// The lowest SKIRT_LAYERS of a hat are only a ragged rim.
enum { MIN_VINE_AGE = 23, SKIRT_LAYERS = 3 };

typedef struct {
    sc_state ground, stem, hat, light; // `light` is "decor_state", the shroomlight
    const sc_block_predicate *stem_replaces;
    bool is_planted; // it is grown with bone meal
    int32_t ceiling; // the generator's height, which a natural fungus must stay under
} fungus_config;

typedef struct {
    sc_worldgen_level *level;
    const fungus_config *config;
    sc_random *random;
    sc_pos foot;
    int32_t height;
    bool is_thick, has_vines;
} fungus;

// The probabilities for one block of a hat: of a shroomlight, else of a wart block, and then of
// weeping vines under that.
typedef struct {
    float light, hat, vines;
} chances;

const void *sc_read_huge_fungus(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    fungus_config *self = SC_NEW_CONFIG(loader, fungus_config);
    self->ground = sc_doc_state(doc, json, "valid_base_block");
    self->stem = sc_doc_state(doc, json, "stem_state");
    self->hat = sc_doc_state(doc, json, "hat_state");
    self->light = sc_doc_state(doc, json, "decor_state");
    self->stem_replaces = sc_doc_block_predicate(loader, doc, json, "replaceable_blocks");
    self->is_planted = sc_doc_flag(doc, json, "planted");
    self->ceiling = loader->anchors.height;
    return self;
}

static void put(const fungus *self, sc_pos pos, sc_state state) {
    sc_worldgen_write(self->level, pos, state, SC_UPDATE_NEIGHBOURS);
}

// Returns whether the block may be replaced. A planted fungus breaks it first, so that it drops.
static bool make_room(const fungus *self, sc_pos pos, bool for_stem) {
    if (!sc_state_has(sc_worldgen_get_block(self->level, pos), SC_IS_REPLACEABLE) &&
        !(for_stem && sc_block_predicate_holds(self->level, self->config->stem_replaces, pos)))
        return false;
    if (self->config->is_planted && !sc_worldgen_is_air(self->level, sc_below(pos)))
        sc_worldgen_destroy(self->level, pos);
    return true;
}

// A thick stem is 3 by 3, with only one in ten of the blocks in its corners.
static void put_stem(const fungus *self) {
    int32_t radius = self->is_thick ? 1 : 0;
    for (int32_t x = -radius; x <= radius; x++)
        for (int32_t z = -radius; z <= radius; z++)
            for (int32_t y = 0; y < self->height; y++) {
                sc_pos pos = sc_offset(self->foot, x, y, z);
                if (make_room(self, pos, true) && (!x || !z || sc_draw_chance(self->random, 0.1F)))
                    put(self, pos, self->config->stem);
            }
}

static void hang_vines(const fungus *self, sc_pos hat) {
    if (!sc_worldgen_is_air(self->level, sc_below(hat)))
        return;
    int32_t length = sc_random_inclusive(self->random, 1, 5);
    if (sc_draw_one_in(self->random, 7))
        length *= 2;
    sc_hang_weeping_vines(self->level, self->random, sc_below(hat), length + 1, MIN_VINE_AGE);
}

// A block of the hat's rim. Layers go from the bottom up, so one that is placed is continued
// upward.
static void put_skirt_block(const fungus *self, sc_pos pos) {
    sc_state hat = self->config->hat;
    if (sc_same_block(sc_worldgen_beside(self->level, pos, SC_DOWN), hat)) {
        put(self, pos, hat);
    } else if (sc_random_float(self->random) < 0.15) {
        put(self, pos, hat);
        if (self->has_vines && sc_draw_one_in(self->random, 11))
            hang_vines(self, pos);
    }
}

// A block of the hat above the skirt. The draw for vines is made even if the fungus has none.
static void put_hat_block(const fungus *self, sc_pos pos, chances odds) {
    if (sc_draw_chance(self->random, odds.light)) {
        put(self, pos, self->config->light);
    } else if (sc_draw_chance(self->random, odds.hat)) {
        put(self, pos, self->config->hat);
        if (sc_draw_chance(self->random, odds.vines) && self->has_vines)
            hang_vines(self, pos);
    }
}

static void put_hat_layer(const fungus *self, int32_t y, int32_t radius, bool is_skirt) {
    // For a block inside the hat, on a face of it, and on a corner.
    static const chances odds[] = {
        {0.1F, 0.2F, 0.1F}, {5e-4F, 0.98F, 0.07F}, {0.01F, 0.7F, 0.083F}};
    for (int32_t x = -radius; x <= radius; x++)
        for (int32_t z = -radius; z <= radius; z++) {
            sc_pos pos = sc_offset(self->foot, x, y, z);
            int exposure = MAX((abs(x) == radius) + (abs(z) == radius), y == self->height);
            if (!make_room(self, pos, false))
                continue;
            if (!is_skirt)
                put_hat_block(self, pos, odds[exposure]);
            else if (exposure)
                put_skirt_block(self, pos);
        }
}

static void put_hat(const fungus *self) {
    int32_t depth = 5 + sc_random_below(self->random, 1 + self->height / 3);
    depth = MIN(depth, self->height);
    for (int32_t layer = 0; layer <= depth; layer++) {
        int32_t radius = layer < depth - sc_random_below(self->random, 3) ? 2 : 1;
        if (depth > 8 && layer < 4)
            radius = 3;
        put_hat_layer(self, self->height - depth + layer, self->is_thick ? radius + 1 : radius,
                      layer < SKIRT_LAYERS);
    }
}

// The height is 4 to 13, and doubled one time in 12. Only a natural fungus can be thick.
bool sc_place_huge_fungus(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    fungus self = {.level = level, .config = config, .random = random, .foot = origin};
    bool is_natural = !self.config->is_planted;
    if (!sc_same_block(sc_worldgen_beside(level, origin, SC_DOWN), self.config->ground))
        return false;
    self.height = sc_random_inclusive(random, 4, 13);
    if (sc_draw_one_in(random, 12))
        self.height *= 2;
    if (is_natural && origin.y + self.height + 1 >= self.config->ceiling)
        return false;
    self.is_thick = is_natural && sc_draw_chance(random, 0.06F);
    self.has_vines = sc_state_is(self.config->hat, SC_BLOCK_NETHER_WART_BLOCK);
    sc_worldgen_write(level, origin, SC_AIR, SC_UPDATE_KEEP_CONTENTS);
    put_stem(&self);
    put_hat(&self);
    return true;
}
