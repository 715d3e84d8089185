// Saplings, and the configured features that they grow into.
//
// Unverified: recordings check random ticks and trees of four saplings, but not every kind of tree.
#include "sim/blocks/growth/growth.h"

enum { RIPE_PROPAGULE_AGE = 4, MAX_TREES = 3 };

// The game's TreeGrower: the features for one sapling alone, for one near flowers, and for a 2 by 2
// square. A list that has several features gives them these weights.
typedef struct {
    sc_block sapling;
    int32_t weights[MAX_TREES];
    const char *single[MAX_TREES], *with_bees[MAX_TREES], *mega[MAX_TREES];
} tree_grower;

// Any block that is not listed, such as the flowering azalea, gets the last entry.
static const tree_grower *grower_of(sc_state sapling) {
    static const tree_grower all[] = {
        {SC_BLOCK_OAK_SAPLING,
         {9, 1},
         {"oak", "fancy_oak"},
         {"oak_bees_005", "fancy_oak_bees_005"},
         {0}},
        {SC_BLOCK_SPRUCE_SAPLING, {1, 1}, {"spruce"}, {0}, {"mega_spruce", "mega_pine"}},
        {SC_BLOCK_BIRCH_SAPLING, {1}, {"birch"}, {"birch_bees_005"}, {0}},
        {SC_BLOCK_JUNGLE_SAPLING, {1}, {"jungle_tree_no_vine"}, {0}, {"mega_jungle_tree"}},
        {SC_BLOCK_ACACIA_SAPLING, {1}, {"acacia"}, {0}, {0}},
        {SC_BLOCK_CHERRY_SAPLING, {1}, {"cherry"}, {"cherry_bees_005"}, {0}},
        {SC_BLOCK_DARK_OAK_SAPLING, {1}, {0}, {0}, {"dark_oak"}},
        {SC_BLOCK_PALE_OAK_SAPLING, {1}, {0}, {0}, {"pale_oak_bonemeal"}},
        {SC_BLOCK_MANGROVE_PROPAGULE, {15, 85}, {"mangrove", "tall_mangrove"}, {0}, {0}},
        {SC_BLOCK_POPLAR_SAPLING,
         {1, 1, 1},
         {"red_poplar", "orange_poplar", "yellow_poplar"},
         {0},
         {0}},
        {SC_BLOCK_AZALEA, {1}, {"azalea_tree"}, {0}, {0}}};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(all) && !sc_state_is(sapling, all[i].sapling))
        i++;
    return &all[i];
}

bool sc_grow_feature(sc_level *level, const char *id, sc_pos pos) {
    if (sc_packs_has(level->server->packs, "worldgen/configured_feature", id))
        return level->host.place_feature(level->host.context, level, id, pos);
    sc_note_unsupported(level, pos, "growing without a pack that has the feature %s", id);
    return false;
}

static sc_pos in_square(sc_pos corner, int index) {
    return (sc_pos){corner.x + index % 2, corner.y, corner.z + index / 2};
}

static bool is_a_square(sc_level *level, sc_pos corner, sc_state sapling) {
    for (int i = 0; i < 4; i++)
        if (!sc_same_block(sc_get_block(level, in_square(corner, i)), sapling))
            return false;
    return true;
}

void sc_replace_with_feature(sc_level *level, const char *id, sc_pos corner, int count) {
    sc_state plant = sc_get_block(level, corner);
    for (int i = 0; i < count; i++)
        sc_set_block(level, in_square(corner, i), sc_fluid_block(sc_state_fluid[plant]), 0);
    if (sc_grow_feature(level, id, corner))
        return;
    for (int i = 0; i < count; i++)
        sc_set_block(level, in_square(corner, i), plant, 0);
}

static bool has_flowers(sc_level *level, sc_pos pos) {
    sc_block_box around = {{pos.x - 2, pos.y - 1, pos.z - 2}, {pos.x + 2, pos.y + 1, pos.z + 2}};
    SC_EACH_POS (each, around) {
        if (sc_tagged(&level->view, SC_TAG_FLOWERS, sc_get_block(level, each)))
            return true;
    }
    return false;
}

// Draws one feature of a list by weight. An empty list gives NULL, and makes no draw.
static const char *pick_by_weight(sc_level *level, const tree_grower *grower,
                                  const char *const *trees) {
    int32_t total = 0;
    for (int i = 0; i < MAX_TREES && trees[i]; i++)
        total += grower->weights[i];
    int index = 0;
    for (int32_t left = total ? sc_random_below(&level->random, total) : 0;
         left >= grower->weights[index]; index++)
        left -= grower->weights[index];
    return trees[index];
}

// Draws whether to take the second feature of a list, as the versions without weights do.
static const char *pick_by_chance(sc_level *level, const tree_grower *grower,
                                  const char *const *trees) {
    float chance = (float)grower->weights[1] / (float)(grower->weights[0] + grower->weights[1]);
    return sc_random_float(&level->random) < chance && trees[1] ? trees[1] : trees[0];
}

static const char *pick_single(sc_level *level, sc_pos pos, const tree_grower *grower) {
    const char *const *trees =
        grower->with_bees[0] && has_flowers(level, pos) ? grower->with_bees : grower->single;
    return sc_view_has_change(&level->view, SC_WEIGHTED_TREE_GROWERS)
               ? pick_by_weight(level, grower, trees)
               : pick_by_chance(level, grower, trees);
}

// Without weights, the draw for a mega tree is made only if there are two.
static const char *pick_mega(sc_level *level, const tree_grower *grower) {
    if (sc_view_has_change(&level->view, SC_WEIGHTED_TREE_GROWERS))
        return pick_by_weight(level, grower, grower->mega);
    return grower->mega[1] ? pick_by_chance(level, grower, grower->mega) : grower->mega[0];
}

// Finds a 2 by 2 square of saplings that includes this one.
static bool find_square(sc_level *level, sc_pos pos, sc_state sapling, sc_pos *corner) {
    for (int i = 0; i < 4; i++) {
        *corner = (sc_pos){pos.x - i / 2, pos.y, pos.z - i % 2};
        if (is_a_square(level, *corner, sapling))
            return true;
    }
    return false;
}

bool sc_sapling_takes_bone_meal(sc_level *level, sc_pos pos, sc_state sapling) {
    if (!sc_view_has_change(&level->view, SC_WEIGHTED_TREE_GROWERS))
        return true;
    const char *single = pick_single(level, pos, grower_of(sapling));
    const char *mega = pick_mega(level, grower_of(sapling));
    return single || !mega || find_square(level, pos, sapling, &(sc_pos){0});
}

void sc_grow_tree(sc_level *level, sc_pos pos, sc_state state) {
    const char *mega = pick_mega(level, grower_of(state));
    sc_pos corner;
    if (mega && find_square(level, pos, state, &corner)) {
        sc_replace_with_feature(level, mega, corner, 4);
        return;
    }
    const char *single = pick_single(level, pos, grower_of(state));
    if (single)
        sc_replace_with_feature(level, single, pos, 1);
}

// A hanging mangrove propagule only ripens.
void sc_advance_sapling(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_test(state, SC_PROPERTY_HANGING)) {
        int age = MIN(sc_age_of(state) + 1, RIPE_PROPAGULE_AGE);
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_AGE, age), 0);
        return;
    }
    bool has_advanced = sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_STAGE, 1), 0);
    if (!has_advanced)
        sc_grow_tree(level, pos, state);
}

void sc_grow_sapling(sc_level *level, sc_pos pos, sc_state state) {
    bool has_light = sc_state_is(state, SC_BLOCK_MANGROVE_PROPAGULE) ||
                     sc_local_brightness(level, sc_above(pos)) >= SC_GROWING_LIGHT;
    if (sc_state_test(state, SC_PROPERTY_HANGING) || (has_light && sc_one_in(level, 7)))
        sc_advance_sapling(level, pos, state);
}
