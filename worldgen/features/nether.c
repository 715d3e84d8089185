// The Nether's rock features: basalt columns and pillars, the lava deltas, the blobs that replace
// netherrack, and glowstone.
#include "worldgen/features/types.h"

// The blocks that basalt columns and deltas must both leave alone.
static bool is_fortress_or_bedrock(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_BEDROCK:
    case SC_BLOCK_NETHER_BRICKS:
    case SC_BLOCK_NETHER_BRICK_FENCE:
    case SC_BLOCK_NETHER_BRICK_STAIRS:
    case SC_BLOCK_NETHER_WART:
    case SC_BLOCK_CHEST:
    case SC_BLOCK_SPAWNER: return true;
    default: return false;
    }
}

typedef struct {
    sc_int_provider reach, height;
} basalt_columns_config;

static const void *read_basalt_columns(sc_feature_loader *loader, const sc_doc *doc,
                                       const cJSON *json) {
    basalt_columns_config *made = SC_NEW_CONFIG(loader, basalt_columns_config);
    made->reach = sc_doc_int_provider(loader->arena, doc, json, "reach", 0, 3);
    made->height = sc_doc_int_provider(loader->arena, doc, json, "height", 1, 10);
    return made;
}

// Whether a column may neither stand on this block nor rise through it.
static bool stops_column(sc_state state) {
    return sc_state_is(state, SC_BLOCK_LAVA) || sc_state_is(state, SC_BLOCK_MAGMA_BLOCK) ||
           sc_state_is(state, SC_BLOCK_SOUL_SAND) || is_fortress_or_bedrock(state);
}

static bool is_air_or_lava_sea(const sc_worldgen_level *level, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    return sc_state_has(state, SC_IS_AIR) ||
           (sc_state_is(state, SC_BLOCK_LAVA) && pos.y <= level->world->sea_level);
}

static bool can_place_column_at(const sc_worldgen_level *level, sc_pos pos) {
    sc_state below = sc_worldgen_beside(level, pos, SC_DOWN);
    return !sc_state_has(below, SC_IS_AIR) && !stops_column(below) &&
           is_air_or_lava_sea(level, pos);
}

// Moves `pos` to the surface, by at most `tries` blocks: down to the ground if it starts in the
// open, and up to air if it starts in the ground. Returns false if it finds none.
static bool find_surface(const sc_worldgen_level *level, sc_pos *pos, int32_t tries) {
    if (is_air_or_lava_sea(level, *pos)) {
        for (; tries > 0 && pos->y > level->min_y + 1; tries--, pos->y--)
            if (can_place_column_at(level, *pos))
                return true;
        return false;
    }
    for (; tries > 0 && pos->y < level->end_y && !stops_column(sc_worldgen_get_block(level, *pos));
         tries--, pos->y++)
        if (sc_worldgen_is_air(level, *pos))
            return true;
    return false;
}

// Places a square of basalt columns, which get shorter away from the centre. A column may look for
// the surface only as far as its distance from the centre, so the middle one is never placed.
static bool place_column_cluster(sc_worldgen_level *level, sc_pos centre, int32_t height,
                                 int32_t reach) {
    sc_block_box square = sc_block_box_around(centre, reach, 0, reach);
    bool any = false;
    SC_EACH_POS (column, square) {
        int32_t distance = sc_manhattan(column, centre);
        sc_pos pos = column;
        if (!find_surface(level, &pos, distance))
            continue;
        for (int32_t top = pos.y + height - distance / 2; pos.y <= top; pos.y++) {
            if (is_air_or_lava_sea(level, pos))
                any |= sc_worldgen_write(level, pos, sc_default_state(SC_BLOCK_BASALT),
                                         SC_UPDATE_NEIGHBOURS);
            else if (!sc_worldgen_is(level, pos, SC_BLOCK_BASALT))
                break;
        }
    }
    return any;
}

// basalt_columns (BasaltColumnsFeature): many clusters of columns around the origin, lower the
// further out they are. Nine times in ten there are 50 close together, and otherwise 15 spread
// wider.
static bool place_basalt_columns(sc_worldgen_level *level, const void *config, sc_random *random,
                                 sc_pos origin) {
    const basalt_columns_config *self = config;
    if (!can_place_column_at(level, origin))
        return false;
    int32_t height = sc_draw_int(&self->height, random);
    bool is_dense = sc_random_float(random) < 0.9F, any = false;
    int32_t spread = MIN(height, is_dense ? 5 : 8);
    for (int32_t left = is_dense ? 50 : 15; left > 0; left--) {
        sc_pos pos = origin;
        pos.x += sc_random_inclusive(random, -spread, spread);
        // This adds 0, but the game makes the draw.
        pos.y += sc_random_below(random, 1);
        pos.z += sc_random_inclusive(random, -spread, spread);
        int32_t own_height = height - sc_manhattan(pos, origin);
        if (own_height >= 0)
            any |= place_column_cluster(level, pos, own_height, sc_draw_int(&self->reach, random));
    }
    return any;
}

// Scatters basalt on the ground around the foot of a pillar, more thinly toward the corners.
static void place_pillar_base(sc_worldgen_level *level, sc_random *random, sc_pos foot) {
    for (int32_t x = -3; x <= 3; x++) {
        for (int32_t z = -3; z <= 3; z++) {
            if (sc_random_below(random, 10) >= 10 - ABS(x * z))
                continue;
            sc_pos pos = sc_offset(foot, x, 0, z);
            while (pos.y > foot.y - 3 && sc_worldgen_is_air(level, sc_below(pos)))
                pos.y--;
            if (!sc_worldgen_is_air(level, sc_below(pos)))
                sc_worldgen_set_block(level, pos, SC_BLOCK_BASALT);
        }
    }
}

// basalt_pillar: a pillar from the ceiling down to the floor. A rib runs down each of its four
// sides, and has one chance in ten of ending at each block.
static bool place_basalt_pillar(sc_worldgen_level *level, const void *config, sc_random *random,
                                sc_pos origin) {
    if (!sc_worldgen_is_air(level, origin) || sc_worldgen_is_air(level, sc_above(origin)))
        return false;
    bool has_ended[SC_DIRECTIONS] = {false}; // the rib on that side
    sc_pos pos = origin;
    for (; sc_worldgen_is_air(level, pos); pos.y--) {
        if (!sc_worldgen_holds_y(level, pos.y))
            return true;
        sc_worldgen_set_block(level, pos, SC_BLOCK_BASALT);
        for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++) {
            if (has_ended[side])
                continue;
            if (sc_random_below(random, 10) == 0)
                has_ended[side] = true;
            else
                sc_worldgen_set_block(level, sc_step(pos, side), SC_BLOCK_BASALT);
        }
    }
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++)
        if (sc_random_bool(random))
            sc_worldgen_set_block(level, sc_step(sc_above(pos), side), SC_BLOCK_BASALT);
    place_pillar_base(level, random, pos);
    return true;
}

typedef struct {
    sc_state contents, rim;
    sc_int_provider size, rim_size;
} delta_config;

static const void *read_delta(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    delta_config *made = SC_NEW_CONFIG(loader, delta_config);
    made->contents = sc_doc_state(doc, json, "contents");
    made->rim = sc_doc_state(doc, json, "rim");
    made->size = sc_doc_int_provider(loader->arena, doc, json, "size", 0, 16);
    made->rim_size = sc_doc_int_provider(loader->arena, doc, json, "rim_size", 0, 16);
    return made;
}

// A delta's block needs air above it and none on its other five sides.
static bool can_hold_delta(const sc_worldgen_level *level, const delta_config *self, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    if (sc_state_is(state, sc_state_block[self->contents]) || is_fortress_or_bedrock(state))
        return false;
    SC_EACH_SIDE (side)
        if (sc_worldgen_is_air(level, sc_step(pos, side)) != (side == SC_UP))
            return false;
    return true;
}

// Places a block of rim at `pos` and one of the contents at `shift` from it, so that the rim shows
// on one side of the pool. Returns whether it placed either.
static bool place_delta_block(sc_worldgen_level *level, const delta_config *self, sc_pos pos,
                              sc_pos shift) {
    if (!can_hold_delta(level, self, pos))
        return false;
    bool has_rim = shift.x && shift.z;
    if (has_rim)
        sc_worldgen_write(level, pos, self->rim, SC_UPDATE_NEIGHBOURS);
    pos = sc_pos_add(pos, shift);
    if (!can_hold_delta(level, self, pos))
        return has_rim;
    bool has_contents = sc_worldgen_write(level, pos, self->contents, SC_UPDATE_NEIGHBOURS);
    return has_contents || has_rim;
}

// delta_feature (DeltaFeature): a shallow pool set into the floor. Blocks are visited in rings of
// growing Manhattan distance, in the order of BlockPos.withinManhattan. The order matters, because
// each write changes which later blocks can hold the delta.
static bool place_delta(sc_worldgen_level *level, const void *config, sc_random *random,
                        sc_pos origin) {
    const delta_config *self = config;
    sc_pos shift = {0};
    if (sc_random_double(random) < 0.9) {
        shift.x = sc_draw_int(&self->rim_size, random);
        shift.z = sc_draw_int(&self->rim_size, random);
    }
    int32_t x_size = sc_draw_int(&self->size, random), z_size = sc_draw_int(&self->size, random);
    bool any = false;
    for (int32_t ring = 0; ring <= MAX(x_size, z_size); ring++) {
        for (int32_t x = -MIN(x_size, ring); x <= MIN(x_size, ring); x++) {
            int32_t z = ring - ABS(x);
            if (z <= z_size)
                any |= place_delta_block(level, self, sc_offset(origin, x, 0, z), shift);
            if (z <= z_size && z != 0)
                any |= place_delta_block(level, self, sc_offset(origin, x, 0, -z), shift);
        }
    }
    return any;
}

typedef struct {
    sc_block target;
    sc_state state;
    sc_int_provider radius;
} replace_blobs_config;

static const void *read_replace_blobs(sc_feature_loader *loader, const sc_doc *doc,
                                      const cJSON *json) {
    replace_blobs_config *made = SC_NEW_CONFIG(loader, replace_blobs_config);
    made->target = sc_state_block[sc_doc_state(doc, json, "target")];
    made->state = sc_doc_state(doc, json, "state");
    made->radius = sc_doc_int_provider(loader->arena, doc, json, "radius", 0, 12);
    return made;
}

// netherrack_replace_blobs (ReplaceBlobsFeature): goes down to the first target block, and replaces
// the targets in an octahedron around it, clipped to a radius along each axis.
static bool place_replace_blobs(sc_worldgen_level *level, const void *config, sc_random *random,
                                sc_pos origin) {
    const replace_blobs_config *self = config;
    origin.y = MIN(origin.y, level->end_y - 1);
    while (origin.y > level->min_y + 1 && !sc_worldgen_is(level, origin, self->target))
        origin.y--;
    if (origin.y <= level->min_y + 1)
        return false;
    int32_t x_size = sc_draw_int(&self->radius, random),
            y_size = sc_draw_int(&self->radius, random),
            z_size = sc_draw_int(&self->radius, random),
            max_size = MAX(MAX(x_size, y_size), z_size);
    for (int32_t y = -y_size; y <= y_size; y++) {
        for (int32_t z = -z_size; z <= z_size; z++) {
            int32_t reach = MIN(x_size, max_size - ABS(y) - ABS(z));
            for (int32_t x = -reach; x <= reach; x++)
                if (sc_worldgen_is(level, sc_offset(origin, x, y, z), self->target))
                    sc_worldgen_write(level, sc_offset(origin, x, y, z), self->state,
                                      SC_UPDATE_NEIGHBOURS);
        }
    }
    return true;
}

// glowstone_blob: starts under the ceiling, then makes 1,500 tries below it. A try adds a block
// only if it touches exactly one other, which gives the branching shape.
static bool place_glowstone(sc_worldgen_level *level, const void *config, sc_random *random,
                            sc_pos origin) {
    sc_block above = sc_state_block[sc_worldgen_beside(level, origin, SC_UP)];
    if (!sc_worldgen_is_air(level, origin) ||
        (above != SC_BLOCK_NETHERRACK && above != SC_BLOCK_BASALT && above != SC_BLOCK_BLACKSTONE))
        return false;
    sc_worldgen_set_block(level, origin, SC_BLOCK_GLOWSTONE);
    for (int i = 0; i < 1500; i++) {
        sc_pos pos = origin;
        pos.x += sc_draw_spread(random, 8);
        pos.y -= sc_random_below(random, 12);
        pos.z += sc_draw_spread(random, 8);
        if (!sc_worldgen_is_air(level, pos))
            continue;
        int touching = 0;
        SC_EACH_SIDE (side)
            touching += sc_worldgen_is(level, sc_step(pos, side), SC_BLOCK_GLOWSTONE);
        if (touching == 1)
            sc_worldgen_set_block(level, pos, SC_BLOCK_GLOWSTONE);
    }
    return true;
}

const sc_feature_type sc_nether_feature_types[] = {
    {"basalt_columns", read_basalt_columns, place_basalt_columns},
    {"basalt_pillar", NULL, place_basalt_pillar},
    {"delta_feature", read_delta, place_delta},
    {"netherrack_replace_blobs", read_replace_blobs, place_replace_blobs},
    {"glowstone_blob", NULL, place_glowstone},
    {0},
};
