// Features that set provided blocks in a plain shape: one block, a column, a disk, a pile, a layer.
#include "sim/blocks/families.h"
#include "worldgen/features/types.h"

typedef struct {
    const sc_state_provider *states;
    bool schedules_tick;
} single_block;

static const void *read_single(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    single_block *made = SC_NEW_SETTINGS(loader, single_block);
    made->states = sc_doc_state_provider(loader, doc, json, "to_place");
    made->schedules_tick = sc_doc_flag(doc, json, "schedule_tick");
    return made;
}

static void set_half(sc_worldgen_level *level, sc_pos pos, sc_state state, int half) {
    sc_worldgen_set_state(level, pos,
                          sc_state_with_flag(sc_state_with(state, SC_PROPERTY_HALF, half),
                                             SC_PROPERTY_WATERLOGGED,
                                             sc_holds_water(sc_worldgen_get_block(level, pos))));
}

static sc_state fit_carpet(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    return sc_worldgen_update_shape(
        level, (sc_shape_change){pos, state, SC_UP, sc_worldgen_beside(level, pos, SC_UP)});
}

// What a carpet of pale moss sends up the walls above it: each side that it can, half the time.
static sc_state draw_carpet_top(sc_worldgen_level *level, sc_pos pos, sc_state base) {
    enum { BARE, LOW };
    sc_state old = sc_worldgen_get_block(level, pos),
             top =
                 sc_state_with_flag(sc_state_info(base)->default_state, SC_PROPERTY_BOTTOM, false);
    if (sc_same_block(old, base) ? sc_state_test(old, SC_PROPERTY_BOTTOM)
                                 : !sc_state_has(old, SC_IS_REPLACEABLE))
        return SC_AIR;
    SC_EACH_HORIZONTAL (side)
        top = sc_state_with(top, sc_side_property(side), LOW);
    top = fit_carpet(level, pos, top);
    bool has_any = false;
    SC_EACH_HORIZONTAL (side) {
        if (sc_state_get(top, sc_side_property(side)) == BARE)
            continue;
        if (sc_random_bool(level->view.random))
            has_any = true;
        else
            top = sc_state_with(top, sc_side_property(side), BARE);
    }
    return has_any && top != old ? top : SC_AIR;
}

static void set_carpet(sc_worldgen_level *level, sc_pos pos, sc_state carpet) {
    sc_state base = fit_carpet(level, pos, sc_state_info(carpet)->default_state);
    sc_worldgen_set_state(level, pos, base);
    sc_state top = draw_carpet_top(level, sc_above(pos), base);
    if (top == SC_AIR)
        return;
    sc_worldgen_set_state(level, sc_above(pos), top);
    sc_worldgen_set_state(level, pos, fit_carpet(level, pos, base));
}

static bool place_single(sc_worldgen_level *level, const void *settings, sc_random *random,
                         sc_pos origin) {
    const single_block *single = settings;
    sc_state state = SC_AIR;
    if (!sc_try_draw_state(level, single->states, random, origin, &state) ||
        !sc_worldgen_can_survive(level, origin, state))
        return false;
    if (sc_family_of(state) == SC_FAMILY_DOUBLE_PLANT) {
        if (!sc_worldgen_is_air(level, sc_above(origin)))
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
    const sc_predicate *room;
    bool keeps_tip;
} column;

static const void *read_column(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    column *made = SC_NEW_SETTINGS(loader, column);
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
    made->room = sc_doc_predicate(loader, doc, json, "allowed_placement");
    made->keeps_tip = sc_doc_bool(doc, json, "prioritize_tip");
    return made;
}

static bool place_column(sc_worldgen_level *level, const void *settings, sc_random *random,
                         sc_pos origin) {
    const column *self = settings;
    int32_t heights[MAX_COLUMN_LAYERS] = {0}, total = 0, room = 0;
    for (int32_t i = 0; i < self->count; i++)
        total += heights[i] = sc_draw_int(&self->layers[i].height, random);
    while (room < total &&
           sc_predicate_holds(level, self->room, sc_step_by(origin, self->direction, room + 1)))
        room++;
    for (int32_t i = 0, excess = total - room; i < self->count; i++) {
        int32_t *height = &heights[self->keeps_tip ? i : self->count - 1 - i],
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
    const sc_predicate *target;
    sc_int_provider radius;
    int32_t half_height;
} disk;

static const void *read_disk(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    disk *made = SC_NEW_SETTINGS(loader, disk);
    made->states = sc_doc_state_provider(loader, doc, json, "state_provider");
    made->target = sc_doc_predicate(loader, doc, json, "target");
    made->radius = sc_doc_int_provider(loader->arena, doc, json, "radius", 0, 8);
    made->half_height = sc_doc_int(doc, json, "half_height", 0, 4);
    return made;
}

static bool place_disk_column(sc_worldgen_level *level, const disk *self, sc_random *random,
                              sc_pos middle) {
    bool any = false, is_covered = false;
    for (int32_t rise = self->half_height; rise >= -self->half_height; rise--) {
        sc_pos pos = sc_offset(middle, 0, rise, 0);
        sc_state state = SC_AIR;
        if (!sc_predicate_holds(level, self->target, pos)) {
            is_covered = false;
        } else if (sc_try_draw_state(level, self->states, random, pos, &state)) {
            sc_worldgen_set_state(level, pos, state);
            if (!is_covered)
                sc_worldgen_mark_above(level, pos);
            any = is_covered = true;
        }
    }
    return any;
}

static bool place_disk(sc_worldgen_level *level, const void *settings, sc_random *random,
                       sc_pos origin) {
    int32_t radius = sc_draw_int(&((const disk *)settings)->radius, random);
    sc_block_box square = sc_block_box_around(origin, radius, 0, radius);
    bool any = false;
    SC_EACH_POS (pos, square)
        if (sc_square_distance(pos, origin) <= radius * radius)
            any |= place_disk_column(level, settings, random, pos);
    return any;
}

static const void *read_pile(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    return sc_doc_state_provider(loader, doc, json, "state_provider");
}

static bool is_in_pile(sc_random *random, int32_t square_distance) {
    float reach = sc_random_float(random) * 10.0F;
    reach -= sc_random_float(random) * 6.0F;
    return (float)square_distance <= reach || sc_random_float(random) < 0.031;
}

static bool place_pile(sc_worldgen_level *level, const void *settings, sc_random *random,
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
            sc_worldgen_write(level, pos, sc_draw_state(level, settings, random, pos),
                              SC_KEEP_CONTENTS);
    }
    return true;
}

typedef struct {
    sc_state state;
    const sc_predicate *ground;
} boulder;

static const void *read_boulder(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    boulder *made = SC_NEW_SETTINGS(loader, boulder);
    made->state = sc_doc_state(doc, json, "state");
    made->ground = sc_doc_predicate(loader, doc, json, "can_place_on");
    return made;
}

static bool place_boulder(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    const boulder *self = settings;
    while (origin.y > level->min_y + 3 &&
           !sc_predicate_holds(level, self->ground, sc_below(origin)))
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
                sc_worldgen_write(level, pos, self->state, SC_TELL_NEIGHBOURS);
        origin.x += sc_random_below(random, 2) - 1;
        origin.y -= sc_random_below(random, 2);
        origin.z += sc_random_below(random, 2) - 1;
    }
    return true;
}

static const void *read_layer(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_layer_settings *made = SC_NEW_SETTINGS(loader, sc_layer_settings);
    made->height = sc_doc_int(doc, json, "height", 0, SC_MAX_HEIGHT);
    made->state = sc_doc_state(doc, json, "state");
    return made;
}

static bool place_layer(sc_worldgen_level *level, const void *settings, sc_random *random,
                        sc_pos origin) {
    const sc_layer_settings *layer = settings;
    for (int32_t i = 0; i < SC_COLUMNS; i++) {
        sc_pos pos = {origin.x + i / 16, level->min_y + layer->height, origin.z + i % 16};
        if (sc_worldgen_is_air(level, pos))
            sc_worldgen_set_state(level, pos, layer->state);
    }
    return true;
}

const sc_feature_type sc_simple_feature_types[] = {
    {"simple_block", read_single, place_single},
    {"block_column", read_column, place_column},
    {"disk", read_disk, place_disk},
    {"block_pile", read_pile, place_pile},
    {"block_blob", read_boulder, place_boulder},
    {"fill_layer", read_layer, place_layer},
    {0},
};
