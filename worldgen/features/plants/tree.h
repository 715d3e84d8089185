// A tree's settings, and one tree as it grows: roots, trunk, foliage, decorations, then its edges.
#pragma once

#include "worldgen/features/plants/types.h"

typedef struct sc_root_placer sc_root_placer;
typedef struct sc_foliage_placer sc_foliage_placer;

typedef struct {
    const struct sc_decorator *items;
    int32_t count;
} sc_decorators;

typedef struct {
    int kind;
    int32_t base_height, extra_heights[2];
    sc_block_set grows_through;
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
        int32_t lowest_start, highest_start;
    } cherry;
} sc_trunk_placer;

// How far from the trunk each layer must be clear.
typedef struct {
    int32_t lower_layers, upper_layers;
    int32_t lower, middle, upper;
    int32_t least_clipped_height; // or INT32_MAX if it must have its whole height
} sc_tree_size;

typedef struct {
    const sc_state_provider *log, *leaf, *soil;
    sc_trunk_placer trunk;
    const sc_foliage_placer *foliage;
    const sc_root_placer *roots; // or NULL
    sc_decorators decorators;
    sc_tree_size size;
    bool ignores_vines;
} sc_tree_settings;

// Where foliage grows from.
typedef struct {
    sc_pos pos;
    int32_t extra_radius;
    bool is_wide; // on a trunk of two by two
} sc_bud;

typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    const sc_tree_settings *settings; // NULL for a fallen tree
    sc_pos_set roots, logs, leaves, decorations;
    sc_block_box bounds; // of those four
    SC_LIST(sc_bud) buds;
} sc_tree;

sc_tree sc_tree_start(sc_worldgen_level *level, sc_random *random);
void sc_tree_clear(sc_tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_tree, sc_tree_clear)

// Counts a block as one of the tree's four kinds of part. The second also writes it.
void sc_tree_note(sc_tree *tree, sc_pos_set *parts, sc_pos pos);
void sc_tree_put(sc_tree *tree, sc_pos_set *parts, sc_pos pos, sc_state state);

static inline bool sc_yields_to_trees(const sc_worldgen_level *level, sc_state state) {
    return sc_state_has(state, SC_IS_AIR) ||
           sc_tagged(&level->view, SC_TAG_REPLACEABLE_BY_TREES, state);
}

static inline bool sc_yields_to_trunk(const sc_tree *tree, sc_state state) {
    return sc_yields_to_trees(tree->level, state) ||
           sc_block_set_holds(&tree->settings->trunk.grows_through, state);
}

// Other logs are no obstacle, though they are not replaced.
static inline bool sc_is_room_for_trunk(const sc_tree *tree, sc_state state) {
    return sc_yields_to_trunk(tree, state) || sc_tagged(&tree->level->view, SC_TAG_LOGS, state);
}

// Changes nothing unless the block has all three axes.
static inline sc_state sc_along_axis(sc_state state, int axis) {
    const sc_block_property *property = sc_state_property(state, SC_PROPERTY_AXIS);
    return property && property->value_count == 3 ? sc_state_with(state, SC_PROPERTY_AXIS, axis)
                                                  : state;
}

enum { SC_AXIS_AS_DRAWN = -1 };

// False if there is no room.
bool sc_put_log(sc_tree *tree, sc_pos pos, int axis);
void sc_put_soil(sc_tree *tree, sc_pos pos);

sc_trunk_placer sc_doc_trunk_placer(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json);
void sc_grow_trunk(sc_tree *tree, sc_pos foot, int32_t height);
void sc_grow_fancy_trunk(sc_tree *tree, sc_pos foot, int32_t height);
void sc_grow_cherry_trunk(sc_tree *tree, sc_pos foot, int32_t height);

// What is drawn once for all of a tree's foliage.
typedef struct {
    int32_t height, radius;
} sc_crown;

const sc_foliage_placer *sc_doc_foliage_placer(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *json);
sc_crown sc_draw_crown(const sc_foliage_placer *placer, sc_random *random, int32_t tree_height);
void sc_grow_foliage(sc_tree *tree, sc_bud bud, sc_crown crown);

const sc_root_placer *sc_doc_root_placer(sc_feature_loader *loader, const sc_doc *doc,
                                         const cJSON *json);
int32_t sc_draw_root_height(const sc_root_placer *placer, sc_random *random);

// False, with nothing placed, if the roots find no ground.
bool sc_grow_roots(sc_tree *tree, sc_pos ground, sc_pos foot);

sc_decorators sc_doc_decorators(sc_feature_loader *loader, const sc_doc *doc, const cJSON *object,
                                const char *key);
void sc_decorate_tree(sc_tree *tree, sc_decorators decorators);

// Gives the leaves their distances, then updates shapes across the tree's surface.
void sc_settle_tree(sc_tree *tree);
