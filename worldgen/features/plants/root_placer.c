// MangroveRootPlacer, the game's only root placer. From each side of the trunk a root wanders
// outward and down until it meets the ground. All four are traced before any block is placed,
// because one that is too long cancels the whole tree.
#include "worldgen/features/plants/tree.h"

struct sc_root_placer {
    sc_int_provider height;
    const sc_state_provider *root, *muddy_root,
        *cover; // `cover` goes on top of a root, and may be NULL
    sc_block_set grows_through, mud;
    int32_t max_width, max_length;
    float skew_chance, cover_chance;
};

const sc_root_placer *sc_doc_root_placer(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json) {
    sc_doc_choice(doc, json, "type", "root placer", (const char *[]){"mangrove_root_placer"}, 1);
    sc_root_placer *placer = SC_NEW_CONFIG(loader, sc_root_placer);
    placer->height = sc_doc_int_provider(loader->arena, doc, json, "trunk_offset_y",
                                         -SC_MAX_PLANT_REACH, SC_MAX_PLANT_REACH);
    placer->root = sc_doc_state_provider(loader, doc, json, "root_provider");
    if (sc_json_get(json, "above_root_placement")) {
        const cJSON *above = sc_doc_object(doc, json, "above_root_placement");
        placer->cover = sc_doc_state_provider(loader, doc, above, "above_root_provider");
        placer->cover_chance = sc_doc_chance(doc, above, "above_root_placement_chance");
    }
    const cJSON *placement = sc_doc_object(doc, json, "mangrove_root_placement");
    placer->grows_through = sc_doc_blocks(loader, doc, placement, "can_grow_through");
    placer->mud = sc_doc_blocks(loader, doc, placement, "muddy_roots_in");
    placer->muddy_root = sc_doc_state_provider(loader, doc, placement, "muddy_roots_provider");
    placer->max_width = sc_doc_int(doc, placement, "max_root_width", 1, 12);
    placer->max_length = sc_doc_int(doc, placement, "max_root_length", 1, 64);
    placer->skew_chance = sc_doc_chance(doc, placement, "random_skew_chance");
    return placer;
}

int32_t sc_draw_root_height(const sc_root_placer *placer, sc_random *random) {
    return sc_draw_int(&placer->height, random);
}

// The tracing of a tree's roots.
typedef struct {
    sc_tree *tree;
    const sc_root_placer *placer;
    sc_pos foot;
    sc_direction way;    // the side whose root is being traced
    sc_positions *found; // the positions of all the roots so far
    size_t first;        // the index in `found` at which this side's root starts
} root_trace;

static bool has_room(const root_trace *roots, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(roots->tree->level, pos);
    return sc_is_replaceable_by_trees(roots->tree->level, state) ||
           sc_block_set_contains(&roots->placer->grows_through, state);
}

// Traces the root on from `pos`, and returns false if it gets too long. Near the trunk it goes
// either outward or down. In the last blocks of its width it goes down, and may also fork
// diagonally. Beyond that it only goes down.
static bool trace_root(root_trace *roots, sc_pos pos, int32_t depth) {
    const sc_root_placer *placer = roots->placer;
    sc_random *random = roots->tree->random;
    if (depth == placer->max_length ||
        roots->found->count - roots->first > (size_t)placer->max_length)
        return false;
    sc_pos next[] = {sc_below(pos), sc_step(sc_below(pos), roots->way)};
    int32_t spare_width = placer->max_width - sc_manhattan(pos, roots->foot), count = 1;
    bool skews = spare_width >= 0 && sc_draw_chance(random, placer->skew_chance);
    if (spare_width < 3)
        count = skews ? 2 : 1;
    else if (!skews && sc_random_bool(random))
        next[0] = sc_step(pos, roots->way);
    for (int i = 0; i < count; i++) {
        if (!has_room(roots, next[i]))
            continue;
        SC_PUSH(*roots->found, next[i]);
        if (!trace_root(roots, next[i], depth + 1))
            return false;
    }
    return true;
}

// Traces all four roots. The column under the trunk must have room too.
static bool trace_all_roots(root_trace *roots, sc_pos ground) {
    for (; ground.y < roots->foot.y; ground.y++)
        if (!has_room(roots, ground))
            return false;
    SC_PUSH(*roots->found, sc_below(roots->foot));
    SC_EACH_HORIZONTAL (way) {
        roots->way = way;
        roots->first = roots->found->count;
        if (!trace_root(roots, sc_step(roots->foot, way), 0))
            return false;
        SC_PUSH(*roots->found, sc_step(roots->foot, way));
    }
    return true;
}

static void put_drawn(sc_tree *tree, const sc_state_provider *provider, sc_pos pos) {
    bool is_wet = sc_state_fluid[sc_worldgen_get_block(tree->level, pos)].kind == SC_WATER;
    sc_state state = sc_draw_state(tree->level, provider, tree->random, pos);
    sc_tree_put(tree, &tree->roots, pos,
                sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, is_wet));
}

// In mud a root becomes muddy roots. Elsewhere it may get a cover, which in vanilla is moss carpet.
static void put_root(const root_trace *roots, sc_pos pos) {
    sc_tree *tree = roots->tree;
    const sc_root_placer *placer = roots->placer;
    if (sc_block_set_contains(&placer->mud, sc_worldgen_get_block(tree->level, pos))) {
        put_drawn(tree, placer->muddy_root, pos);
    } else if (has_room(roots, pos)) {
        put_drawn(tree, placer->root, pos);
        if (placer->cover && sc_draw_chance(tree->random, placer->cover_chance) &&
            sc_worldgen_is_air(tree->level, sc_above(pos)))
            put_drawn(tree, placer->cover, sc_above(pos));
    }
}

bool sc_grow_roots(sc_tree *tree, sc_pos ground, sc_pos foot) {
    SC_AUTO sc_positions found = {0};
    root_trace roots = {.tree = tree, .placer = tree->config->roots, .foot = foot, .found = &found};
    bool stands = trace_all_roots(&roots, ground);
    for (size_t i = 0; stands && i < found.count; i++)
        put_root(&roots, found.items[i]);
    return stands;
}
