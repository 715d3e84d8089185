// Reads a tree's config, checks that the tree has room, and runs its placers in turn.
#include "worldgen/features/plants/tree.h"

// Two layers are read as three, with the middle one as wide as the upper.
static sc_feature_size read_size(const sc_doc *doc, const cJSON *json) {
    static const char *const kinds[] = {"two_layers_feature_size", "three_layers_feature_size"};
    bool has_three = sc_doc_choice(doc, json, "type", "feature size", kinds, 2) == 1;
    sc_feature_size size = {.lower_layers =
                                sc_doc_int_or(doc, json, "limit", 0, has_three ? 80 : 81, 1)};
    size.lower = sc_doc_int_or(doc, json, "lower_size", 0, 16, 0);
    size.middle = size.upper = sc_doc_int_or(doc, json, "upper_size", 0, 16, 1);
    size.min_clipped_height = sc_doc_int_or(doc, json, "min_clipped_height", 0, 80, INT32_MAX);
    if (has_three) {
        size.middle = sc_doc_int_or(doc, json, "middle_size", 0, 16, 1);
        size.upper_layers = sc_doc_int_or(doc, json, "upper_limit", 0, 80, 1);
    }
    return size;
}

// Before the config could say so, a tree kept any dirt but grass and mycelium, unless it had
// "force_dirt".
static const sc_state_provider *read_dirt(sc_feature_loader *loader, const sc_doc *doc,
                                          const cJSON *json) {
    const sc_state_provider *dirt = sc_doc_state_provider(loader, doc, json, "dirt_provider");
    if (sc_doc_flag(doc, json, "force_dirt"))
        return dirt;
    sc_block_set replaced =
        sc_block_set_union(sc_implied_blocks(loader, doc, "!#dirt"),
                           sc_implied_blocks(loader, doc, "grass_block mycelium"));
    return sc_provider_replacing(loader, replaced, dirt);
}

static const sc_state_provider *read_soil(sc_feature_loader *loader, const sc_doc *doc,
                                          const cJSON *json) {
    if (!sc_doc_has_change(doc, SC_CONFIGURED_GROUND))
        return read_dirt(loader, doc, json);
    if (sc_json_get(json, "below_trunk_provider") || sc_doc_has_change(doc, SC_REQUIRED_TREE_SOIL))
        return sc_doc_state_provider(loader, doc, json, "below_trunk_provider");
    // Unverified: every vanilla tree has the field. Most give it this value.
    return sc_provider_replacing(
        loader, sc_implied_blocks(loader, doc, "!#cannot_replace_below_tree_trunk"),
        sc_simple_provider(loader, sc_default_state(SC_BLOCK_DIRT)));
}

const void *sc_read_tree(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    sc_tree_config *tree = SC_NEW_CONFIG(loader, sc_tree_config);
    tree->log = sc_doc_state_provider(loader, doc, json, "trunk_provider");
    tree->leaf = sc_doc_state_provider(loader, doc, json, "foliage_provider");
    tree->soil = read_soil(loader, doc, json);
    tree->trunk = sc_doc_trunk_placer(loader, doc, sc_doc_object(doc, json, "trunk_placer"));
    tree->foliage = sc_doc_foliage_placer(loader, doc, sc_doc_object(doc, json, "foliage_placer"));
    if (sc_json_get(json, "root_placer"))
        tree->roots = sc_doc_root_placer(loader, doc, sc_doc_object(doc, json, "root_placer"));
    tree->decorators = sc_doc_tree_decorators(loader, doc, json, "decorators");
    tree->size = read_size(doc, sc_doc_object(doc, json, "minimum_size"));
    tree->ignores_vines = sc_doc_flag(doc, json, "ignore_vines");
    return tree;
}

sc_tree sc_tree_start(sc_worldgen_level *level, sc_random *random) {
    sc_pos_set none = {.order = level->set_order};
    return (sc_tree){
        .level = level,
        .random = random,
        .roots = none,
        .logs = none,
        .leaves = none,
        .decorations = none,
        .bounds = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}}};
}

void sc_tree_clear(sc_tree *tree) {
    sc_pos_set_clear(&tree->roots);
    sc_pos_set_clear(&tree->logs);
    sc_pos_set_clear(&tree->leaves);
    sc_pos_set_clear(&tree->decorations);
    SC_LIST_FREE(tree->attachments);
}

void sc_tree_add_pos(sc_tree *tree, sc_pos_set *parts, sc_pos pos) {
    sc_pos_set_add(parts, pos);
    tree->bounds.low = sc_block_box_between(tree->bounds.low, pos).low;
    tree->bounds.high = sc_block_box_between(tree->bounds.high, pos).high;
}

void sc_tree_put(sc_tree *tree, sc_pos_set *parts, sc_pos pos, sc_state state) {
    sc_tree_add_pos(tree, parts, pos);
    sc_worldgen_write(tree->level, pos, state, SC_UPDATE_NEIGHBOURS | SC_UPDATE_KNOWN_SHAPE);
}

static bool is_layer_clear(const sc_tree *tree, sc_pos middle, int32_t radius) {
    for (int32_t z = -radius; z <= radius; z++)
        for (int32_t x = -radius; x <= radius; x++) {
            sc_state state = sc_worldgen_get_block(tree->level, sc_offset(middle, x, 0, z));
            if (state != SC_AIR &&
                (!sc_is_room_for_trunk(tree, state) ||
                 (!tree->config->ignores_vines && sc_state_is(state, SC_BLOCK_VINE))))
                return false;
        }
    return true;
}

// The game's getMaxFreeTreeHeight: the height that the tree has room for. That is `height` if every
// layer up to one above it is clear, and otherwise two less than the first layer that is not.
static int32_t clipped_height(const sc_tree *tree, sc_pos foot, int32_t height) {
    sc_feature_size size = tree->config->size;
    for (int32_t y = 0; y <= height + 1; y++) {
        int32_t radius = size.upper;
        if (y < size.lower_layers)
            radius = size.lower;
        else if (y < height - size.upper_layers)
            radius = size.middle;
        if (!is_layer_clear(tree, sc_raised(foot, y), radius))
            return y - 2;
    }
    return height;
}

// Places the roots, the trunk and the foliage. Returns false if there is no tree to decorate.
static bool grow(sc_tree *tree, sc_pos ground) {
    const sc_tree_config *config = tree->config;
    int32_t wanted = config->trunk.base_height;
    for (int i = 0; i < 2; i++)
        wanted += sc_random_below(tree->random, config->trunk.extra_heights[i] + 1);
    sc_foliage_size foliage_size = sc_draw_foliage_size(config->foliage, tree->random, wanted);
    sc_pos foot =
        sc_raised(ground, config->roots ? sc_draw_root_height(config->roots, tree->random) : 0);
    if (MIN(ground.y, foot.y) <= tree->level->min_y ||
        MAX(ground.y, foot.y) + wanted >= tree->level->end_y)
        return false;
    int32_t height = clipped_height(tree, foot, wanted);
    if (height < MIN(wanted, config->size.min_clipped_height))
        return false;
    if (config->roots && !sc_grow_roots(tree, ground, foot))
        return false;
    sc_grow_trunk(tree, foot, height);
    for (size_t i = 0; i < tree->attachments.count; i++)
        sc_grow_foliage(tree, tree->attachments.items[i], foliage_size);
    return tree->logs.count || tree->leaves.count;
}

bool sc_place_tree(sc_worldgen_level *level, const void *config, sc_random *random, sc_pos origin) {
    g_auto(sc_tree) tree = sc_tree_start(level, random);
    tree.config = config;
    if (!grow(&tree, origin))
        return false;
    sc_decorate_tree(&tree, tree.config->decorators);
    sc_update_leaves_and_shapes(&tree);
    return true;
}
