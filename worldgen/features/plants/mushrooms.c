// huge_brown_mushroom and huge_red_mushroom.
#include "worldgen/features/plants/types.h"

typedef struct {
    const sc_state_provider *cap, *stem;
    const sc_block_predicate *ground;
    int32_t radius;
} mushroom_config;

typedef struct {
    sc_worldgen_level *level;
    const mushroom_config *config;
    sc_random *random;
    sc_pos foot;
    int32_t height;
} mushroom;

const void *sc_read_huge_mushroom(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    mushroom_config *self = SC_NEW_CONFIG(loader, mushroom_config);
    self->cap = sc_doc_state_provider(loader, doc, json, "cap_provider");
    self->stem = sc_doc_state_provider(loader, doc, json, "stem_provider");
    self->ground = sc_doc_predicate_since(loader, doc, json, "can_place_on", SC_CONFIGURED_GROUND,
                                          "#dirt #mushroom_grow_block");
    self->radius =
        sc_doc_int_or(doc, json, "foliage_radius", -SC_MAX_PLANT_REACH, SC_MAX_PLANT_REACH, 2);
    return self;
}

// The ground must suit it, and its space hold only air and leaves. The lowest four layers need room
// for the stem alone, and the others out to `radius`.
static bool has_room(const mushroom *self, int32_t radius) {
    sc_worldgen_level *level = self->level;
    if (self->foot.y <= level->min_y || self->foot.y + self->height + 1 >= level->end_y ||
        !sc_block_predicate_holds(level, self->config->ground, sc_below(self->foot)))
        return false;
    for (int32_t y = 0; y <= self->height; y++)
        for (int32_t reach = y > 3 ? radius : 0, x = -reach; x <= reach; x++)
            for (int32_t z = -reach; z <= reach; z++) {
                sc_pos pos = sc_offset(self->foot, x, y, z);
                if (!sc_worldgen_is_air(level, pos) &&
                    !sc_worldgen_tagged(level, pos, SC_TAG_LEAVES))
                    return false;
            }
    return true;
}

static void put(const mushroom *self, sc_pos offset, sc_state state) {
    sc_pos pos = sc_pos_add(self->foot, offset);
    if (sc_worldgen_is_air(self->level, pos) ||
        sc_worldgen_tagged(self->level, pos, SC_TAG_REPLACEABLE_BY_MUSHROOMS))
        sc_worldgen_write(self->level, pos, state, SC_UPDATE_NEIGHBOURS);
}

// Places a block of the cap. `skin` says, for each side from `first` on, whether that face shows
// the cap's outside. A block that lacks any of those properties stays as its provider gave it.
static void put_cap(const mushroom *self, sc_pos offset, sc_direction first, const bool *skin) {
    sc_state drawn = sc_draw_state(self->level, self->config->cap, self->random, self->foot),
             state = drawn;
    for (sc_direction side = first; side < SC_DIRECTIONS; side++) {
        const sc_block_property *property = sc_state_property(state, sc_side_property(side));
        if (!property || property->value_count != 2) {
            state = drawn;
            break;
        }
        state = sc_state_with_flag(state, sc_side_property(side), skin[side]);
    }
    put(self, offset, state);
}

// A flat square without its corners.
static void put_brown_cap(const mushroom *self) {
    int32_t radius = self->config->radius;
    for (int32_t x = -radius; x <= radius; x++)
        for (int32_t z = -radius; z <= radius; z++) {
            bool x_rim = abs(x) == radius, z_rim = abs(z) == radius;
            // On the rim, the outside also shows beside a missing corner, one block further in.
            bool skin[] = {[SC_NORTH] = z == x_rim - radius,
                           [SC_SOUTH] = z == radius - x_rim,
                           [SC_WEST] = x == z_rim - radius,
                           [SC_EAST] = x == radius - z_rim};
            if (!x_rim || !z_rim)
                put_cap(self, (sc_pos){x, self->height, z}, SC_NORTH, skin);
        }
}

// Three layers of walls without corners, under a roof that is one block narrower on each side.
static void put_red_cap(const mushroom *self) {
    int32_t core = self->config->radius - 2;
    for (int32_t down = 3; down >= 0; down--)
        for (int32_t radius = down > 0 ? core + 2 : core + 1, x = -radius; x <= radius; x++)
            for (int32_t z = -radius; z <= radius; z++) {
                bool skin[] = {[SC_UP] = down <= 1,
                               [SC_NORTH] = z < -core,
                               [SC_SOUTH] = core < z,
                               [SC_WEST] = x < -core,
                               [SC_EAST] = core < x};
                if (down == 0 || (abs(x) == radius) != (abs(z) == radius))
                    put_cap(self, (sc_pos){x, self->height - down, z}, SC_UP, skin);
            }
}

static bool grow(mushroom self, bool is_red) {
    self.height = 4 + sc_random_below(self.random, 3);
    if (sc_draw_one_in(self.random, 12))
        self.height *= 2;
    // The game does not check the room for a red cap.
    if (!has_room(&self, is_red ? 0 : self.config->radius))
        return false;
    if (is_red)
        put_red_cap(&self);
    else
        put_brown_cap(&self);
    for (int32_t y = 0; y < self.height; y++)
        put(&self, (sc_pos){0, y, 0},
            sc_draw_state(self.level, self.config->stem, self.random, self.foot));
    return true;
}

bool sc_place_brown_mushroom(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    return grow((mushroom){level, config, random, origin, 0}, false);
}

bool sc_place_red_mushroom(sc_worldgen_level *level, const void *config, sc_random *random,
                           sc_pos origin) {
    return grow((mushroom){level, config, random, origin, 0}, true);
}
