// The two trunk placers with long branches: FancyTrunkPlacer, of the large oak, and
// CherryTrunkPlacer.
#include "worldgen/features/plants/tree.h"

// A straight line of logs, with both ends included.
typedef struct {
    sc_pos from, to;
} limb;

static int32_t steps_of(limb line) {
    sc_pos span = sc_pos_subtract(line.to, line.from);
    return MAX(abs(span.x), MAX(abs(span.y), abs(span.z)));
}

// The rounded offset along one axis after `step` of `steps`, in floats as in the game.
static int32_t part_of(int32_t span, int32_t step, int32_t steps) {
    return step ? sc_floor(0.5F + (float)step * ((float)span / (float)steps)) : 0;
}

static sc_pos offset_along(limb line, int32_t step, int32_t steps) {
    sc_pos span = sc_pos_subtract(line.to, line.from);
    return (sc_pos){part_of(span.x, step, steps), part_of(span.y, step, steps),
                    part_of(span.z, step, steps)};
}

// Whether the line has room for logs. A line of one block always has.
static bool is_clear(const sc_tree *tree, limb line) {
    for (int32_t steps = steps_of(line), step = 0; steps && step <= steps; step++) {
        sc_pos pos = sc_pos_add(line.from, offset_along(line, step, steps));
        if (!sc_is_room_for_trunk(tree, sc_worldgen_get_block(tree->level, pos)))
            return false;
    }
    return true;
}

// Places the logs of a line. Each lies along the horizontal axis on which it is further from the
// start, or upright if it is straight above it.
static void put_limb(sc_tree *tree, limb line) {
    for (int32_t steps = steps_of(line), step = 0; step <= steps; step++) {
        sc_pos by = offset_along(line, step, steps);
        int axis = SC_Y;
        if (abs(by.z) > abs(by.x))
            axis = SC_Z;
        else if (by.x != 0)
            axis = SC_X;
        sc_put_log(tree, sc_pos_add(line.from, by), axis);
    }
}

// How far branches reach at a height: half the width there of a circle as tall as the tree.
static float branch_reach(int32_t height, int32_t y) {
    float half = (float)height / 2, rise = half - (float)y;
    return fabsf(rise) >= half ? 0 : sqrtf(half * half - rise * rise) * 0.5F;
}

// Draws a branch that ends just below height `y`, at a random angle and distance. It rises 0.381 of
// a block for each block outward, and starts no higher than the top of the trunk.
static limb draw_branch(sc_random *random, sc_pos foot, int32_t height, int32_t y,
                        int32_t trunk_top) {
    double reach = branch_reach(height, y) * (sc_random_float(random) + 0.328);
    double angle = sc_random_float(random) * 2 * M_PI;
    int32_t x = sc_floor(reach * sc_fine_sin(angle) + 0.5),
            z = sc_floor(reach * sc_fine_sin(angle + M_PI_2) + 0.5);
    sc_pos tip = sc_offset(foot, x, y - 1, z);
    double base = tip.y - sqrt(x * x + z * z) * 0.381;
    return (limb){{foot.x, base > trunk_top ? trunk_top : (int32_t)base, foot.z}, tip};
}

// The trunk takes 0.618 of the tree's height. One branch is drawn for each layer from near the top
// down to 0.3 of the height, and is kept if it and the five blocks above its tip are clear.
// Branches that start in the lowest fifth of the tree are then dropped.
void sc_grow_fancy_trunk(sc_tree *tree, sc_pos foot, int32_t height) {
    height += 2;
    limb trunk = {foot, sc_raised(foot, sc_floor(height * 0.618))};
    sc_put_below_trunk(tree, sc_below(foot));
    SC_AUTO SC_LIST(limb) branches = {0};
    SC_PUSH(branches, (limb){trunk.to, sc_raised(foot, height - 5)});
    for (int32_t y = height - 5; (float)y >= (float)height * 0.3F; y--) {
        limb branch = draw_branch(tree->random, foot, height, y, trunk.to.y);
        if (is_clear(tree, (limb){branch.to, sc_raised(branch.to, 5)}) && is_clear(tree, branch))
            SC_PUSH(branches, branch);
    }
    put_limb(tree, trunk);
    for (size_t i = 0; i < branches.count; i++) {
        limb branch = branches.items[i];
        if (branch.from.y - foot.y < height * 0.2)
            continue;
        if (!sc_pos_equal(branch.from, branch.to))
            put_limb(tree, branch);
        SC_PUSH(tree->attachments, (sc_foliage_attachment){.pos = branch.to});
    }
}

// A branch leaves the trunk at `pos` with one or two level logs, and then walks to its end. Each
// step is vertical with a probability of the height still to go over the steps still to go.
static void grow_cherry_branch(sc_tree *tree, sc_pos top, sc_pos pos, sc_direction way,
                               bool trunk_goes_on) {
    const sc_trunk_placer *placer = &tree->config->trunk;
    sc_pos end = sc_raised(top, sc_draw_int(&placer->cherry.end, tree->random));
    bool is_extended = trunk_goes_on || end.y < pos.y;
    int32_t extra_length = is_extended ? 1 : 0;
    end = sc_step_by(end, way, sc_draw_int(&placer->cherry.length, tree->random) + extra_length);
    for (int i = 0; i <= extra_length; i++) {
        pos = sc_step(pos, way);
        sc_put_log(tree, pos, sc_axis_of(way));
    }
    sc_direction climb = end.y > pos.y ? SC_UP : SC_DOWN;
    for (int32_t left = sc_manhattan(pos, end); left > 0; left--) {
        bool climbs = sc_draw_chance(tree->random, (float)abs(end.y - pos.y) / (float)left);
        pos = sc_step(pos, climbs ? climb : way);
        sc_put_log(tree, pos, climbs ? SC_AXIS_AS_DRAWN : sc_axis_of(way));
    }
    SC_PUSH(tree->attachments, (sc_foliage_attachment){.pos = sc_above(end)});
}

// One or two branches leave the trunk on opposite sides and at different heights. With a count of
// three the trunk itself goes on to the full height, as the third.
void sc_grow_cherry_trunk(sc_tree *tree, sc_pos foot, int32_t height) {
    const sc_trunk_placer *placer = &tree->config->trunk;
    sc_put_below_trunk(tree, sc_below(foot));
    int32_t branch_heights[2];
    for (int i = 0; i < 2; i++) {
        int32_t y = height - 1 +
                    sc_random_inclusive(tree->random, placer->cherry.lowest_start,
                                        placer->cherry.highest_start - i);
        branch_heights[i] = MAX(y, 0);
    }
    // The second height was drawn from a range one shorter, so that it can skip the first.
    if (branch_heights[1] >= branch_heights[0])
        branch_heights[1]++;
    int32_t count = sc_draw_int(&placer->cherry.count, tree->random);
    int32_t logs = count == 3 ? height : MAX(branch_heights[0], branch_heights[count - 1]) + 1;
    for (int32_t y = 0; y < logs; y++)
        sc_put_log(tree, sc_raised(foot, y), SC_AXIS_AS_DRAWN);
    if (count == 3)
        SC_PUSH(tree->attachments, (sc_foliage_attachment){.pos = sc_raised(foot, logs)});
    sc_direction way = sc_draw_horizontal(tree->random);
    for (int i = 0; i < MIN(count, 2); i++, way = sc_opposite(way))
        grow_cherry_branch(tree, sc_raised(foot, height - 1), sc_raised(foot, branch_heights[i]),
                           way, branch_heights[i] < logs - 1);
}
