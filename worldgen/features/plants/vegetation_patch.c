// vegetation_patch and waterlogged_vegetation_patch, as for the moss and clay of lush caves: a
// patch of new ground on a floor or a ceiling, with another feature placed here and there on it.
#include "worldgen/features/plants/types.h"

typedef struct {
    sc_block_set replaceable;
    const sc_state_provider *ground;
    const sc_placed_feature *vegetation;
    sc_direction inward; // into the surface: down for a floor, up for a ceiling
    sc_int_provider depth, radius;
    int32_t range; // how far up or down a column looks for the surface
    float extra_bottom_chance, edge_column_chance, vegetation_chance;
} vegetation_patch_config;

const void *sc_read_vegetation_patch(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *json) {
    static const char *const surfaces[] = {[SC_DOWN] = "floor", [SC_UP] = "ceiling"};
    vegetation_patch_config *self = SC_NEW_CONFIG(loader, vegetation_patch_config);
    self->replaceable = sc_doc_blocks(loader, doc, json, "replaceable");
    self->ground = sc_doc_state_provider(loader, doc, json, "ground_state");
    self->vegetation = sc_doc_placed_feature(loader, doc, json, "vegetation_feature");
    self->inward = (sc_direction)sc_doc_choice(doc, json, "surface", "surface", surfaces, 2);
    self->depth = sc_doc_int_provider(loader->arena, doc, json, "depth", 1, 128);
    self->radius = sc_doc_int_provider(loader->arena, doc, json, "xz_radius", -SC_MAX_PLANT_REACH,
                                       SC_MAX_PLANT_REACH);
    self->range = sc_doc_int(doc, json, "vertical_range", 1, 256);
    self->extra_bottom_chance = sc_doc_chance(doc, json, "extra_bottom_block_chance");
    self->edge_column_chance = sc_doc_chance(doc, json, "extra_edge_column_chance");
    self->vegetation_chance = sc_doc_chance(doc, json, "vegetation_chance");
    return self;
}

// Moves `pos` inward through air, or outward through blocks, to the first block of the surface.
// Returns false if there is none in range, or if its face is not sturdy.
static bool find_surface(const sc_worldgen_level *level, const vegetation_patch_config *self,
                         sc_pos *pos) {
    int32_t step = sc_sign_of(self->inward);
    for (int32_t i = 0; i < self->range && sc_worldgen_is_air(level, *pos); i++)
        pos->y += step;
    for (int32_t i = 0; !sc_worldgen_is_air(level, *pos); i++, pos->y -= step)
        if (i == self->range)
            return false;
    pos->y += step;
    return sc_face_sturdy(sc_worldgen_get_block(level, *pos), sc_opposite(self->inward));
}

// Replaces the blocks of one column with the ground, and returns whether the column is part of the
// patch. As in the game, a block that is the ground already uses up a layer without moving the
// position on.
static bool lay_column(sc_worldgen_level *level, const vegetation_patch_config *self,
                       sc_random *random, sc_pos pos) {
    int32_t depth = sc_draw_int(&self->depth, random);
    if (self->extra_bottom_chance > 0 && sc_draw_chance(random, self->extra_bottom_chance))
        depth++;
    for (int32_t layer = 0; layer < depth; layer++) {
        sc_state ground = sc_draw_state(level, self->ground, random, pos),
                 old = sc_worldgen_get_block(level, pos);
        if (sc_same_block(ground, old))
            continue;
        if (!sc_block_set_contains(&self->replaceable, old))
            return layer > 0;
        sc_worldgen_set_state(level, pos, ground);
        pos = sc_step(pos, self->inward);
    }
    return true;
}

// Places the ground: a rectangle without corners, whose edge columns are left to chance. Returns
// the surface block of each column, in the order of the game's hash set, which decides where the
// vegetation's draws fall. The caller owns the list.
static sc_positions lay_ground(sc_worldgen_level *level, const vegetation_patch_config *self,
                               sc_random *random, sc_pos origin) {
    g_auto(sc_pos_set) surface = {.order = level->set_order};
    int32_t x_radius = sc_draw_int(&self->radius, random) + 1;
    int32_t z_radius = sc_draw_int(&self->radius, random) + 1;
    for (int32_t x = -x_radius; x <= x_radius; x++)
        for (int32_t z = -z_radius; z <= z_radius; z++) {
            int edges = (abs(x) == x_radius) + (abs(z) == z_radius);
            if (edges == 2 || (edges && (self->edge_column_chance == 0 ||
                                         sc_random_float(random) > self->edge_column_chance)))
                continue;
            sc_pos pos = sc_offset(origin, x, 0, z);
            if (find_surface(level, self, &pos) && lay_column(level, self, random, pos))
                sc_pos_set_add(&surface, pos);
        }
    return sc_pos_set_list(&surface);
}

static bool try_vegetation(sc_worldgen_level *level, const vegetation_patch_config *self,
                           sc_random *random, sc_pos ground) {
    return self->vegetation_chance > 0 && sc_draw_chance(random, self->vegetation_chance) &&
           sc_place_placed_feature(level, self->vegetation, random,
                                   sc_step(ground, sc_opposite(self->inward)));
}

bool sc_place_vegetation_patch(sc_worldgen_level *level, const void *config, sc_random *random,
                               sc_pos origin) {
    SC_AUTO sc_positions surface = lay_ground(level, config, random, origin);
    for (size_t i = 0; i < surface.count; i++)
        try_vegetation(level, config, random, surface.items[i]);
    return surface.count > 0;
}

// Whether water there would be held in by sturdy faces below and on all four sides.
static bool holds_water(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (side != SC_UP &&
            !sc_face_sturdy(sc_worldgen_beside(level, pos, side), sc_opposite(side)))
            return false;
    }
    return true;
}

// Turns the enclosed blocks of the surface into water, and places the vegetation in that water.
bool sc_place_waterlogged_vegetation_patch(sc_worldgen_level *level, const void *config,
                                           sc_random *random, sc_pos origin) {
    SC_AUTO sc_positions surface = lay_ground(level, config, random, origin);
    g_auto(sc_pos_set) basin = {.order = level->set_order};
    for (size_t i = 0; i < surface.count; i++)
        if (holds_water(level, surface.items[i]))
            sc_pos_set_add(&basin, surface.items[i]);
    SC_AUTO sc_positions pool = sc_pos_set_list(&basin);
    for (size_t i = 0; i < pool.count; i++)
        sc_worldgen_set_block(level, pool.items[i], SC_BLOCK_WATER);
    for (size_t i = 0; i < pool.count; i++) {
        sc_pos pos = pool.items[i];
        if (!try_vegetation(level, config, random, sc_below(pos)))
            continue;
        sc_state dry = sc_worldgen_get_block(level, pos),
                 wet = sc_state_with_flag(dry, SC_PROPERTY_WATERLOGGED, true);
        if (wet != dry)
            sc_worldgen_set_state(level, pos, wet);
    }
    return pool.count > 0;
}
