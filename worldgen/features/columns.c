// Features that raise or hang columns: clusters of stepped columns, and pillars with the patch of
// blocks at their foot. Older versions have them only for the Nether's basalt.
#include "worldgen/features/types.h"

typedef struct {
    const sc_state_provider *block;
    const sc_block_predicate *can_replace; // NULL for air and the lava sea
    const sc_block_predicate *continues_through;
    sc_block_set obstacles; // a column may neither stand on these nor rise through them
    sc_int_provider height, column_reach, cluster_reach, column_count;
} cluster_config;

static const void *read_basalt_columns(sc_feature_loader *loader, const sc_doc *doc,
                                       const cJSON *json) {
    cluster_config *made = SC_NEW_CONFIG(loader, cluster_config);
    made->block = sc_simple_provider(loader, sc_default_state(SC_BLOCK_BASALT));
    made->continues_through =
        sc_predicate_of_blocks(loader, sc_implied_blocks(loader, doc, "basalt"));
    made->obstacles =
        sc_implied_blocks(loader, doc, "lava magma_block soul_sand " SC_FORTRESS_AND_BEDROCK);
    made->column_reach = sc_doc_int_provider(loader->arena, doc, json, "reach", 0, 3);
    made->height = sc_doc_int_provider(loader->arena, doc, json, "height", 1, 10);
    return made;
}

static const void *read_cluster(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    cluster_config *made = SC_NEW_CONFIG(loader, cluster_config);
    made->block = sc_doc_state_provider(loader, doc, json, "block");
    made->can_replace = sc_doc_block_predicate(loader, doc, json, "can_replace");
    made->continues_through = sc_doc_block_predicate(loader, doc, json, "continue_through");
    made->obstacles = sc_doc_blocks(loader, doc, json, "cannot_place_on");
    made->height = sc_doc_int_provider(loader->arena, doc, json, "height", 1, 10);
    made->column_reach = sc_doc_int_provider(loader->arena, doc, json, "column_reach", 0, 3);
    made->cluster_reach = sc_doc_int_provider(loader->arena, doc, json, "cluster_reach", 0, 13);
    made->column_count = sc_doc_int_provider(loader->arena, doc, json, "column_count", 1, 150);
    return made;
}

// One cluster while it is being placed.
typedef struct {
    sc_worldgen_level *level;
    const cluster_config *config;
    sc_random *random;
    sc_pos origin;
} cluster;

static bool can_replace(const cluster *self, sc_pos pos) {
    if (self->config->can_replace)
        return sc_block_predicate_holds(self->level, self->config->can_replace, pos);
    sc_state state = sc_worldgen_get_block(self->level, pos);
    return sc_state_has(state, SC_IS_AIR) ||
           (sc_state_is(state, SC_BLOCK_LAVA) && pos.y <= self->level->world->sea_level);
}

static bool can_stand_at(const cluster *self, sc_pos pos) {
    sc_state below = sc_worldgen_beside(self->level, pos, SC_DOWN);
    return !sc_state_has(below, SC_IS_AIR) &&
           !sc_block_set_contains(&self->config->obstacles, below) && can_replace(self, pos);
}

// Moves `pos` to the surface, by at most `tries` blocks: down to the ground if it starts in the
// open, and up to air if it starts in the ground. Returns false if it finds none.
static bool find_surface(const cluster *self, sc_pos *pos, int32_t tries) {
    if (can_replace(self, *pos)) {
        for (; tries > 0 && pos->y > self->level->min_y + 1; tries--, pos->y--)
            if (can_stand_at(self, *pos))
                return true;
        return false;
    }
    for (; tries > 0 && pos->y < self->level->end_y; tries--, pos->y++) {
        sc_state state = sc_worldgen_get_block(self->level, *pos);
        if (sc_block_set_contains(&self->config->obstacles, state))
            return false;
        if (sc_state_has(state, SC_IS_AIR))
            return true;
    }
    return false;
}

// Places a square of columns, which get shorter away from the centre. A column may look for the
// surface only as far as its distance from the centre, so the middle one is never placed.
static bool place_square(const cluster *self, sc_pos centre, int32_t height, int32_t reach) {
    sc_worldgen_level *level = self->level;
    sc_block_box square = sc_block_box_around(centre, reach, 0, reach);
    bool any = false;
    SC_EACH_POS (column, square) {
        int32_t distance = sc_manhattan(column, centre);
        sc_pos pos = column;
        if (!find_surface(self, &pos, distance))
            continue;
        for (int32_t top = pos.y + height - distance / 2; pos.y <= top; pos.y++) {
            if (can_replace(self, pos))
                any |= sc_worldgen_write(
                    level, pos, sc_draw_state(level, self->config->block, self->random, pos),
                    SC_UPDATE_NEIGHBOURS);
            else if (!sc_block_predicate_holds(level, self->config->continues_through, pos))
                break;
        }
    }
    return any;
}

// Places `count` squares around the origin, lower the further out they are.
static bool place_squares(const cluster *self, int32_t height, int32_t reach, int32_t count) {
    int32_t spread = MIN(height, reach);
    bool any = false;
    for (; count > 0; count--) {
        sc_pos pos = self->origin;
        pos.x += sc_random_inclusive(self->random, -spread, spread);
        // This adds 0, but the game makes the draw.
        pos.y += sc_random_below(self->random, 1);
        pos.z += sc_random_inclusive(self->random, -spread, spread);
        int32_t own_height = height - sc_manhattan(pos, self->origin);
        if (own_height >= 0)
            any |= place_square(self, pos, own_height,
                                sc_draw_int(&self->config->column_reach, self->random));
    }
    return any;
}

// basalt_columns (BasaltColumnsFeature): nine times in ten there are 50 squares close together, and
// otherwise 15 spread wider.
static bool place_basalt_columns(sc_worldgen_level *level, const void *config, sc_random *random,
                                 sc_pos origin) {
    cluster self = {level, config, random, origin};
    if (!can_stand_at(&self, origin))
        return false;
    int32_t height = sc_draw_int(&self.config->height, random);
    if (sc_random_float(random) < 0.9F)
        return place_squares(&self, height, 5, 50);
    return place_squares(&self, height, 8, 15);
}

// stepped_column_cluster.
static bool place_cluster(sc_worldgen_level *level, const void *config, sc_random *random,
                          sc_pos origin) {
    cluster self = {level, config, random, origin};
    if (!can_stand_at(&self, origin))
        return false;
    int32_t height = sc_draw_int(&self.config->height, random);
    int32_t reach = sc_draw_int(&self.config->cluster_reach, random);
    return place_squares(&self, height, reach, sc_draw_int(&self.config->column_count, random));
}

// A patchy square reaches `size` blocks from its middle, and is thinner toward its corners.
static bool draw_in_patchy_square(sc_random *random, int32_t size, int32_t x, int32_t z) {
    int32_t odds = size * size + 1;
    return sc_random_below(random, odds) < odds - ABS(x * z);
}

// Scatters basalt on the ground around the foot of a pillar, more thinly toward the corners.
static void place_pillar_base(sc_worldgen_level *level, sc_random *random, sc_pos foot) {
    for (int32_t x = -3; x <= 3; x++) {
        for (int32_t z = -3; z <= 3; z++) {
            if (!draw_in_patchy_square(random, 3, x, z))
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
    const sc_state_provider *block;
    const sc_block_predicate *projects_through;
    sc_int_provider size;
    int32_t max_drop;
} patchy_square_config;

static const void *read_patchy_square(sc_feature_loader *loader, const sc_doc *doc,
                                      const cJSON *json) {
    patchy_square_config *made = SC_NEW_CONFIG(loader, patchy_square_config);
    made->block = sc_doc_state_provider(loader, doc, json, "block");
    made->projects_through = sc_doc_block_predicate(loader, doc, json, "project_through");
    made->size = sc_doc_int_provider(loader->arena, doc, json, "size", 1, 16);
    // The game takes one step before it looks at the limit. No drop need be longer than the world.
    int32_t max_drop = sc_doc_int(doc, json, "max_projection_height", 0, INT32_MAX);
    made->max_drop = CLAMP(max_drop, 1, SC_MAX_HEIGHT);
    return made;
}

// projected_random_patchy_square: each block of the square sinks until it has something to stand
// on.
static bool place_patchy_square(sc_worldgen_level *level, const void *config, sc_random *random,
                                sc_pos origin) {
    const patchy_square_config *self = config;
    int32_t size = sc_draw_int(&self->size, random);
    for (int32_t x = -size; x <= size; x++) {
        for (int32_t z = -size; z <= size; z++) {
            if (!draw_in_patchy_square(random, size, x, z))
                continue;
            sc_pos pos = sc_offset(origin, x, 0, z);
            while (pos.y > origin.y - self->max_drop &&
                   sc_block_predicate_holds(level, self->projects_through, sc_below(pos)))
                pos.y--;
            sc_state state = SC_AIR;
            if (sc_try_draw_state(level, self->block, random, pos, &state))
                sc_worldgen_set_state(level, pos, state);
        }
    }
    return true;
}

typedef struct {
    const sc_state_provider *block;
    const sc_block_predicate *can_replace; // NULL for any block
    sc_direction direction;
    float chance_to_continue;
    const sc_placed_feature *cap; // or NULL
} pillar_config;

static const void *read_pillar(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    pillar_config *made = SC_NEW_CONFIG(loader, pillar_config);
    made->block = sc_doc_state_provider(loader, doc, json, "block");
    if (sc_json_get(json, "can_replace"))
        made->can_replace = sc_doc_block_predicate(loader, doc, json, "can_replace");
    made->direction =
        sc_doc_choice(doc, json, "direction", "vertical direction", sc_direction_names, SC_UP + 1);
    made->chance_to_continue = (float)sc_doc_number_or(doc, json, "chance_to_continue", 0, 1, 1);
    if (sc_json_get(json, "cap_feature"))
        made->cap = sc_doc_placed_feature(loader, doc, json, "cap_feature");
    return made;
}

// single_block_pillar: each block draws whether the pillar goes on, even if that is certain. The
// cap is placed at the last block, or just before the origin if there is none.
static bool place_pillar(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos pos) {
    const pillar_config *self = config;
    while ((!self->can_replace || sc_block_predicate_holds(level, self->can_replace, pos)) &&
           sc_random_float(random) < self->chance_to_continue &&
           sc_worldgen_holds_y(level, pos.y)) {
        sc_worldgen_set_state(level, pos, sc_draw_state(level, self->block, random, pos));
        pos = sc_step(pos, self->direction);
    }
    if (self->cap)
        sc_place_placed_feature(level, self->cap, random,
                                sc_step(pos, sc_opposite(self->direction)));
    return true;
}

const sc_feature_type sc_column_feature_types[] = {
    {"basalt_columns", read_basalt_columns, place_basalt_columns},
    {"stepped_column_cluster", read_cluster, place_cluster},
    {"basalt_pillar", NULL, place_basalt_pillar},
    {"projected_random_patchy_square", read_patchy_square, place_patchy_square},
    {"single_block_pillar", read_pillar, place_pillar},
    {0},
};
