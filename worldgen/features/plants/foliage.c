// The foliage placers. Most stack square layers, and differ in their radii and in what they omit.
#include "worldgen/features/plants/tree.h"

typedef enum {
    BLOB,
    BUSH,
    FANCY,
    JUNGLE,
    PINE,
    SPRUCE,
    MEGA_PINE,
    ACACIA,
    DARK_OAK,
    RANDOM_SPREAD,
    CHERRY,
    KINDS
} foliage_kind;

struct sc_foliage_placer {
    foliage_kind kind;
    sc_int_provider radius, offset;
    sc_int_provider height; // for a spruce, of the bare trunk
    int32_t attempts;
    float rim_hole_chance, corner_hole_chance, hanging_chances[2];
};

static const struct {
    const char *key;
    int32_t low, high;
    bool is_fixed;
} heights[KINDS] = {
    [BLOB] = {"height", 0, 16, true},
    [BUSH] = {"height", 0, 16, true},
    [FANCY] = {"height", 0, 16, true},
    [JUNGLE] = {"height", 0, 16, true},
    [PINE] = {"height", 0, 24, false},
    [SPRUCE] = {"trunk_height", 0, 24, false},
    [MEGA_PINE] = {"crown_height", 0, 24, false},
    [RANDOM_SPREAD] = {"foliage_height", 1, 512, false},
    [CHERRY] = {"height", 4, 16, false},
};

const sc_foliage_placer *sc_doc_foliage_placer(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *json) {
    static const char *const names[KINDS] = {
        "blob_foliage_placer",          "bush_foliage_placer",   "fancy_foliage_placer",
        "jungle_foliage_placer",        "pine_foliage_placer",   "spruce_foliage_placer",
        "mega_pine_foliage_placer",     "acacia_foliage_placer", "dark_oak_foliage_placer",
        "random_spread_foliage_placer", "cherry_foliage_placer"};
    sc_foliage_placer *placer = SC_NEW_SETTINGS(loader, sc_foliage_placer);
    foliage_kind kind = placer->kind =
        (foliage_kind)sc_doc_choice(doc, json, "type", "foliage placer", names, KINDS);
    placer->radius =
        sc_doc_int_provider(loader->arena, doc, json, "radius", kind == RANDOM_SPREAD, 16);
    placer->offset = sc_doc_int_provider(loader->arena, doc, json, "offset", 0, 16);
    if (heights[kind].is_fixed)
        sc_doc_int(doc, json, heights[kind].key, heights[kind].low, heights[kind].high);
    if (heights[kind].key)
        placer->height = sc_doc_int_provider(loader->arena, doc, json, heights[kind].key,
                                             heights[kind].low, heights[kind].high);
    if (kind == RANDOM_SPREAD)
        placer->attempts = sc_doc_int(doc, json, "leaf_placement_attempts", 0, 256);
    if (kind == CHERRY) {
        placer->rim_hole_chance = sc_doc_chance(doc, json, "wide_bottom_layer_hole_chance");
        placer->corner_hole_chance = sc_doc_chance(doc, json, "corner_hole_chance");
        placer->hanging_chances[0] = sc_doc_chance(doc, json, "hanging_leaves_chance");
        placer->hanging_chances[1] = sc_doc_chance(doc, json, "hanging_leaves_extension_chance");
    }
    return placer;
}

sc_crown sc_draw_crown(const sc_foliage_placer *placer, sc_random *random, int32_t tree_height) {
    sc_crown crown = {.height = sc_draw_int(&placer->height, random)};
    if (placer->kind == SPRUCE)
        crown.height = MAX(tree_height - crown.height, 4);
    crown.radius = sc_draw_int(&placer->radius, random);
    if (placer->kind == PINE)
        crown.radius += sc_random_below(random, MAX(tree_height - crown.height + 1, 1));
    return crown;
}

// The foliage of one bud. Its layers are counted from `middle`.
typedef struct {
    sc_tree *tree;
    const sc_foliage_placer *placer;
    sc_pos middle;
    bool is_wide;
} cluster;

static bool put_leaf(sc_tree *tree, sc_pos pos) {
    sc_state old = sc_worldgen_get_block(tree->level, pos);
    if (old != SC_AIR &&
        (!sc_yields_to_trees(tree->level, old) || sc_state_test(old, SC_PROPERTY_PERSISTENT)))
        return false;
    sc_state leaf = sc_draw_state(tree->level, tree->settings->leaf, tree->random, pos);
    sc_tree_put(tree, &tree->leaves, pos,
                sc_state_with_flag(leaf, SC_PROPERTY_WATERLOGGED, sc_is_water_source(old)));
    return true;
}

static bool cherry_omits(const cluster *self, int32_t x, int32_t y, int32_t z, int32_t radius) {
    sc_random *random = self->tree->random;
    if (y == -1 && (x == radius || z == radius) &&
        sc_draw_under(random, self->placer->rim_hole_chance))
        return true;
    bool is_corner = x == radius && z == radius;
    if (radius > 2 && is_corner)
        return true;
    return (radius > 2 ? x + z > radius * 2 - 2 : is_corner) &&
           sc_draw_under(random, self->placer->corner_hole_chance);
}

static bool omits(const cluster *self, sc_pos at, int32_t radius) {
    // Distances from the nearest log of the trunk.
    int32_t x = at.x > 0 ? at.x - self->is_wide : -at.x,
            z = at.z > 0 ? at.z - self->is_wide : -at.z;
    bool is_corner = x == radius && z == radius;
    switch (self->placer->kind) {
    case BLOB: return is_corner && (sc_draw_one_in(self->tree->random, 2) || at.y == 0);
    case BUSH: return is_corner && sc_draw_one_in(self->tree->random, 2);
    case FANCY: return x * (x + 1) + z * (z + 1) >= radius * radius;
    case JUNGLE:
    case MEGA_PINE: return x + z >= 7 || x * x + z * z > radius * radius;
    case ACACIA: return at.y == 0 ? (x > 1 || z > 1) && x && z : is_corner && radius > 0;
    case DARK_OAK:
        return at.y == 0    ? self->is_wide && abs(at.x) >= radius && abs(at.z) >= radius
               : at.y == -1 ? !self->is_wide && is_corner
                            : at.y == 1 && x + z > radius * 2 - 2;
    case CHERRY: return cherry_omits(self, x, at.y, z, radius);
    default: return is_corner && radius > 0;
    }
}

static void put_layer(const cluster *self, int32_t y, int32_t radius) {
    for (int32_t x = -radius; x <= radius + self->is_wide; x++)
        for (int32_t z = -radius; z <= radius + self->is_wide; z++)
            if (!omits(self, (sc_pos){x, y, z}, radius))
                put_leaf(self->tree, sc_offset(self->middle, x, y, z));
}

static void hang_leaves(const cluster *self, sc_pos pos) {
    if (!sc_pos_set_holds(&self->tree->leaves, sc_above(pos)))
        return;
    for (int i = 0; i < 2; i++, pos.y--)
        if (sc_steps_between(pos, sc_below(self->middle)) >= 7 ||
            sc_random_float(self->tree->random) > self->placer->hanging_chances[i] ||
            !put_leaf(self->tree, pos))
            return;
}

static void put_fringed_layer(const cluster *self, int32_t y, int32_t radius) {
    put_layer(self, y, radius);
    SC_EACH_HORIZONTAL (along) {
        sc_direction out = sc_clockwise(along);
        sc_pos rim = sc_step_by(sc_raised(self->middle, y - 1), out,
                                radius + (self->is_wide && sc_sign_of(out) > 0));
        for (int32_t step = -radius; step < radius + self->is_wide; step++)
            hang_leaves(self, sc_step_by(rim, along, step));
    }
}

static void grow_cherry(const cluster *self, int32_t height, int32_t radius) {
    for (int32_t y = height - 3; y >= 0; y--)
        put_layer(self, y, radius - MAX(y - (height - 5), 0));
    put_fringed_layer(self, -1, radius);
    put_fringed_layer(self, -2, radius - 1);
}

static void grow_dark_oak(const cluster *self, int32_t radius) {
    put_layer(self, -1, radius + 2);
    put_layer(self, 0, radius + (self->is_wide ? 3 : 1));
    if (!self->is_wide)
        return;
    put_layer(self, 1, radius + 2);
    if (sc_random_bool(self->tree->random))
        put_layer(self, 2, radius);
}

static void grow_pine(const cluster *self, int32_t top, int32_t bottom, int32_t widest) {
    for (int32_t y = top, radius = 0; y >= bottom; y--) {
        put_layer(self, y, radius);
        radius += radius >= 1 && y == bottom + 1 ? -1 : radius < widest;
    }
}

// Tiers that each widen by one a layer, and each end wider than the one above.
static void grow_spruce(const cluster *self, int32_t top, int32_t bottom, int32_t widest) {
    int32_t radius = sc_random_below(self->tree->random, 2), tier_start = 0, tier_end = 1;
    for (int32_t y = top; y >= bottom; y--) {
        put_layer(self, y, radius);
        if (radius++ < tier_end)
            continue;
        radius = tier_start;
        tier_start = 1;
        tier_end = MIN(tier_end + 1, widest);
    }
}

// A cone, whose even layers jut out where it has not narrowed.
static void grow_mega_pine(const cluster *self, int32_t top, int32_t height, int32_t narrowest) {
    for (int32_t y = top - height, last = 0; y <= top; y++) {
        int32_t radius = narrowest + (height ? sc_floor((float)-y / (float)height * 3.5F) : 0);
        put_layer(self, y, radius + (y < 0 && radius == last && (self->middle.y + y) % 2 == 0));
        last = radius;
    }
}

static void grow_round(const cluster *self, int32_t top, sc_crown crown, int32_t radius) {
    foliage_kind kind = self->placer->kind;
    int32_t bottom = top - crown.height;
    if (kind == JUNGLE && !self->is_wide)
        bottom = top - 1 - sc_random_below(self->tree->random, 2);
    for (int32_t y = top; y >= bottom; y--)
        put_layer(self, y,
                  kind == BLOB     ? MAX(radius - 1 - y / 2, 0)
                  : kind == BUSH   ? radius - 1 - y
                  : kind == JUNGLE ? radius + 1 - y
                                   : crown.radius + (y != top && y != bottom));
}

void sc_grow_foliage(sc_tree *tree, sc_bud bud, sc_crown crown) {
    const sc_foliage_placer *placer = tree->settings->foliage;
    int32_t top = sc_draw_int(&placer->offset, tree->random),
            radius = crown.radius + bud.extra_radius;
    cluster self = {tree, placer, bud.pos, bud.is_wide},
            raised = {tree, placer, sc_raised(bud.pos, top), bud.is_wide};
    switch (placer->kind) {
    case PINE: grow_pine(&self, top, top - crown.height, radius); break;
    case SPRUCE: grow_spruce(&self, top, -crown.height, radius); break;
    case MEGA_PINE: grow_mega_pine(&self, top, crown.height, radius); break;
    case DARK_OAK: grow_dark_oak(&raised, crown.radius); break;
    case CHERRY: grow_cherry(&raised, crown.height, radius - 1); break;
    case ACACIA:
        put_layer(&raised, -1, radius);
        put_layer(&raised, 0, crown.radius - 1);
        put_layer(&raised, 0, radius - 1);
        break;
    case RANDOM_SPREAD:
        for (int32_t i = 0; i < placer->attempts; i++)
            put_leaf(tree,
                     sc_draw_near(tree->random, bud.pos, crown.radius, crown.height, crown.height));
        break;
    default: grow_round(&self, top, crown, radius);
    }
}
