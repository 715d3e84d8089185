// Patches of new ground on a floor or a ceiling, with a feature growing here and there on them.
#include "worldgen/features/plants/types.h"

typedef struct {
    sc_block_set replaceable;
    const sc_state_provider *ground;
    const sc_placed_feature *plant;
    sc_direction inward;
    sc_int_provider depth, radius;
    int32_t range;
    float deeper_chance, rim_chance, plant_chance;
} patch;

const void *sc_read_vegetation_patch(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *json) {
    static const char *const surfaces[] = {[SC_DOWN] = "floor", [SC_UP] = "ceiling"};
    patch *self = SC_NEW_SETTINGS(loader, patch);
    self->replaceable = sc_doc_blocks(loader, doc, json, "replaceable");
    self->ground = sc_doc_state_provider(loader, doc, json, "ground_state");
    self->plant = sc_doc_placed_feature(loader, doc, json, "vegetation_feature");
    self->inward = (sc_direction)sc_doc_choice(doc, json, "surface", "surface", surfaces, 2);
    self->depth = sc_doc_int_provider(loader->arena, doc, json, "depth", 1, 128);
    self->radius = sc_doc_int_provider(loader->arena, doc, json, "xz_radius",
                                       -SC_FARTHEST_PLANT_REACH, SC_FARTHEST_PLANT_REACH);
    self->range = sc_doc_int(doc, json, "vertical_range", 1, 256);
    self->deeper_chance = sc_doc_chance(doc, json, "extra_bottom_block_chance");
    self->rim_chance = sc_doc_chance(doc, json, "extra_edge_column_chance");
    self->plant_chance = sc_doc_chance(doc, json, "vegetation_chance");
    return self;
}

// Moves to the block under the air that is nearest. False if that is no firm surface.
static bool find_surface(const sc_worldgen_level *level, const patch *self, sc_pos *pos) {
    int32_t step = sc_sign_of(self->inward);
    for (int32_t i = 0; i < self->range && sc_worldgen_is_air(level, *pos); i++)
        pos->y += step;
    for (int32_t i = 0; !sc_worldgen_is_air(level, *pos); i++, pos->y -= step)
        if (i == self->range)
            return false;
    pos->y += step;
    return sc_face_sturdy(sc_worldgen_get_block(level, *pos), sc_opposite(self->inward));
}

// A block that is the ground already uses up a layer, and the column goes no deeper for it.
static bool lay_column(sc_worldgen_level *level, const patch *self, sc_random *random, sc_pos pos) {
    int32_t depth = sc_draw_int(&self->depth, random);
    depth += self->deeper_chance > 0 && sc_draw_under(random, self->deeper_chance);
    for (int32_t layer = 0; layer < depth; layer++) {
        sc_state ground = sc_draw_state(level, self->ground, random, pos),
                 old = sc_worldgen_get_block(level, pos);
        if (sc_same_block(ground, old))
            continue;
        if (!sc_block_set_holds(&self->replaceable, old))
            return layer > 0;
        sc_worldgen_set_state(level, pos, ground);
        pos = sc_step(pos, self->inward);
    }
    return true;
}

// Returns the top block of each column, in a set's order.
static sc_positions lay_ground(sc_worldgen_level *level, const patch *self, sc_random *random,
                               sc_pos origin) {
    g_auto(sc_pos_set) surface = {.order = level->set_order};
    int32_t x_radius = sc_draw_int(&self->radius, random) + 1;
    int32_t z_radius = sc_draw_int(&self->radius, random) + 1;
    for (int32_t x = -x_radius; x <= x_radius; x++)
        for (int32_t z = -z_radius; z <= z_radius; z++) {
            int rims = (abs(x) == x_radius) + (abs(z) == z_radius);
            if (rims == 2 ||
                (rims && (self->rim_chance == 0 || sc_random_float(random) > self->rim_chance)))
                continue;
            sc_pos pos = sc_offset(origin, x, 0, z);
            if (find_surface(level, self, &pos) && lay_column(level, self, random, pos))
                sc_pos_set_add(&surface, pos);
        }
    return sc_pos_set_list(&surface);
}

static bool grow_on(sc_worldgen_level *level, const patch *self, sc_random *random, sc_pos ground) {
    return self->plant_chance > 0 && sc_draw_under(random, self->plant_chance) &&
           sc_place_placed(level, self->plant, random, sc_step(ground, sc_opposite(self->inward)));
}

bool sc_place_dry_patch(sc_worldgen_level *level, const void *settings, sc_random *random,
                        sc_pos origin) {
    sc_positions surface = lay_ground(level, settings, random, origin);
    for (size_t i = 0; i < surface.count; i++)
        grow_on(level, settings, random, surface.items[i]);
    g_free(surface.items);
    return surface.count > 0;
}

static bool holds_water(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (side != SC_UP &&
            !sc_face_sturdy(sc_worldgen_beside(level, pos, side), sc_opposite(side)))
            return false;
    }
    return true;
}

bool sc_place_flooded_patch(sc_worldgen_level *level, const void *settings, sc_random *random,
                            sc_pos origin) {
    sc_positions surface = lay_ground(level, settings, random, origin);
    g_auto(sc_pos_set) basin = {.order = level->set_order};
    for (size_t i = 0; i < surface.count; i++)
        if (holds_water(level, surface.items[i]))
            sc_pos_set_add(&basin, surface.items[i]);
    g_free(surface.items);
    g_autofree sc_pos *pool = sc_pos_set_list(&basin).items;
    for (size_t i = 0; i < basin.count; i++)
        sc_worldgen_set_block(level, pool[i], SC_BLOCK_WATER);
    for (size_t i = 0; i < basin.count; i++) {
        if (!grow_on(level, settings, random, sc_below(pool[i])))
            continue;
        sc_state dry = sc_worldgen_get_block(level, pool[i]),
                 wet = sc_state_with_flag(dry, SC_PROPERTY_WATERLOGGED, true);
        if (wet != dry)
            sc_worldgen_set_state(level, pool[i], wet);
    }
    return basin.count > 0;
}
