// The tree feature (TreeFeature) and its parts.
//
// A tree is made in this order: its height and the size of its foliage are drawn, and the space for
// it is checked; the root placer runs, if there is one; the trunk placer sets logs and lists
// foliage attachments; the foliage placer puts leaves at each attachment; the tree decorators run;
// and last, the leaves get their distances and the blocks around the tree get shape updates.
//
// The game keeps a tree's blocks in hash sets, whose order reaches the decorators' random draws and
// the leaves' distances. That is why they are in an sc_pos_set here.
#pragma once

#include "worldgen/features/plants/types.h"

// The game's RootPlacer and FoliagePlacer. Each is private to its own file.
typedef struct sc_root_placer sc_root_placer;
typedef struct sc_foliage_placer sc_foliage_placer;

// A list of tree decorators (TreeDecorator), in the order in which they run.
typedef struct {
    const struct sc_tree_decorator *items;
    int32_t count;
} sc_tree_decorators;

// The game's TrunkPlacer. `bend`, `upwards`, `cherry` and `poplar` each serve the one kind of that
// name.
typedef struct {
    int kind;                              // one of the kinds in trunk_placers.c
    int32_t base_height, extra_heights[2]; // each extra adds a draw from 0 up to itself
    sc_block_set grows_through;            // what its logs replace, besides what any tree does
    struct {
        int32_t lowest_leaves;
        sc_int_provider length;
    } bend;
    struct {
        float chance;
        sc_int_provider steps, length;
    } upwards;
    struct {
        sc_int_provider count, length, end;
        int32_t lowest_start, highest_start; // of a branch, relative to the top log
    } cherry;
    struct {
        sc_int_provider logs_above_branches, branch_count;
    } poplar;
} sc_trunk_placer;

// The game's FeatureSize, from "minimum_size": how far around the trunk each layer must be clear.
typedef struct {
    int32_t lower_layers, upper_layers; // how many layers, from each end, use `lower` and `upper`
    int32_t lower, middle, upper;       // radii
    int32_t min_clipped_height;         // the least it may be cut to, or INT32_MAX if not at all
} sc_feature_size;

// The game's TreeConfiguration.
typedef struct {
    const sc_state_provider *log, *leaf, *soil; // `soil` is for the block below the trunk
    sc_trunk_placer trunk;
    const sc_foliage_placer *foliage;
    const sc_root_placer *roots; // or NULL
    sc_tree_decorators decorators;
    sc_feature_size size;
    bool ignores_vines;
} sc_tree_config;

// The game's FoliageAttachment: a place where the trunk placer wants foliage.
typedef struct {
    sc_pos pos;
    int32_t extra_radius; // added to the foliage's radius
    bool is_double_trunk; // it is on a trunk of 2 by 2 logs
} sc_foliage_attachment;

// One tree while it is being placed.
typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    const sc_tree_config *config; // NULL for a fallen tree
    sc_pos_set roots, logs, leaves, decorations;
    sc_block_box bounds;                        // the box around those four sets
    SC_LIST(sc_foliage_attachment) attachments; // freed by sc_tree_clear
} sc_tree;

// Returns a tree with no blocks and no config. Declare it with g_auto(sc_tree), which clears it.
sc_tree sc_tree_start(sc_worldgen_level *level, sc_random *random);
void sc_tree_clear(sc_tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_tree, sc_tree_clear)

// Adds a position to `parts`, which is one of the tree's four sets, and widens the tree's bounds.
void sc_tree_add_pos(sc_tree *tree, sc_pos_set *parts, sc_pos pos);

// Does the same and sets the block, with no shape updates. Those come at the end.
void sc_tree_put(sc_tree *tree, sc_pos_set *parts, sc_pos pos, sc_state state);

// The game's validTreePos: whether any tree may replace the block.
static inline bool sc_is_replaceable_by_trees(const sc_worldgen_level *level, sc_state state) {
    return sc_state_has(state, SC_IS_AIR) ||
           sc_tagged(&level->view, SC_TAG_REPLACEABLE_BY_TREES, state);
}

// Whether this tree's logs may replace the block.
static inline bool sc_is_replaceable_by_trunk(const sc_tree *tree, sc_state state) {
    return sc_is_replaceable_by_trees(tree->level, state) ||
           sc_block_set_contains(&tree->config->trunk.grows_through, state);
}

// The game's isFree: whether the block is no obstacle to the tree. Other logs are none, though they
// are not replaced.
static inline bool sc_is_room_for_trunk(const sc_tree *tree, sc_state state) {
    return sc_is_replaceable_by_trunk(tree, state) ||
           sc_tagged(&tree->level->view, SC_TAG_LOGS, state);
}

// Turns a log to lie along the axis. It changes nothing unless the block can have all three axes.
static inline sc_state sc_along_axis(sc_state state, int axis) {
    const sc_block_property *property = sc_state_property(state, SC_PROPERTY_AXIS);
    return property && property->value_count == 3 ? sc_state_with(state, SC_PROPERTY_AXIS, axis)
                                                  : state;
}

// In place of an axis: the log stays as its state provider gave it.
enum { SC_AXIS_AS_DRAWN = -1 };

// Places one log of the tree along the axis. Returns false if it may not replace what is there.
bool sc_put_log(sc_tree *tree, sc_pos pos, int axis);

// Places the block below the trunk, usually dirt, if its provider gives one for that position.
void sc_put_below_trunk(sc_tree *tree, sc_pos pos);

// Reads a "trunk_placer" object.
sc_trunk_placer sc_doc_trunk_placer(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json);

// Runs the tree's trunk placer. `foot` is the position of the lowest log.
void sc_grow_trunk(sc_tree *tree, sc_pos foot, int32_t height);

// The two trunk placers of branching_trunks.c, which sc_grow_trunk calls.
void sc_grow_fancy_trunk(sc_tree *tree, sc_pos foot, int32_t height);
void sc_grow_cherry_trunk(sc_tree *tree, sc_pos foot, int32_t height);

// The size of the foliage, which is drawn once for all of a tree's attachments.
typedef struct {
    int32_t height, radius;
} sc_foliage_size;

// Reads a "foliage_placer" object.
const sc_foliage_placer *sc_doc_foliage_placer(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *json);

// Draws the foliage's height and then its radius. `tree_height` is the height before any clipping.
sc_foliage_size sc_draw_foliage_size(const sc_foliage_placer *placer, sc_random *random,
                                     int32_t tree_height);

// Runs the tree's foliage placer at one attachment.
void sc_grow_foliage(sc_tree *tree, sc_foliage_attachment attachment, sc_foliage_size size);

// Reads a "root_placer" object.
const sc_root_placer *sc_doc_root_placer(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json);

// Draws how far above the feature's origin the trunk starts.
int32_t sc_draw_root_height(const sc_root_placer *placer, sc_random *random);

// Places the roots between the feature's origin, `ground`, and the trunk's `foot`. Returns false,
// with nothing placed, if they find no room or no ground.
bool sc_grow_roots(sc_tree *tree, sc_pos ground, sc_pos foot);

// Reads an array of tree decorators.
sc_tree_decorators sc_doc_tree_decorators(sc_feature_loader *loader, const sc_doc *doc,
                                          const cJSON *object, const char *key);

// Runs the decorators on the tree's logs, leaves and roots.
void sc_decorate_tree(sc_tree *tree, sc_tree_decorators decorators);

// The decorator shelf_mushroom, which sc_decorate_tree calls with the logs by rising y.
void sc_attach_shelf_mushrooms(sc_tree *tree, sc_positions logs);

// Sets the `distance` of the leaves, and then sends shape updates across the tree's surface.
void sc_update_leaves_and_shapes(sc_tree *tree);
