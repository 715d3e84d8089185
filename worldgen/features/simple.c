// Features that set blocks in a plain shape: one block, a column, a disk, a pile, a boulder or a
// layer.
#include "sim/blocks/families.h"
#include "sim/blocks/plants/mossy_carpet.h"
#include "worldgen/features/placed_feature.h"
#include "worldgen/features/types.h"

typedef struct {
    const sc_state_provider *states;
    bool schedules_tick;
    bool upper_half_replaces; // a tall plant needs no air above its lower half
} simple_block_config;

static const void *read_simple_block(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *json) {
    simple_block_config *made = SC_NEW_CONFIG(loader, simple_block_config);
    made->states = sc_doc_state_provider(loader, doc, json, "to_place");
    made->schedules_tick = sc_doc_flag(doc, json, "schedule_tick");
    made->upper_half_replaces = sc_loader_has(loader, SC_TALL_PLANTS_REPLACE);
    return made;
}

// Sets one half of a double plant, waterlogged if it replaces water.
static void set_half(sc_worldgen_level *level, sc_pos pos, sc_state state, int half) {
    sc_worldgen_set_state(level, pos,
                          sc_state_with_flag(sc_state_with(state, SC_PROPERTY_HALF, half),
                                             SC_PROPERTY_WATERLOGGED,
                                             sc_holds_water(sc_worldgen_get_block(level, pos))));
}

static bool has_room_for_upper_half(const simple_block_config *config, sc_state plant,
                                    sc_state above) {
    if (sc_state_has(above, SC_IS_AIR))
        return true;
    return config->upper_half_replaces && sc_state_has(above, SC_IS_REPLACEABLE) &&
           sc_fluid_block(sc_state_fluid[above]) == sc_fluid_block(sc_state_fluid[plant]);
}

// Gives pale moss carpet the sides that it can have there, by its own shape update.
static sc_state update_carpet_shape(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    return sc_worldgen_update_shape(
        level, (sc_shape_change){pos, state, SC_UP, sc_worldgen_beside(level, pos, SC_UP)});
}

// The game's MossyCarpetBlock.placeAt. The base is fitted again once the top is there.
static void set_carpet(sc_worldgen_level *level, sc_pos pos, sc_state carpet) {
    sc_state base = update_carpet_shape(level, pos, sc_state_info(carpet)->default_state);
    sc_worldgen_set_state(level, pos, base);
    // As in the game, the draws come from the level's random source and not the feature's.
    sc_state top = sc_mossy_carpet_top(&level->view, sc_above(pos), level->view.random);
    if (top == SC_AIR)
        return;
    sc_worldgen_set_state(level, sc_above(pos), top);
    sc_worldgen_set_state(level, pos, update_carpet_shape(level, pos, base));
}

// simple_block: one block, if it can survive there. Double plants and pale moss carpet take the
// block above too.
static bool place_simple_block(sc_worldgen_level *level, const void *config, sc_random *random,
                               sc_pos origin) {
    const simple_block_config *single = config;
    sc_state state = SC_AIR;
    if (!sc_try_draw_state(level, single->states, random, origin, &state) ||
        !sc_worldgen_can_survive(level, origin, state))
        return false;
    if (sc_family_of(state) == SC_FAMILY_DOUBLE_PLANT) {
        if (!has_room_for_upper_half(single, state, sc_worldgen_beside(level, origin, SC_UP)))
            return false;
        set_half(level, origin, state, SC_LOWER_HALF);
        set_half(level, sc_above(origin), state, SC_UPPER_HALF);
    } else if (sc_family_of(state) == SC_FAMILY_MOSSY_CARPET) {
        set_carpet(level, origin, state);
    } else {
        sc_worldgen_set_state(level, origin, state);
    }
    if (single->schedules_tick)
        sc_worldgen_tick_block(level, origin, sc_state_block[sc_worldgen_get_block(level, origin)],
                               1);
    return true;
}

enum { MAX_COLUMN_LAYERS = 64 };

typedef struct {
    struct {
        sc_int_provider height;
        const sc_state_provider *states;
    } layers[MAX_COLUMN_LAYERS];
    int32_t count;
    sc_direction direction;
    const sc_block_predicate *room;
    bool prioritises_tip;
} block_column_config;

static const void *read_block_column(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *json) {
    block_column_config *made = SC_NEW_CONFIG(loader, block_column_config);
    const cJSON *entries = sc_doc_array(doc, json, "layers"), *entry;
    cJSON_ArrayForEach (entry, entries) {
        if (made->count == MAX_COLUMN_LAYERS) {
            sc_doc_unsupported(doc, entries, "there are over %d layers", MAX_COLUMN_LAYERS);
            break;
        }
        made->layers[made->count].height =
            sc_doc_int_provider(loader->arena, doc, entry, "height", 0, SC_MAX_HEIGHT);
        made->layers[made->count++].states = sc_doc_state_provider(loader, doc, entry, "provider");
    }
    made->direction = sc_doc_direction(doc, json, "direction");
    made->room = sc_doc_block_predicate(loader, doc, json, "allowed_placement");
    made->prioritises_tip = sc_doc_bool(doc, json, "prioritize_tip");
    return made;
}

// block_column, as for cactus, sugar cane and cave vines: layers of drawn heights, one after
// another. If there is too little room, the excess is cut from the first layers when the config
// prioritises the tip, and otherwise from the last.
static bool place_block_column(sc_worldgen_level *level, const void *config, sc_random *random,
                               sc_pos origin) {
    const block_column_config *self = config;
    int32_t heights[MAX_COLUMN_LAYERS] = {0}, total = 0, room = 0;
    for (int32_t i = 0; i < self->count; i++) {
        heights[i] = sc_draw_int(&self->layers[i].height, random);
        total += heights[i];
    }
    // As in the game, the test for room is one block ahead of the block that it allows.
    while (room < total && sc_block_predicate_holds(level, self->room,
                                                    sc_step_by(origin, self->direction, room + 1)))
        room++;
    for (int32_t i = 0, excess = total - room; i < self->count; i++) {
        int32_t *height = &heights[self->prioritises_tip ? i : self->count - 1 - i],
                cut = MIN(*height, excess);
        *height -= cut;
        excess -= cut;
    }
    sc_pos pos = origin;
    for (int32_t i = 0; i < self->count; i++)
        for (int32_t left = heights[i]; left > 0; left--, pos = sc_step(pos, self->direction))
            sc_worldgen_set_state(level, pos,
                                  sc_draw_state(level, self->layers[i].states, random, pos));
    return total > 0;
}

typedef struct {
    const sc_state_provider *states;
    const sc_block_predicate *target;
    sc_int_provider radius;
    int32_t half_height;
} disk_config;

static const void *read_disk(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    disk_config *made = SC_NEW_CONFIG(loader, disk_config);
    made->states = sc_doc_has_change(doc, SC_RULE_BASED_PROVIDER_TYPE)
                       ? sc_doc_state_provider(loader, doc, json, "state_provider")
                       : sc_doc_provider_rules(loader, doc, json, "state_provider");
    made->target = sc_doc_block_predicate(loader, doc, json, "target");
    made->radius = sc_doc_int_provider(loader->arena, doc, json, "radius", 0, 8);
    made->half_height = sc_doc_int(doc, json, "half_height", 0, 4);
    return made;
}

// Replaces the targets in one column, from the top down. What stands on each run of replaced blocks
// is marked for post-processing.
static bool place_disk_column(sc_worldgen_level *level, const disk_config *self, sc_random *random,
                              sc_pos middle) {
    bool any = false, is_covered = false;
    for (int32_t rise = self->half_height; rise >= -self->half_height; rise--) {
        sc_pos pos = sc_offset(middle, 0, rise, 0);
        sc_state state = SC_AIR;
        if (!sc_block_predicate_holds(level, self->target, pos)) {
            is_covered = false;
        } else if (sc_try_draw_state(level, self->states, random, pos, &state)) {
            sc_worldgen_set_state(level, pos, state);
            if (!is_covered)
                sc_worldgen_mark_above_for_post_processing(level, pos);
            any = is_covered = true;
        }
    }
    return any;
}

// disk, as for the sand, gravel and clay under water.
static bool place_disk(sc_worldgen_level *level, const void *config, sc_random *random,
                       sc_pos origin) {
    int32_t radius = sc_draw_int(&((const disk_config *)config)->radius, random);
    sc_block_box square = sc_block_box_around(origin, radius, 0, radius);
    bool any = false;
    SC_EACH_POS (pos, square)
        if (sc_square_distance(pos, origin) <= radius * radius)
            any |= place_disk_column(level, config, random, pos);
    return any;
}

static const void *read_block_pile(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    return sc_doc_state_provider(loader, doc, json, "state_provider");
}

// A pile has a ragged edge, since each block draws its own limit on the squared distance, and a few
// strays beyond it.
static bool is_in_pile(sc_random *random, int32_t square_distance) {
    float reach = sc_random_float(random) * 10.0F;
    reach -= sc_random_float(random) * 6.0F;
    return (float)square_distance <= reach || sc_random_float(random) < 0.031;
}

// block_pile, as for the hay and pumpkins of villages: two layers, in which a block needs a sturdy
// face under it. On a dirt path it is placed half the time.
static bool place_block_pile(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    if (origin.y < level->min_y + 5)
        return false;
    int32_t x_radius = 2 + sc_random_below(random, 2), z_radius = 2 + sc_random_below(random, 2);
    sc_block_box box = sc_block_box_around(origin, x_radius, 0, z_radius);
    box.high.y++;
    SC_EACH_POS (pos, box) {
        if (!is_in_pile(random, sc_square_distance(sc_at_height(pos, origin.y), origin)) ||
            !sc_worldgen_is_air(level, pos))
            continue;
        sc_state below = sc_worldgen_beside(level, pos, SC_DOWN);
        if (sc_state_is(below, SC_BLOCK_DIRT_PATH) ? sc_random_bool(random)
                                                   : sc_face_sturdy(below, SC_UP))
            sc_worldgen_write(level, pos, sc_draw_state(level, config, random, pos),
                              SC_UPDATE_KEEP_CONTENTS);
    }
    return true;
}

typedef struct {
    sc_state state;
    const sc_block_predicate *ground;
} block_blob_config;

static const void *read_block_blob(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    block_blob_config *made = SC_NEW_CONFIG(loader, block_blob_config);
    made->state = sc_doc_state(doc, json, "state");
    made->ground = sc_doc_predicate_since(loader, doc, json, "can_place_on", SC_CONFIGURED_GROUND,
                                          "#dirt #base_stone_overworld");
    return made;
}

// block_blob, which was forest_rock: three small overlapping lumps on the ground.
//
// Unverified: no capture holds one. It rests on the project's own tests.
static bool place_block_blob(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    const block_blob_config *self = config;
    while (origin.y > level->min_y + 3 &&
           !sc_block_predicate_holds(level, self->ground, sc_below(origin)))
        origin.y--;
    if (origin.y <= level->min_y + 3)
        return false;
    for (int lump = 0; lump < 3; lump++) {
        int32_t x = sc_random_below(random, 2), y = sc_random_below(random, 2),
                z = sc_random_below(random, 2);
        float radius = (float)(x + y + z) * 0.333F + 0.5F;
        sc_block_box box = sc_block_box_around(origin, x, y, z);
        SC_EACH_POS (pos, box)
            if ((float)sc_square_distance(pos, origin) <= radius * radius)
                sc_worldgen_write(level, pos, self->state, SC_UPDATE_NEIGHBOURS);
        origin.x += sc_random_below(random, 2) - 1;
        origin.y -= sc_random_below(random, 2);
        origin.z += sc_random_below(random, 2) - 1;
    }
    return true;
}

static const void *read_fill_layer(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    sc_fill_layer_config *made = SC_NEW_CONFIG(loader, sc_fill_layer_config);
    made->height = sc_doc_int(doc, json, "height", 0, SC_MAX_HEIGHT);
    made->state = sc_doc_state(doc, json, "state");
    return made;
}

// fill_layer: fills the air of one layer of the chunk.
//
// Unverified: no capture holds one. It rests on the project's own tests.
static bool place_fill_layer(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    const sc_fill_layer_config *layer = config;
    for (int32_t i = 0; i < SC_COLUMNS; i++) {
        sc_pos pos = {origin.x + i / 16, level->min_y + layer->height, origin.z + i % 16};
        if (sc_worldgen_is_air(level, pos))
            sc_worldgen_set_state(level, pos, layer->state);
    }
    return true;
}

bool sc_is_plain_block(const sc_configured_feature *feature, sc_state *state) {
    const sc_placed_feature *scattered = sc_scattered_feature(feature);
    if (scattered)
        return sc_is_plain_block(scattered->feature, state);
    return feature->type->place == place_simple_block &&
           sc_is_simple_provider(((const simple_block_config *)feature->config)->states, state) &&
           sc_family_of(*state) != SC_FAMILY_MOSSY_CARPET;
}

const sc_feature_type sc_simple_feature_types[] = {
    {"simple_block", read_simple_block, place_simple_block},
    {"block_column", read_block_column, place_block_column},
    {"disk", read_disk, place_disk},
    {"block_pile", read_block_pile, place_block_pile},
    {"block_blob", read_block_blob, place_block_blob},
    {"forest_rock", read_block_blob, place_block_blob},
    {"fill_layer", read_fill_layer, place_fill_layer},
    {0},
};
