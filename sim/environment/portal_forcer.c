#include "sim/environment/portal_forcer.h"

#include "sim/level/sky.h"
#include "sim/level/writes.h"

enum { LARGEST = 21, SITE_REACH = 16, LOWEST_IN_THE_AIR = 70, HEADROOM = 9 };

static int32_t run_of(sc_level *level, sc_pos from, sc_direction way) {
    sc_state state = sc_get_block(level, from);
    int32_t length = 0;
    while (length < LARGEST && sc_get_block(level, sc_step_by(from, way, length + 1)) == state)
        length++;
    return length;
}

sc_portal sc_portal_around(sc_level *level, sc_pos block) {
    sc_direction right =
        sc_state_get(sc_get_block(level, block), SC_PROPERTY_AXIS) ? SC_SOUTH : SC_EAST;
    int32_t left = run_of(level, block, sc_opposite(right)), down = run_of(level, block, SC_DOWN);
    return (sc_portal){sc_step_by(sc_step_by(block, right, -left), SC_DOWN, down), right,
                       left + 1 + run_of(level, block, right),
                       down + 1 + run_of(level, block, SC_UP)};
}

// The best place so far. Of two that are as near, the first stays.
typedef struct {
    sc_pos near, pos;
    double distance;
} nearest;

static double distance_to(const nearest *best, sc_pos pos) {
    return sc_vec_square(sc_corner_of(sc_pos_subtract(pos, best->near)));
}

static void search_section(const sc_chunk *chunk, int32_t section, int32_t reach, nearest *best) {
    const sc_section *blocks = &chunk->sections[section];
    for (int32_t i = 0; i < SC_SECTION_BLOCKS; i++) {
        if (!sc_state_is(sc_section_get(blocks, i), SC_BLOCK_NETHER_PORTAL))
            continue;
        sc_pos pos = {chunk->pos.x * 16 + (i & 15), chunk->min_y + section * 16 + (i >> 8),
                      chunk->pos.z * 16 + (i >> 4 & 15)};
        double distance = distance_to(best, pos);
        if (MAX(ABS(pos.x - best->near.x), ABS(pos.z - best->near.z)) <= reach &&
            (distance < best->distance || (distance == best->distance && pos.y < best->pos.y)))
            *best = (nearest){best->near, pos, distance};
    }
}

bool sc_find_portal(sc_level *level, sc_pos near, int32_t reach, sc_pos *found) {
    nearest best = {near, near, INFINITY};
    sc_block_box square = sc_block_box_grow((sc_block_box){near, near}, reach);
    sc_area area = {sc_chunk_of(square.low), sc_chunk_of(square.high)};
    for (int32_t z = area.min.z; z <= area.max.z; z++) {
        for (int32_t x = area.min.x; x <= area.max.x; x++) {
            const sc_live_chunk *live = sc_loaded_chunk(level, (sc_chunk_pos){x, z});
            g_autoptr(sc_chunk) stored =
                live ? NULL
                     : level->host.read_stored(level->host.context, (sc_chunk_pos){x, z},
                                               &level->error);
            const sc_chunk *chunk = live ? live->chunk : stored;
            // Portal blocks take random ticks, which rules most sections out.
            for (int32_t i = 0; chunk && i < chunk->section_count; i++)
                if (!live || live->growing[i].count)
                    search_section(chunk, i, reach, &best);
        }
    }
    *found = best.pos;
    return isfinite(best.distance);
}

static sc_pos cell_of(sc_pos corner, sc_direction right, int32_t along, int32_t up, int32_t out) {
    return sc_step_by(sc_step_by(sc_step_by(corner, right, along), SC_UP, up), sc_clockwise(right),
                      out);
}

static bool is_open(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    return sc_state_has(state, SC_IS_REPLACEABLE) && !sc_state_has(state, SC_HAS_FLUID);
}

// Solid ground four wide, with four open blocks over it.
static bool holds_a_frame(sc_level *level, sc_pos corner, sc_direction right, int32_t out) {
    for (int i = 0; i < 4 * 5; i++) {
        sc_pos pos = cell_of(corner, right, i / 5 - 1, i % 5 - 1, out);
        if (pos.y < corner.y ? !sc_state_has(sc_get_block(level, pos), SC_IS_SOLID)
                             : !is_open(level, pos))
            return false;
    }
    return true;
}

typedef struct {
    sc_level *level;
    sc_direction right;
    int32_t highest;
    nearest roomy, cramped; // with room on both sides of the frame, and without
} siting;

static void survey_column(siting *self, sc_pos column) {
    sc_level *level = self->level;
    int32_t bottom = level->view.dimension.min_y, ground = sc_rain_height(level, column);
    sc_pos pos = sc_step(column, sc_opposite(self->right));
    for (pos.y = MIN(ground, self->highest); pos.y >= bottom; pos.y--) {
        if (!is_open(level, pos))
            continue;
        int32_t top = pos.y;
        while (pos.y > bottom && is_open(level, sc_below(pos)))
            pos.y--;
        if (pos.y + 4 > self->highest || (top > pos.y && top < pos.y + 3) ||
            !holds_a_frame(level, pos, self->right, 0))
            continue;
        nearest *best =
            holds_a_frame(level, pos, self->right, -1) && holds_a_frame(level, pos, self->right, 1)
                ? &self->roomy
                : &self->cramped;
        if (distance_to(best, pos) < best->distance)
            *best = (nearest){best->near, pos, distance_to(best, pos)};
    }
}

// Outward in a spiral: east, south, west, north.
static void survey(siting *self, sc_pos column) {
    sc_direction way = SC_EAST;
    for (int32_t leg = 0; leg <= 4 * SITE_REACH; leg++, way = sc_clockwise(way)) {
        for (int32_t i = 0; i <= leg / 2; i++, column = sc_step(column, way))
            survey_column(self, column);
    }
}

static void clear_a_ledge(sc_level *level, sc_pos corner, sc_direction right) {
    for (int i = 0; i < 3 * 2 * 4; i++)
        sc_set_block(level, cell_of(corner, right, i / 4 % 2, i % 4 - 1, i / 8 - 1),
                     i % 4 ? SC_AIR : sc_default_state(SC_BLOCK_OBSIDIAN), SC_TELL_NEIGHBOURS);
}

static void build(sc_level *level, sc_pos corner, sc_direction right) {
    for (int i = 0; i < 4 * 5; i++)
        if (i / 5 % 3 == 0 || i % 5 % 4 == 0)
            sc_set_block(level, cell_of(corner, right, i / 5 - 1, i % 5 - 1, 0),
                         sc_default_state(SC_BLOCK_OBSIDIAN), SC_TELL_NEIGHBOURS);
    sc_state portal = sc_state_with(sc_default_state(SC_BLOCK_NETHER_PORTAL), SC_PROPERTY_AXIS,
                                    right == SC_SOUTH);
    for (int i = 0; i < 2 * 3; i++)
        sc_set_block(level, cell_of(corner, right, i / 3, i % 3, 0), portal, SC_KEEP_SHAPES);
}

bool sc_make_portal(sc_level *level, sc_pos near, sc_direction right, sc_portal *made) {
    sc_dimension_type type = level->view.dimension;
    nearest none = {near, near, INFINITY};
    siting self = {level, right, type.min_y + type.logical_height - 1, none, none};
    sc_block_box square = sc_block_box_grow((sc_block_box){near, near}, SITE_REACH + 2);
    sc_load_for_a_read(level, (sc_area){sc_chunk_of(square.low), sc_chunk_of(square.high)});
    survey(&self, near);
    nearest best = isfinite(self.roomy.distance) ? self.roomy : self.cramped;
    if (!isfinite(best.distance)) {
        int32_t lowest = MAX(type.min_y + 1, LOWEST_IN_THE_AIR), highest = self.highest - HEADROOM;
        if (highest < lowest)
            return false;
        best.pos =
            sc_step((sc_pos){near.x, CLAMP(near.y, lowest, highest), near.z}, sc_opposite(right));
        clear_a_ledge(level, best.pos, right);
    }
    build(level, best.pos, right);
    *made = (sc_portal){best.pos, right, 2, 3};
    return true;
}
