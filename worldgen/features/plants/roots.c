// The one root placer: a mangrove's stilts, which wander out and down until they meet the ground.
#include "worldgen/features/plants/tree.h"

struct sc_root_placer {
    sc_int_provider height;
    const sc_state_provider *root, *muddy_root, *cover; // `cover` may be NULL
    sc_block_set grows_through, mud;
    int32_t widest, longest;
    float skew_chance, cover_chance;
};

const sc_root_placer *sc_doc_root_placer(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json) {
    sc_doc_choice(doc, json, "type", "root placer", (const char *[]){"mangrove_root_placer"}, 1);
    sc_root_placer *placer = SC_NEW_SETTINGS(loader, sc_root_placer);
    placer->height = sc_doc_int_provider(loader->arena, doc, json, "trunk_offset_y",
                                         -SC_FARTHEST_PLANT_REACH, SC_FARTHEST_PLANT_REACH);
    placer->root = sc_doc_state_provider(loader, doc, json, "root_provider");
    if (sc_json_get(json, "above_root_placement")) {
        const cJSON *above = sc_doc_object(doc, json, "above_root_placement");
        placer->cover = sc_doc_state_provider(loader, doc, above, "above_root_provider");
        placer->cover_chance = sc_doc_chance(doc, above, "above_root_placement_chance");
    }
    const cJSON *stilts = sc_doc_object(doc, json, "mangrove_root_placement");
    placer->grows_through = sc_doc_blocks(loader, doc, stilts, "can_grow_through");
    placer->mud = sc_doc_blocks(loader, doc, stilts, "muddy_roots_in");
    placer->muddy_root = sc_doc_state_provider(loader, doc, stilts, "muddy_roots_provider");
    placer->widest = sc_doc_int(doc, stilts, "max_root_width", 1, 12);
    placer->longest = sc_doc_int(doc, stilts, "max_root_length", 1, 64);
    placer->skew_chance = sc_doc_chance(doc, stilts, "random_skew_chance");
    return placer;
}

int32_t sc_draw_root_height(const sc_root_placer *placer, sc_random *random) {
    return sc_draw_int(&placer->height, random);
}

typedef struct {
    sc_tree *tree;
    const sc_root_placer *placer;
    sc_pos foot;
    sc_direction way;
    sc_positions found;
    size_t first; // of those that lie this way
} survey;

static bool has_room(const survey *roots, sc_pos pos) {
    sc_state state = sc_worldgen_get_block(roots->tree->level, pos);
    return sc_yields_to_trees(roots->tree->level, state) ||
           sc_block_set_holds(&roots->placer->grows_through, state);
}

// False if the stilt grows too long before it stops.
static bool follow(survey *roots, sc_pos pos, int32_t depth) {
    const sc_root_placer *placer = roots->placer;
    sc_random *random = roots->tree->random;
    if (depth == placer->longest || roots->found.count - roots->first > (size_t)placer->longest)
        return false;
    sc_pos next[] = {sc_below(pos), sc_step(sc_below(pos), roots->way)};
    int32_t spare_width = placer->widest - sc_steps_between(pos, roots->foot), count = 1;
    bool skews = spare_width >= 0 && sc_draw_under(random, placer->skew_chance);
    if (spare_width < 3)
        count += skews;
    else if (!skews && sc_random_bool(random))
        next[0] = sc_step(pos, roots->way);
    for (int i = 0; i < count; i++) {
        if (!has_room(roots, next[i]))
            continue;
        SC_PUSH(roots->found, next[i]);
        if (!follow(roots, next[i], depth + 1))
            return false;
    }
    return true;
}

static bool find_all(survey *roots, sc_pos ground) {
    for (; ground.y < roots->foot.y; ground.y++)
        if (!has_room(roots, ground))
            return false;
    SC_PUSH(roots->found, sc_below(roots->foot));
    SC_EACH_HORIZONTAL (way) {
        roots->way = way;
        roots->first = roots->found.count;
        if (!follow(roots, sc_step(roots->foot, way), 0))
            return false;
        SC_PUSH(roots->found, sc_step(roots->foot, way));
    }
    return true;
}

static void put_drawn(sc_tree *tree, const sc_state_provider *provider, sc_pos pos) {
    bool is_wet = sc_state_fluid[sc_worldgen_get_block(tree->level, pos)].kind == SC_WATER;
    sc_state state = sc_draw_state(tree->level, provider, tree->random, pos);
    sc_tree_put(tree, &tree->roots, pos,
                sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, is_wet));
}

static void put_root(const survey *roots, sc_pos pos) {
    sc_tree *tree = roots->tree;
    const sc_root_placer *placer = roots->placer;
    if (sc_block_set_holds(&placer->mud, sc_worldgen_get_block(tree->level, pos))) {
        put_drawn(tree, placer->muddy_root, pos);
    } else if (has_room(roots, pos)) {
        put_drawn(tree, placer->root, pos);
        if (placer->cover && sc_draw_under(tree->random, placer->cover_chance) &&
            sc_worldgen_is_air(tree->level, sc_above(pos)))
            put_drawn(tree, placer->cover, sc_above(pos));
    }
}

bool sc_grow_roots(sc_tree *tree, sc_pos ground, sc_pos foot) {
    survey roots = {.tree = tree, .placer = tree->settings->roots, .foot = foot};
    bool stands = find_all(&roots, ground);
    for (size_t i = 0; stands && i < roots.found.count; i++)
        put_root(&roots, roots.found.items[i]);
    g_free(roots.found.items);
    return stands;
}
