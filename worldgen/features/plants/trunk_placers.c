// The trunk placers (TrunkPlacer). Each sets a tree's logs and lists its foliage attachments. The
// fancy and cherry ones are in branching_trunks.c.
#include "worldgen/features/plants/tree.h"

// In the order of the names in sc_doc_trunk_placer.
enum {
    STRAIGHT,
    FORKING,
    GIANT,
    MEGA_JUNGLE,
    DARK_OAK,
    FANCY,
    BENDING,
    UPWARDS_BRANCHING,
    CHERRY,
    POPLAR,
    KINDS
};

static void read_cherry(sc_trunk_placer *placer, sc_arena *arena, const sc_doc *doc,
                        const cJSON *json) {
    placer->cherry.count = sc_doc_int_provider(arena, doc, json, "branch_count", 1, 3);
    placer->cherry.length =
        sc_doc_int_provider(arena, doc, json, "branch_horizontal_length", 2, 16);
    placer->cherry.end =
        sc_doc_int_provider(arena, doc, json, "branch_end_offset_from_top", -16, 16);
    const cJSON *start = sc_doc_object(doc, json, "branch_start_offset_from_top");
    placer->cherry.lowest_start = sc_doc_int(doc, start, "min_inclusive", -16, -1);
    placer->cherry.highest_start =
        sc_doc_int(doc, start, "max_inclusive", placer->cherry.lowest_start + 1, 0);
}

sc_trunk_placer sc_doc_trunk_placer(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json) {
    static const char *const names[KINDS] = {
        "straight_trunk_placer",    "forking_trunk_placer",           "giant_trunk_placer",
        "mega_jungle_trunk_placer", "dark_oak_trunk_placer",          "fancy_trunk_placer",
        "bending_trunk_placer",     "upwards_branching_trunk_placer", "cherry_trunk_placer",
        "poplar_trunk_placer"};
    sc_trunk_placer placer = {.kind = sc_doc_type(doc, json, "type", "trunk placer", names, KINDS)};
    placer.base_height = sc_doc_int(doc, json, "base_height", 0, 32);
    placer.extra_heights[0] = sc_doc_int(doc, json, "height_rand_a", 0, 24);
    placer.extra_heights[1] = sc_doc_int(doc, json, "height_rand_b", 0, 24);
    if (placer.kind == BENDING) {
        placer.bend.lowest_leaves =
            sc_doc_int_or(doc, json, "min_height_for_leaves", 1, INT32_MAX, 1);
        placer.bend.length = sc_doc_int_provider(loader->arena, doc, json, "bend_length", 1, 64);
    } else if (placer.kind == UPWARDS_BRANCHING) {
        placer.upwards.chance = sc_doc_chance(doc, json, "place_branch_per_log_probability");
        placer.upwards.steps =
            sc_doc_int_provider(loader->arena, doc, json, "extra_branch_steps", 1, INT32_MAX);
        placer.upwards.length = sc_doc_int_provider(loader->arena, doc, json, "extra_branch_length",
                                                    0, SC_MAX_PLANT_REACH);
        placer.grows_through = sc_doc_blocks(loader, doc, json, "can_grow_through");
    } else if (placer.kind == CHERRY) {
        read_cherry(&placer, loader->arena, doc, json);
    } else if (placer.kind == POPLAR) {
        placer.poplar.logs_above_branches =
            sc_doc_int_provider(loader->arena, doc, json, "trunk_height_above_branches", 0, 8);
        placer.poplar.branch_count =
            sc_doc_int_provider(loader->arena, doc, json, "branch_amount", 1, 4);
    }
    return placer;
}

bool sc_put_log(sc_tree *tree, sc_pos pos, int axis) {
    if (!sc_is_replaceable_by_trunk(tree, sc_worldgen_get_block(tree->level, pos)))
        return false;
    sc_state log = sc_draw_state(tree->level, tree->config->log, tree->random, pos);
    sc_tree_put(tree, &tree->logs, pos, axis == SC_AXIS_AS_DRAWN ? log : sc_along_axis(log, axis));
    return true;
}

// As in the game, a block that is put here joins the tree's logs, so decorators see it as the
// lowest.
void sc_put_below_trunk(sc_tree *tree, sc_pos pos) {
    sc_state soil;
    if (sc_try_draw_state(tree->level, tree->config->soil, tree->random, pos, &soil))
        sc_tree_put(tree, &tree->logs, pos, soil);
}

static bool put_log(sc_tree *tree, sc_pos pos) {
    return sc_put_log(tree, pos, SC_AXIS_AS_DRAWN);
}

static void add_attachment(sc_tree *tree, sc_pos pos) {
    SC_PUSH(tree->attachments, (sc_foliage_attachment){.pos = pos});
}

static void grow_straight(sc_tree *tree, sc_pos foot, int32_t height) {
    sc_put_below_trunk(tree, sc_below(foot));
    for (int32_t y = 0; y < height; y++)
        put_log(tree, sc_raised(foot, y));
    add_attachment(tree, sc_raised(foot, height));
}

// Places one log in each layer from `first` to before `end`. From layer `lean_start` on, it steps
// sideways `lean_count` times. The attachment is over the last column, just above the highest log
// that found room.
static void grow_leaning(sc_tree *tree, sc_pos foot, int32_t first, int32_t end, sc_direction lean,
                         int32_t lean_start, int32_t lean_count, int32_t extra_radius) {
    int32_t top = 0;
    for (int32_t y = first; y < end; y++) {
        if (y >= lean_start && lean_count-- > 0)
            foot = sc_step(foot, lean);
        if (put_log(tree, sc_raised(foot, y)))
            top = y + 1;
    }
    if (top)
        SC_PUSH(tree->attachments,
                (sc_foliage_attachment){sc_raised(foot, top), extra_radius, false});
}

// The acacia's: a leaning trunk, and a second limb unless that is drawn to lean the same way.
static void grow_forking(sc_tree *tree, sc_pos foot, int32_t height) {
    sc_put_below_trunk(tree, sc_below(foot));
    sc_direction lean = sc_draw_horizontal(tree->random);
    int32_t lean_start = height - sc_random_below(tree->random, 4) - 1;
    int32_t lean_count = 3 - sc_random_below(tree->random, 3);
    grow_leaning(tree, foot, 0, height, lean, lean_start, lean_count, 1);
    sc_direction fork = sc_draw_horizontal(tree->random);
    if (fork == lean)
        return;
    int32_t start = lean_start - sc_random_below(tree->random, 2) - 1;
    int32_t length = 1 + sc_random_below(tree->random, 3);
    grow_leaning(tree, foot, MAX(start, 1), MIN(height, start + length), fork, 0, length, 0);
}

static void put_wide_soil(sc_tree *tree, sc_pos foot) {
    for (int i = 0; i < 4; i++)
        sc_put_below_trunk(tree, sc_offset(foot, i % 2, -1, i / 2));
}

// A trunk of 2 by 2, of which only the north-west log reaches the top layer.
static void grow_giant(sc_tree *tree, sc_pos foot, int32_t height) {
    static const sc_pos corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
    put_wide_soil(tree, foot);
    for (int32_t y = 0; y < height; y++)
        for (int i = 0; i < (y < height - 1 ? 4 : 1); i++)
            put_log(tree, sc_pos_add(sc_raised(foot, y), corners[i]));
    SC_PUSH(tree->attachments, (sc_foliage_attachment){sc_raised(foot, height), 0, true});
}

// A giant trunk, with a branch of five logs every 2 to 5 blocks down its upper half.
static void grow_mega_jungle(sc_tree *tree, sc_pos foot, int32_t height) {
    grow_giant(tree, foot, height);
    for (int32_t y = height - 2 - sc_random_below(tree->random, 4); y > height / 2;
         y -= 2 + sc_random_below(tree->random, 4)) {
        float angle = sc_random_float(tree->random) * (2 * SC_PI_FLOAT);
        sc_pos pos;
        for (int32_t step = 0; step < 5; step++) {
            pos = sc_offset(foot, (int32_t)(1.5F + sc_cos(angle) * (float)step), y - 3 + step / 2,
                            (int32_t)(1.5F + sc_sin(angle) * (float)step));
            put_log(tree, pos);
        }
        SC_PUSH(tree->attachments, (sc_foliage_attachment){{pos.x, foot.y + y, pos.z}, -2, false});
    }
}

// Short columns of logs that hang around where the top of the trunk would be, had it not leaned.
static void hang_dark_oak_limbs(sc_tree *tree, sc_pos top) {
    for (int32_t x = -1; x <= 2; x++)
        for (int32_t z = -1; z <= 2; z++) {
            if (((x == 0 || x == 1) && (z == 0 || z == 1)) || !sc_draw_one_in(tree->random, 3))
                continue;
            for (int32_t length = sc_random_below(tree->random, 3) + 2, y = 1; y <= length; y++)
                put_log(tree, sc_offset(top, x, -y, z));
            add_attachment(tree, sc_offset(top, x, 0, z));
        }
}

// A trunk of 2 by 2 that may lean near its top. A layer is placed only if its north-west block is
// air or leaves.
static void grow_dark_oak(sc_tree *tree, sc_pos foot, int32_t height) {
    put_wide_soil(tree, foot);
    sc_direction lean = sc_draw_horizontal(tree->random);
    int32_t lean_start = height - sc_random_below(tree->random, 4);
    int32_t lean_count = 2 - sc_random_below(tree->random, 3);
    sc_pos column = foot;
    for (int32_t y = 0; y < height; y++) {
        if (y >= lean_start && lean_count-- > 0)
            column = sc_step(column, lean);
        sc_pos pos = sc_raised(column, y);
        if (sc_worldgen_is_air(tree->level, pos) ||
            sc_worldgen_tagged(tree->level, pos, SC_TAG_LEAVES))
            for (int i = 0; i < 4; i++)
                put_log(tree, sc_offset(pos, i % 2, 0, i / 2));
    }
    SC_PUSH(tree->attachments, (sc_foliage_attachment){sc_raised(column, height - 1), 0, true});
    hang_dark_oak_limbs(tree, sc_raised(foot, height - 1));
}

// The azalea's: it bends near the top and runs on level, with an attachment at each upper log.
static void grow_bending(sc_tree *tree, sc_pos pos, int32_t height) {
    const sc_trunk_placer *placer = &tree->config->trunk;
    sc_direction bend = sc_draw_horizontal(tree->random);
    sc_put_below_trunk(tree, sc_below(pos));
    for (int32_t y = 0; y < height; y++, pos.y++) {
        if (y >= height - 2 + sc_random_below(tree->random, 2))
            pos = sc_step(pos, bend);
        put_log(tree, pos);
        if (y >= placer->bend.lowest_leaves)
            add_attachment(tree, pos);
    }
    for (int32_t left = sc_draw_int(&placer->bend.length, tree->random); left >= 0; left--) {
        put_log(tree, pos);
        add_attachment(tree, pos);
        pos = sc_step(pos, bend);
    }
}

// A branch that rises diagonally from a log of the trunk, with an attachment at each of its logs.
static void branch_upwards(sc_tree *tree, sc_pos from, int32_t height) {
    const sc_trunk_placer *placer = &tree->config->trunk;
    sc_direction way = sc_draw_horizontal(tree->random);
    int32_t start = sc_draw_int(&placer->upwards.length, tree->random);
    start -= sc_draw_int(&placer->upwards.length, tree->random) + 1;
    start = MAX(start, 0);
    int32_t steps = sc_draw_int(&placer->upwards.steps, tree->random), top = start;
    for (int32_t y = MAX(start, 1); y < height && y - start < steps; y++) {
        from = sc_step(from, way);
        bool has_log = put_log(tree, sc_raised(from, y));
        top = has_log ? y + 1 : y;
        add_attachment(tree, sc_raised(from, y));
    }
    if (top > 1) {
        add_attachment(tree, sc_raised(from, top));
        add_attachment(tree, sc_raised(from, top - 2));
    }
}

// The mangrove's: a straight trunk, any of whose logs but the last may start a branch.
static void grow_upwards_branching(sc_tree *tree, sc_pos foot, int32_t height) {
    for (int32_t y = 0; y < height; y++)
        if (put_log(tree, sc_raised(foot, y)) && y < height - 1 &&
            sc_draw_chance(tree->random, tree->config->trunk.upwards.chance))
            branch_upwards(tree, sc_raised(foot, y), height);
    if (height > 0)
        add_attachment(tree, sc_raised(foot, height));
}

// The poplar's: a straight trunk, with branches of one log just under the attachment. The game
// shuffles the six directions at every log, though only one log uses the result.
static void grow_poplar(sc_tree *tree, sc_pos foot, int32_t height) {
    const sc_trunk_placer *placer = &tree->config->trunk;
    sc_put_below_trunk(tree, sc_below(foot));
    int32_t crown = height - sc_draw_int(&placer->poplar.logs_above_branches, tree->random);
    for (int32_t y = 0; y < height; y++) {
        put_log(tree, sc_raised(foot, y));
        uint8_t ways[] = {SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
        sc_shuffle(tree->random, ways, SC_DIRECTIONS, 1);
        int32_t left = y == crown - 1 ? sc_draw_int(&placer->poplar.branch_count, tree->random) : 0;
        for (int i = 0; i < SC_DIRECTIONS; i++)
            if (sc_is_horizontal(ways[i]) && left-- > 0)
                sc_put_log(tree, sc_step(sc_raised(foot, y), ways[i]), sc_axis_of(ways[i]));
    }
    add_attachment(tree, sc_raised(foot, crown));
}

void sc_grow_trunk(sc_tree *tree, sc_pos foot, int32_t height) {
    static void (*const by_kind[KINDS])(sc_tree *, sc_pos, int32_t) = {
        grow_straight,        grow_forking,        grow_giant,   grow_mega_jungle,
        grow_dark_oak,        sc_grow_fancy_trunk, grow_bending, grow_upwards_branching,
        sc_grow_cherry_trunk, grow_poplar};
    by_kind[tree->config->trunk.kind](tree, foot, height);
}
