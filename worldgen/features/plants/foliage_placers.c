// The foliage placers (FoliagePlacer). All but random_spread stack square layers of leaves. They
// differ in the radius of each layer, and in which blocks of a layer they leave out.
#include "worldgen/features/plants/tree.h"

// In the order of the names in sc_doc_foliage_placer.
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
    POPLAR,
    KINDS
} foliage_kind;

struct sc_foliage_placer {
    foliage_kind kind;
    sc_int_provider radius, offset;
    sc_int_provider height; // of the foliage; but for SPRUCE, of the bare trunk under it
    int32_t attempts;       // for RANDOM_SPREAD
    float rim_hole_chance, corner_hole_chance,
        hanging_chances[2]; // for CHERRY; the first also for POPLAR
};

// How each kind names and limits its height. A fixed one must be a plain number, not a provider.
// ACACIA and DARK_OAK have none.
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
    [POPLAR] = {"height", 5, 16, false},
};

const sc_foliage_placer *sc_doc_foliage_placer(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *json) {
    static const char *const names[KINDS] = {
        "blob_foliage_placer",          "bush_foliage_placer",   "fancy_foliage_placer",
        "jungle_foliage_placer",        "pine_foliage_placer",   "spruce_foliage_placer",
        "mega_pine_foliage_placer",     "acacia_foliage_placer", "dark_oak_foliage_placer",
        "random_spread_foliage_placer", "cherry_foliage_placer", "poplar_foliage_placer"};
    sc_foliage_placer *placer = SC_NEW_CONFIG(loader, sc_foliage_placer);
    foliage_kind kind = placer->kind =
        (foliage_kind)sc_doc_type(doc, json, "type", "foliage placer", names, KINDS);
    placer->radius =
        sc_doc_int_provider(loader->arena, doc, json, "radius", kind == RANDOM_SPREAD ? 1 : 0, 16);
    placer->offset = sc_doc_int_provider(loader->arena, doc, json, "offset", 0, 16);
    if (heights[kind].is_fixed)
        sc_doc_int(doc, json, heights[kind].key, heights[kind].low, heights[kind].high);
    if (heights[kind].key)
        placer->height = sc_doc_int_provider(loader->arena, doc, json, heights[kind].key,
                                             heights[kind].low, heights[kind].high);
    if (kind == RANDOM_SPREAD)
        placer->attempts = sc_doc_int(doc, json, "leaf_placement_attempts", 0, 256);
    if (kind == POPLAR)
        placer->rim_hole_chance = sc_doc_chance(doc, json, "side_hole_chance");
    if (kind == CHERRY) {
        placer->rim_hole_chance = sc_doc_chance(doc, json, "wide_bottom_layer_hole_chance");
        placer->corner_hole_chance = sc_doc_chance(doc, json, "corner_hole_chance");
        placer->hanging_chances[0] = sc_doc_chance(doc, json, "hanging_leaves_chance");
        placer->hanging_chances[1] = sc_doc_chance(doc, json, "hanging_leaves_extension_chance");
    }
    return placer;
}

sc_foliage_size sc_draw_foliage_size(const sc_foliage_placer *placer, sc_random *random,
                                     int32_t tree_height) {
    sc_foliage_size size = {.height = sc_draw_int(&placer->height, random)};
    if (placer->kind == SPRUCE)
        size.height = MAX(tree_height - size.height, 4);
    size.radius = sc_draw_int(&placer->radius, random);
    if (placer->kind == PINE)
        size.radius += sc_random_below(random, MAX(tree_height - size.height + 1, 1));
    return size;
}

// The foliage of one attachment. The y of its layers counts from `middle`.
typedef struct {
    sc_tree *tree;
    const sc_foliage_placer *placer;
    sc_pos middle;
    bool is_double_trunk;
    // A poplar is wider along one diagonal, on which x times z has this sign. Its layers from
    // `tip_y` up have no outer rim.
    int32_t wide_sign, tip_y;
} cluster;

// Places a leaf, waterlogged in a water source. Returns false if the block there may not be
// replaced, as persistent leaves may not.
static bool put_leaf(sc_tree *tree, sc_pos pos) {
    sc_state old = sc_worldgen_get_block(tree->level, pos);
    if (old != SC_AIR && (!sc_is_replaceable_by_trees(tree->level, old) ||
                          sc_state_test(old, SC_PROPERTY_PERSISTENT)))
        return false;
    sc_state leaf = sc_draw_state(tree->level, tree->config->leaf, tree->random, pos);
    sc_tree_put(tree, &tree->leaves, pos,
                sc_state_with_flag(leaf, SC_PROPERTY_WATERLOGGED, sc_is_water_source(old)));
    return true;
}

// A cherry has random holes in the rim of its wide bottom layer and at its corners. A layer with a
// radius over 2 has no corners, and its holes are beside them.
static bool cherry_omits(const cluster *self, int32_t x, int32_t y, int32_t z, int32_t radius) {
    sc_random *random = self->tree->random;
    if (y == -1 && (x == radius || z == radius) &&
        sc_draw_chance(random, self->placer->rim_hole_chance))
        return true;
    bool is_corner = x == radius && z == radius;
    if (radius > 2 && is_corner)
        return true;
    return (radius > 2 ? x + z > radius * 2 - 2 : is_corner) &&
           sc_draw_chance(random, self->placer->corner_hole_chance);
}

// A dark oak's layers each have their own rule. `x` and `z` are distances from the trunk.
static bool dark_oak_omits(const cluster *self, sc_pos at, int32_t x, int32_t z, int32_t radius) {
    switch (at.y) {
    case -1: return !self->is_double_trunk && x == radius && z == radius;
    case 0: return self->is_double_trunk && abs(at.x) >= radius && abs(at.z) >= radius;
    case 1: return x + z > radius * 2 - 2;
    default: return false;
    }
}

// A poplar's layer is a rhombus. Returns how many steps from the trunk it reaches toward the
// offset.
static int32_t poplar_reach(const cluster *self, sc_pos at, int32_t radius) {
    if (at.x * at.z * self->wide_sign > 0)
        return radius + 1;
    return at.y >= self->tip_y ? radius - 1 : radius;
}

static bool poplar_omits(const cluster *self, sc_pos at, int32_t radius) {
    if (at.y >= self->tip_y && (abs(at.x) == radius || abs(at.z) == radius))
        return true;
    bool has_hole = sc_random_float(self->tree->random) <= self->placer->rim_hole_chance;
    return abs(at.x) + abs(at.z) + has_hole > poplar_reach(self, at, radius);
}

// The game's shouldSkipLocation: whether a layer leaves out the block at that offset.
static bool omits(const cluster *self, sc_pos at, int32_t radius) {
    // Distances from the nearest log of the trunk.
    int32_t x = at.x > 0 ? at.x - self->is_double_trunk : -at.x,
            z = at.z > 0 ? at.z - self->is_double_trunk : -at.z;
    bool is_corner = x == radius && z == radius;
    switch (self->placer->kind) {
    case BLOB: return is_corner && (sc_draw_one_in(self->tree->random, 2) || at.y == 0);
    case BUSH: return is_corner && sc_draw_one_in(self->tree->random, 2);
    case FANCY: return x * (x + 1) + z * (z + 1) >= radius * radius;
    case JUNGLE:
    case MEGA_PINE: return x + z >= 7 || x * x + z * z > radius * radius;
    case ACACIA: return at.y == 0 ? (x > 1 || z > 1) && x && z : is_corner && radius > 0;
    case DARK_OAK: return dark_oak_omits(self, at, x, z, radius);
    case CHERRY: return cherry_omits(self, x, at.y, z, radius);
    case POPLAR: return poplar_omits(self, at, radius);
    default: return is_corner && radius > 0;
    }
}

// The game's placeLeavesRow. Around a 2 by 2 trunk the square is one block wider to the east and
// south.
static void put_layer(const cluster *self, int32_t y, int32_t radius) {
    for (int32_t x = -radius; x <= radius + self->is_double_trunk; x++)
        for (int32_t z = -radius; z <= radius + self->is_double_trunk; z++)
            if (!omits(self, (sc_pos){x, y, z}, radius))
                put_leaf(self->tree, sc_offset(self->middle, x, y, z));
}

// Perhaps hangs one or two leaves at `pos`, if one of this tree's leaves is above it. They must be
// less than 7 steps from the log under the attachment, or they would decay.
static void hang_leaves(const cluster *self, sc_pos pos) {
    if (!sc_pos_set_contains(&self->tree->leaves, sc_above(pos)))
        return;
    for (int i = 0; i < 2; i++, pos.y--)
        if (sc_manhattan(pos, sc_below(self->middle)) >= 7 ||
            sc_random_float(self->tree->random) > self->placer->hanging_chances[i] ||
            !put_leaf(self->tree, pos))
            return;
}

// A layer with leaves hanging below its rim.
static void put_layer_with_hanging_leaves(const cluster *self, int32_t y, int32_t radius) {
    put_layer(self, y, radius);
    SC_EACH_HORIZONTAL (along) {
        sc_direction out = sc_clockwise(along);
        sc_pos rim = sc_step_by(sc_raised(self->middle, y - 1), out,
                                radius + (self->is_double_trunk && sc_sign_of(out) > 0));
        for (int32_t step = -radius; step < radius + self->is_double_trunk; step++)
            hang_leaves(self, sc_step_by(rim, along, step));
    }
}

static void grow_cherry(const cluster *self, int32_t height, int32_t radius) {
    for (int32_t y = height - 3; y >= 0; y--)
        put_layer(self, y, radius - MAX(y - (height - 5), 0));
    put_layer_with_hanging_leaves(self, -1, radius);
    put_layer_with_hanging_leaves(self, -2, radius - 1);
}

// Turns leaves into a cross of logs, which ends at least four blocks inside the layer's rim. As in
// the game, they still count among the tree's leaves.
static void put_poplar_limbs(const cluster *self, int32_t y, int32_t radius) {
    sc_tree *tree = self->tree;
    for (int32_t length = radius - 4, x = -length; x <= length; x++)
        for (int32_t z = -length; z <= length; z++) {
            sc_pos pos = sc_offset(self->middle, x, y, z);
            if ((x != 0 && z != 0) || sc_draw_state(tree->level, tree->config->leaf, tree->random,
                                                    pos) != sc_worldgen_get_block(tree->level, pos))
                continue;
            sc_state log = sc_draw_state(tree->level, tree->config->log, tree->random, pos);
            sc_tree_put(tree, &tree->leaves, pos, sc_along_axis(log, z == 0 ? SC_X : SC_Z));
        }
}

static void grow_poplar(cluster *self, int32_t height, int32_t radius) {
    self->wide_sign = sc_random_bool(self->tree->random) ? 1 : -1;
    self->tip_y = height - 2;
    put_layer(self, height - 1, radius - 2);
    for (int32_t y = height - 2; y > 0; y--)
        put_layer(self, y, y > height - 4 ? radius - 1 : radius);
    put_poplar_limbs(self, height - 4, radius);
    put_layer(self, 0, radius - 1);
    put_layer(self, -1, CLAMP(radius - 2, 1, 2));
}

static void grow_dark_oak(const cluster *self, int32_t radius) {
    put_layer(self, -1, radius + 2);
    put_layer(self, 0, radius + (self->is_double_trunk ? 3 : 1));
    if (!self->is_double_trunk)
        return;
    put_layer(self, 1, radius + 2);
    if (sc_random_bool(self->tree->random))
        put_layer(self, 2, radius);
}

// Widens by one with each layer down, and narrows again for the last.
static void grow_pine(const cluster *self, int32_t top, int32_t bottom, int32_t widest) {
    for (int32_t y = top, radius = 0; y >= bottom; y--) {
        put_layer(self, y, radius);
        if (radius >= 1 && y == bottom + 1)
            radius--;
        else if (radius < widest)
            radius++;
    }
}

// A stack of tiers. Each widens by one with each layer down, and ends wider than the tier above.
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

// A cone, placed from the bottom up. A layer at an even y is one wider if it would otherwise be as
// wide as the one below, which gives the jagged outline.
static void grow_mega_pine(const cluster *self, int32_t top, int32_t height, int32_t narrowest) {
    for (int32_t y = top - height, last = 0; y <= top; y++) {
        int32_t radius = narrowest + (height ? sc_floor((float)-y / (float)height * 3.5F) : 0);
        bool juts_out = y < 0 && radius == last && (self->middle.y + y) % 2 == 0;
        put_layer(self, y, juts_out ? radius + 1 : radius);
        last = radius;
    }
}

// BLOB, BUSH, JUNGLE and FANCY: layers from the top down, with a radius that depends only on y.
static void grow_round(const cluster *self, int32_t top, sc_foliage_size size, int32_t radius) {
    foliage_kind kind = self->placer->kind;
    int32_t bottom = top - size.height;
    if (kind == JUNGLE && !self->is_double_trunk)
        bottom = top - 1 - sc_random_below(self->tree->random, 2);
    for (int32_t y = top; y >= bottom; y--) {
        switch (kind) {
        case BLOB: put_layer(self, y, MAX(radius - 1 - y / 2, 0)); break;
        case BUSH: put_layer(self, y, radius - 1 - y); break;
        case JUNGLE: put_layer(self, y, radius + 1 - y); break;
        default: put_layer(self, y, y == top || y == bottom ? size.radius : size.radius + 1);
        }
    }
}

void sc_grow_foliage(sc_tree *tree, sc_foliage_attachment attachment, sc_foliage_size size) {
    const sc_foliage_placer *placer = tree->config->foliage;
    int32_t top = sc_draw_int(&placer->offset, tree->random),
            radius = size.radius + attachment.extra_radius;
    // Some placers count their layers from the attachment, and others from the drawn offset above
    // it.
    cluster self = {tree, placer, attachment.pos, .is_double_trunk = attachment.is_double_trunk},
            raised = self;
    raised.middle.y += top;
    switch (placer->kind) {
    case PINE: grow_pine(&self, top, top - size.height, radius); break;
    case SPRUCE: grow_spruce(&self, top, -size.height, radius); break;
    case MEGA_PINE: grow_mega_pine(&self, top, size.height, radius); break;
    case DARK_OAK: grow_dark_oak(&raised, size.radius); break;
    case CHERRY: grow_cherry(&raised, size.height, radius - 1); break;
    case POPLAR: grow_poplar(&raised, size.height, radius - 1); break;
    case ACACIA:
        put_layer(&raised, -1, radius);
        put_layer(&raised, 0, size.radius - 1);
        put_layer(&raised, 0, radius - 1);
        break;
    case RANDOM_SPREAD:
        for (int32_t i = 0; i < placer->attempts; i++)
            put_leaf(tree, sc_draw_near(tree->random, attachment.pos, size.radius, size.height,
                                        size.height));
        break;
    default: grow_round(&self, top, size, radius);
    }
}
