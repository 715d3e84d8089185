// The two trunks with long boughs: the fancy oak's and the cherry's.
#include "worldgen/features/plants/tree.h"

typedef struct {
    sc_pos from, to;
} limb;

static int32_t steps_of(limb line) {
    sc_pos span = sc_pos_subtract(line.to, line.from);
    return MAX(abs(span.x), MAX(abs(span.y), abs(span.z)));
}

static int32_t part_of(int32_t span, int32_t step, int32_t steps) {
    return step ? sc_floor(0.5F + (float)step * ((float)span / (float)steps)) : 0;
}

static sc_pos offset_along(limb line, int32_t step, int32_t steps) {
    sc_pos span = sc_pos_subtract(line.to, line.from);
    return (sc_pos){part_of(span.x, step, steps), part_of(span.y, step, steps),
                    part_of(span.z, step, steps)};
}

static bool is_clear(const sc_tree *tree, limb line) {
    for (int32_t steps = steps_of(line), step = 0; steps && step <= steps; step++) {
        sc_pos pos = sc_pos_add(line.from, offset_along(line, step, steps));
        if (!sc_is_room_for_trunk(tree, sc_worldgen_get_block(tree->level, pos)))
            return false;
    }
    return true;
}

static void put_limb(sc_tree *tree, limb line) {
    for (int32_t steps = steps_of(line), step = 0; step <= steps; step++) {
        sc_pos by = offset_along(line, step, steps);
        int axis = abs(by.z) > abs(by.x) ? SC_Z : by.x ? SC_X : SC_Y;
        sc_put_log(tree, sc_pos_add(line.from, by), axis);
    }
}

// The crown is half as wide as the circle that spans the whole height.
static float crown_radius(int32_t height, int32_t y) {
    float half = (float)height / 2, rise = half - (float)y;
    return fabsf(rise) >= half ? 0 : sqrtf(half * half - rise * rise) * 0.5F;
}

static limb draw_bough(sc_random *random, sc_pos foot, int32_t height, int32_t y,
                       int32_t trunk_top) {
    double reach = crown_radius(height, y) * (sc_random_float(random) + 0.328);
    double angle = sc_random_float(random) * 2 * M_PI;
    int32_t x = sc_floor(reach * sc_fine_sin(angle) + 0.5),
            z = sc_floor(reach * sc_fine_sin(angle + M_PI_2) + 0.5);
    sc_pos tip = sc_offset(foot, x, y - 1, z);
    double base = tip.y - sqrt(x * x + z * z) * 0.381;
    return (limb){{foot.x, base > trunk_top ? trunk_top : (int32_t)base, foot.z}, tip};
}

void sc_grow_fancy_trunk(sc_tree *tree, sc_pos foot, int32_t height) {
    height += 2;
    limb trunk = {foot, sc_raised(foot, sc_floor(height * 0.618))};
    sc_put_soil(tree, sc_below(foot));
    SC_LIST(limb) boughs = {0};
    SC_PUSH(boughs, (limb){trunk.to, sc_raised(foot, height - 5)});
    for (int32_t y = height - 5; (float)y >= (float)height * 0.3F; y--) {
        limb bough = draw_bough(tree->random, foot, height, y, trunk.to.y);
        if (is_clear(tree, (limb){bough.to, sc_raised(bough.to, 5)}) && is_clear(tree, bough))
            SC_PUSH(boughs, bough);
    }
    put_limb(tree, trunk);
    for (size_t i = 0; i < boughs.count; i++) {
        limb bough = boughs.items[i];
        if (bough.from.y - foot.y < height * 0.2)
            continue;
        if (!sc_pos_equal(bough.from, bough.to))
            put_limb(tree, bough);
        SC_PUSH(tree->buds, (sc_bud){.pos = bough.to});
    }
    g_free(boughs.items);
}

static void grow_cherry_bough(sc_tree *tree, sc_pos top, sc_pos pos, sc_direction way,
                              bool trunk_goes_on) {
    const sc_trunk_placer *placer = &tree->settings->trunk;
    sc_pos end = sc_raised(top, sc_draw_int(&placer->cherry.end, tree->random));
    bool stands_off = trunk_goes_on || end.y < pos.y;
    end = sc_step_by(end, way, sc_draw_int(&placer->cherry.length, tree->random) + stands_off);
    for (int i = 0; i <= stands_off; i++) {
        pos = sc_step(pos, way);
        sc_put_log(tree, pos, sc_axis_of(way));
    }
    sc_direction climb = end.y > pos.y ? SC_UP : SC_DOWN;
    for (int32_t left = sc_steps_between(pos, end); left > 0; left--) {
        bool climbs = sc_draw_under(tree->random, (float)abs(end.y - pos.y) / (float)left);
        pos = sc_step(pos, climbs ? climb : way);
        sc_put_log(tree, pos, climbs ? SC_AXIS_AS_DRAWN : sc_axis_of(way));
    }
    SC_PUSH(tree->buds, (sc_bud){.pos = sc_above(end)});
}

void sc_grow_cherry_trunk(sc_tree *tree, sc_pos foot, int32_t height) {
    const sc_trunk_placer *placer = &tree->settings->trunk;
    sc_put_soil(tree, sc_below(foot));
    int32_t forks[2];
    for (int i = 0; i < 2; i++) {
        int32_t y = height - 1 +
                    sc_random_inclusive(tree->random, placer->cherry.lowest_start,
                                        placer->cherry.highest_start - i);
        forks[i] = MAX(y, 0);
    }
    forks[1] += forks[1] >= forks[0];
    int32_t count = sc_draw_int(&placer->cherry.count, tree->random);
    int32_t logs = count == 3 ? height : MAX(forks[0], forks[count - 1]) + 1;
    for (int32_t y = 0; y < logs; y++)
        sc_put_log(tree, sc_raised(foot, y), SC_AXIS_AS_DRAWN);
    if (count == 3)
        SC_PUSH(tree->buds, (sc_bud){.pos = sc_raised(foot, logs)});
    sc_direction way = sc_draw_horizontal(tree->random);
    for (int i = 0; i < MIN(count, 2); i++, way = sc_opposite(way))
        grow_cherry_bough(tree, sc_raised(foot, height - 1), sc_raised(foot, forks[i]), way,
                          forks[i] < logs - 1);
}
