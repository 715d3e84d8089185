// The Nether's rock features: the lava deltas, the blobs that replace netherrack, and glowstone.
// Basalt columns and pillars are in columns.c.
#include "worldgen/features/types.h"

typedef struct {
    sc_state contents, rim;
    sc_int_provider size, rim_size;
    sc_block_set kept;
} delta_config;

static const void *read_delta(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    delta_config *made = SC_NEW_CONFIG(loader, delta_config);
    made->kept = sc_implied_blocks(loader, doc, SC_FORTRESS_AND_BEDROCK);
    made->contents = sc_doc_state(doc, json, "contents");
    made->rim = sc_doc_state(doc, json, "rim");
    made->size = sc_doc_int_provider(loader->arena, doc, json, "size", 0, 16);
    made->rim_size = sc_doc_int_provider(loader->arena, doc, json, "rim_size", 0, 16);
    return made;
}

// A delta's block needs air above it and none on its other five sides.
static bool can_hold_delta(const sc_worldgen_level *level, const delta_config *self, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(level, pos);
    if (sc_state_is(state, sc_state_block[self->contents]) ||
        sc_block_set_contains(&self->kept, state))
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

typedef struct {
    const sc_state_provider *block;
    sc_block_set neighbours;
    const sc_block_predicate *can_replace;
    sc_int_provider attempts, xz_offset, y_offset;
} spread_config;

static const void *read_spread(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    spread_config *made = SC_NEW_CONFIG(loader, spread_config);
    made->block = sc_doc_state_provider(loader, doc, json, "block");
    made->neighbours = sc_doc_blocks(loader, doc, json, "accepted_neighbors");
    made->can_replace = sc_doc_block_predicate(loader, doc, json, "can_replace");
    made->attempts = sc_doc_int_provider(loader->arena, doc, json, "attempts", 1, 3000);
    made->xz_offset = sc_doc_int_provider(loader->arena, doc, json, "xz_offset", -16, 16);
    made->y_offset = sc_doc_int_provider(loader->arena, doc, json, "y_offset", -16, 16);
    return made;
}

// random_neighbor_spread: a block at the origin, whatever is there, and then tries around it that
// succeed where they touch exactly one accepted block. Glowstone is made with it, with other draws
// than glowstone_blob's.
static bool place_spread(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos origin) {
    const spread_config *self = config;
    sc_worldgen_set_state(level, origin, sc_draw_state(level, self->block, random, origin));
    for (int32_t left = sc_draw_int(&self->attempts, random); left > 0; left--) {
        sc_pos pos = origin;
        pos.x += sc_draw_int(&self->xz_offset, random);
        pos.y += sc_draw_int(&self->y_offset, random);
        pos.z += sc_draw_int(&self->xz_offset, random);
        if (!sc_block_predicate_holds(level, self->can_replace, pos))
            continue;
        int touching = 0;
        SC_EACH_SIDE (side)
            touching +=
                sc_block_set_contains(&self->neighbours, sc_worldgen_beside(level, pos, side));
        if (touching == 1)
            sc_worldgen_set_state(level, pos, sc_draw_state(level, self->block, random, pos));
    }
    return true;
}

const sc_feature_type sc_nether_feature_types[] = {
    {"delta_feature", read_delta, place_delta},
    {"netherrack_replace_blobs", read_replace_blobs, place_replace_blobs},
    {"glowstone_blob", NULL, place_glowstone},
    {"random_neighbor_spread", read_spread, place_spread},
    {0},
};
