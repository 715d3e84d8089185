#include "sim/reach/foreign_reach.h"

#include "sim/level/lighting.h"
#include "sim/level/reads.h"

// Power passes through one conductor.
enum { POWER_RANGE = 2 };

// Finds a foreign block within `range` steps along the axes. If `top` is higher than that, any
// height above the position up to there counts as no step.
static bool find_within(sc_level *level, sc_pos centre, int range, int32_t top, sc_pos *found) {
    if (!level->foreign.has_blocks || range < 0)
        return false;
    sc_block_box box = sc_block_box_grow((sc_block_box){centre, centre}, range);
    bool is_upward_free = top > box.high.y;
    box.high.y = MAX(box.high.y, top);
    SC_EACH_POS (pos, box) {
        int rise = is_upward_free && pos.y > centre.y ? 0 : ABS(pos.y - centre.y);
        if (ABS(pos.x - centre.x) + rise + ABS(pos.z - centre.z) <= range &&
            sc_block_if_loaded(level, pos) == SC_STAND_IN) {
            *found = pos;
            return true;
        }
    }
    return false;
}

// A stand-in is dark and opaque, so the game's light can only be brighter. Light loses a level with
// each step, except for sky light that comes straight down.
bool sc_find_foreign_light(sc_level *level, sc_light_kind kind, sc_pos pos, sc_pos *found) {
    if (kind == SC_LIGHT_LAYER_SKY && !level->view.dimension.has_sky_light)
        return false;
    int range = SC_FULL_LIGHT - 1 - sc_light_at(level, kind, pos);
    int32_t top = level->view.dimension.min_y + level->view.dimension.height + SC_FULL_LIGHT;
    return find_within(level, pos, range, kind == SC_LIGHT_LAYER_SKY ? top : pos.y, found);
}

bool sc_find_foreign_power(sc_level *level, sc_pos pos, sc_pos *found) {
    return find_within(level, pos, POWER_RANGE, pos.y, found);
}
