// The features that cling to the faces of blocks: multiface_growth, for glow lichen and sculk
// veins, and vines.
#include "worldgen/features/plants/multiface.h"
#include "worldgen/features/plants/types.h"

typedef struct {
    sc_direction items[SC_DIRECTIONS];
    size_t count;
} faces;

// The config of multiface_growth.
typedef struct {
    sc_block block;
    sc_block_set hosts; // the blocks that it can be placed on
    faces allowed;
    float spread_chance;
} multiface_config;

const void *sc_read_multiface_growth(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *json) {
    static const char *const blocks[] = {"glow_lichen", "sculk_vein"};
    multiface_config *self = SC_NEW_CONFIG(loader, multiface_config);
    bool is_vein =
        sc_json_get(json, "block") && sc_doc_choice(doc, json, "block", "growth", blocks, 2) == 1;
    self->block = is_vein ? SC_BLOCK_SCULK_VEIN : SC_BLOCK_GLOW_LICHEN;
    self->hosts = sc_doc_blocks(loader, doc, json, "can_be_placed_on");
    self->spread_chance = (float)sc_doc_number_or(doc, json, "chance_of_spreading", 0, 1, 0.5);
    // The game's search never gets past its first step, so the range changes nothing.
    sc_doc_int_or(doc, json, "search_range", 1, 64, 1);
    if (sc_doc_flag(doc, json, "can_place_on_ceiling"))
        self->allowed.items[self->allowed.count++] = SC_UP;
    if (sc_doc_flag(doc, json, "can_place_on_floor"))
        self->allowed.items[self->allowed.count++] = SC_DOWN;
    if (sc_doc_flag(doc, json, "can_place_on_wall"))
        SC_EACH_HORIZONTAL (side) {
            self->allowed.items[self->allowed.count++] = side;
        }
    return self;
}

// The allowed faces in a random order, less `barred`. SC_DIRECTIONS bars none.
static faces shuffled_without(const multiface_config *self, sc_direction barred,
                              sc_random *random) {
    faces list = {0};
    for (size_t i = 0; i < self->allowed.count; i++)
        if (self->allowed.items[i] != barred)
            list.items[list.count++] = self->allowed.items[i];
    sc_shuffle(random, list.items, list.count, sizeof *list.items);
    return list;
}

// Places the block at `pos` on the first listed face that has a host, and perhaps spreads it once.
// No other face is tried if that one fails.
static bool place_on_first_host(sc_worldgen_level *level, const multiface_config *self,
                                sc_random *random, sc_pos pos, faces list) {
    for (size_t i = 0; i < list.count; i++) {
        sc_state state;
        if (!sc_block_set_contains(&self->hosts, sc_worldgen_beside(level, pos, list.items[i])))
            continue;
        if (!sc_multiface_state_with(&level->view, self->block, pos, list.items[i], &state))
            return false;
        sc_worldgen_write(level, pos, state, SC_UPDATE_NEIGHBOURS);
        sc_worldgen_mark_for_post_processing(level, pos);
        if (sc_draw_chance(random, self->spread_chance))
            sc_spread_once(sc_worldgen_spreader(level, self->block), state, pos, list.items[i],
                           random);
        return true;
    }
    return false;
}

static bool is_open(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_state_is(state, SC_BLOCK_WATER);
}

// multiface_growth: tries the origin, and then its neighbour in each allowed direction.
bool sc_place_multiface_growth(sc_worldgen_level *level, const void *config, sc_random *random,
                               sc_pos origin) {
    const multiface_config *self = config;
    if (!is_open(sc_worldgen_get_block(level, origin)))
        return false;
    faces ways = shuffled_without(self, SC_DIRECTIONS, random);
    if (place_on_first_host(level, self, random, origin, ways))
        return true;
    for (size_t i = 0; i < ways.count; i++) {
        faces onward = shuffled_without(self, sc_opposite(ways.items[i]), random);
        sc_state state = sc_worldgen_beside(level, origin, ways.items[i]);
        if ((is_open(state) || sc_state_is(state, self->block)) &&
            place_on_first_host(level, self, random, sc_step(origin, ways.items[i]), onward))
            return true;
    }
    return false;
}

// vines: one vine, on the first side that can hold it. The floor cannot.
bool sc_place_vines(sc_worldgen_level *level, const void *config, sc_random *random,
                    sc_pos origin) {
    if (!sc_worldgen_is_air(level, origin))
        return false;
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++)
        if (sc_can_attach_to(sc_worldgen_beside(level, origin, side), side))
            return sc_worldgen_set_state(level, origin, sc_vine_on(side));
    return false;
}
