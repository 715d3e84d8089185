// The huge fungi of the Nether.
#include "worldgen/features/plants/types.h"

enum { YOUNGEST_VINE = 23, SKIRT_LAYERS = 3 };

typedef struct {
    sc_state ground, stem, hat, light;
    const sc_predicate *yields_to_stem;
    bool is_planted;
    int32_t ceiling;
} fungus_settings;

typedef struct {
    sc_worldgen_level *level;
    const fungus_settings *settings;
    sc_random *random;
    sc_pos foot;
    int32_t height;
    bool is_thick, has_vines;
} fungus;

typedef struct {
    float light, hat, vines;
} chances;

const void *sc_read_huge_fungus(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    fungus_settings *self = SC_NEW_SETTINGS(loader, fungus_settings);
    self->ground = sc_doc_state(doc, json, "valid_base_block");
    self->stem = sc_doc_state(doc, json, "stem_state");
    self->hat = sc_doc_state(doc, json, "hat_state");
    self->light = sc_doc_state(doc, json, "decor_state");
    self->yields_to_stem = sc_doc_predicate(loader, doc, json, "replaceable_blocks");
    self->is_planted = sc_doc_flag(doc, json, "planted");
    self->ceiling = loader->anchors.height;
    return self;
}

static void put(const fungus *self, sc_pos pos, sc_state state) {
    sc_worldgen_write(self->level, pos, state, SC_TELL_NEIGHBOURS);
}

// A planted fungus breaks what stands in its way.
static bool make_room(const fungus *self, sc_pos pos, bool for_stem) {
    if (!sc_state_has(sc_worldgen_get_block(self->level, pos), SC_IS_REPLACEABLE) &&
        !(for_stem && sc_predicate_holds(self->level, self->settings->yields_to_stem, pos)))
        return false;
    if (self->settings->is_planted && !sc_worldgen_is_air(self->level, sc_below(pos)))
        sc_worldgen_destroy(self->level, pos);
    return true;
}

static void put_stem(const fungus *self) {
    for (int32_t radius = self->is_thick, x = -radius; x <= radius; x++)
        for (int32_t z = -radius; z <= radius; z++)
            for (int32_t y = 0; y < self->height; y++) {
                sc_pos pos = sc_offset(self->foot, x, y, z);
                if (make_room(self, pos, true) && (!x || !z || sc_draw_under(self->random, 0.1F)))
                    put(self, pos, self->settings->stem);
            }
}

static void hang_vines(const fungus *self, sc_pos hat) {
    if (!sc_worldgen_is_air(self->level, sc_below(hat)))
        return;
    int32_t length = sc_random_inclusive(self->random, 1, 5);
    if (sc_draw_one_in(self->random, 7))
        length *= 2;
    sc_hang_weeping_vines(self->level, self->random, sc_below(hat), length + 1, YOUNGEST_VINE);
}

static void put_skirt(const fungus *self, sc_pos pos) {
    sc_state hat = self->settings->hat;
    if (sc_same_block(sc_worldgen_beside(self->level, pos, SC_DOWN), hat)) {
        put(self, pos, hat);
    } else if (sc_random_float(self->random) < 0.15) {
        put(self, pos, hat);
        if (self->has_vines && sc_draw_one_in(self->random, 11))
            hang_vines(self, pos);
    }
}

static void put_flesh(const fungus *self, sc_pos pos, chances odds) {
    if (sc_draw_under(self->random, odds.light)) {
        put(self, pos, self->settings->light);
    } else if (sc_draw_under(self->random, odds.hat)) {
        put(self, pos, self->settings->hat);
        if (sc_draw_under(self->random, odds.vines) && self->has_vines)
            hang_vines(self, pos);
    }
}

static void put_hat_layer(const fungus *self, int32_t y, int32_t radius, bool is_skirt) {
    // Inside, on a face and on a corner.
    static const chances odds[] = {
        {0.1F, 0.2F, 0.1F}, {5e-4F, 0.98F, 0.07F}, {0.01F, 0.7F, 0.083F}};
    for (int32_t x = -radius; x <= radius; x++)
        for (int32_t z = -radius; z <= radius; z++) {
            sc_pos pos = sc_offset(self->foot, x, y, z);
            int exposure = MAX((abs(x) == radius) + (abs(z) == radius), y == self->height);
            if (!make_room(self, pos, false))
                continue;
            if (!is_skirt)
                put_flesh(self, pos, odds[exposure]);
            else if (exposure)
                put_skirt(self, pos);
        }
}

static void put_hat(const fungus *self) {
    int32_t depth = 5 + sc_random_below(self->random, 1 + self->height / 3);
    depth = MIN(depth, self->height);
    for (int32_t layer = 0; layer <= depth; layer++) {
        int32_t radius = layer < depth - sc_random_below(self->random, 3) ? 2 : 1;
        if (depth > 8 && layer < 4)
            radius = 3;
        put_hat_layer(self, self->height - depth + layer, radius + self->is_thick,
                      layer < SKIRT_LAYERS);
    }
}

bool sc_place_huge_fungus(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    fungus self = {.level = level, .settings = settings, .random = random, .foot = origin};
    bool is_wild = !self.settings->is_planted;
    if (!sc_same_block(sc_worldgen_beside(level, origin, SC_DOWN), self.settings->ground))
        return false;
    self.height = sc_random_inclusive(random, 4, 13);
    if (sc_draw_one_in(random, 12))
        self.height *= 2;
    if (is_wild && origin.y + self.height + 1 >= self.settings->ceiling)
        return false;
    self.is_thick = is_wild && sc_draw_under(random, 0.06F);
    self.has_vines = sc_state_is(self.settings->hat, SC_BLOCK_NETHER_WART_BLOCK);
    sc_worldgen_write(level, origin, SC_AIR, SC_KEEP_CONTENTS);
    put_stem(&self);
    put_hat(&self);
    return true;
}
