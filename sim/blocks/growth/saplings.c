// Saplings, and the configured features that they grow into.
//
// Unverified: no capture of the game checks how saplings grow. The evidence is this project's tests
// alone.
#include "sim/blocks/growth/growth.h"

enum { RIPE_PROPAGULE_AGE = 4 };

// The game's TreeGrower: the features for one sapling alone, for one near flowers, and for a 2 by 2
// square. Each pair is the usual feature and a rarer one, or NULL where there is none.
typedef struct {
    sc_block sapling;
    float rare_chance;
    const char *single[2], *with_bees[2], *mega[2];
} tree_grower;

// Any block that is not listed, such as the flowering azalea, gets the last entry.
static const tree_grower *grower_of(sc_state sapling) {
    static const tree_grower all[] = {
        {SC_BLOCK_OAK_SAPLING,
         0.1F,
         {"oak", "fancy_oak"},
         {"oak_bees_005", "fancy_oak_bees_005"},
         {0}},
        {SC_BLOCK_SPRUCE_SAPLING, 0.5F, {"spruce"}, {0}, {"mega_spruce", "mega_pine"}},
        {SC_BLOCK_BIRCH_SAPLING, 0, {"birch"}, {"birch_bees_005"}, {0}},
        {SC_BLOCK_JUNGLE_SAPLING, 0, {"jungle_tree_no_vine"}, {0}, {"mega_jungle_tree"}},
        {SC_BLOCK_ACACIA_SAPLING, 0, {"acacia"}, {0}, {0}},
        {SC_BLOCK_CHERRY_SAPLING, 0, {"cherry"}, {"cherry_bees_005"}, {0}},
        {SC_BLOCK_DARK_OAK_SAPLING, 0, {0}, {0}, {"dark_oak"}},
        {SC_BLOCK_PALE_OAK_SAPLING, 0, {0}, {0}, {"pale_oak_bonemeal"}},
        {SC_BLOCK_MANGROVE_PROPAGULE, 0.85F, {"mangrove", "tall_mangrove"}, {0}, {0}},
        {SC_BLOCK_AZALEA, 0, {"azalea_tree"}, {0}, {0}}};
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

// A 2 by 2 square that includes this sapling comes first. The draw for a rare mega tree is made
// only if there is one, but the draw for a rare single tree always is.
void sc_grow_tree(sc_level *level, sc_pos pos, sc_state state) {
    const tree_grower *grower = grower_of(state);
    bool is_rare_mega = grower->mega[1] && sc_random_float(&level->random) < grower->rare_chance;
    const char *mega_tree = grower->mega[is_rare_mega];
    for (int i = 0; mega_tree && i < 4; i++) {
        sc_pos corner = {pos.x - i / 2, pos.y, pos.z - i % 2};
        if (is_a_square(level, corner, state)) {
            sc_replace_with_feature(level, mega_tree, corner, 4);
            return;
        }
    }
    bool is_rare = sc_random_float(&level->random) < grower->rare_chance && grower->single[1];
    const char *tree = grower->single[is_rare];
    if (grower->with_bees[is_rare] && has_flowers(level, pos))
        tree = grower->with_bees[is_rare];
    if (tree)
        sc_replace_with_feature(level, tree, pos, 1);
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
