#include "sim/environment/portal_forcer.h"

#include "sim/level/chunks.h"
#include "sim/level/reads.h"
#include "sim/level/sky.h"
#include "sim/level/writes.h"

enum {
    MAX_PORTAL_SIZE = 21,   // the greatest width and height of a portal
    BUILD_RADIUS = 16,      // how far from the target a new portal may be built
    LOWEST_IN_THE_AIR = 70, // the lowest y of a portal that is built on a platform
    HEADROOM = 9,           // how far under the dimension's logical top that portal must start
};

// Returns how many more blocks of the same state follow `from` in that direction.
static int32_t run_of(sc_level *level, sc_pos from, sc_direction way) {
    sc_state state = sc_get_block(level, from);
    int32_t length = 0;
    while (length < MAX_PORTAL_SIZE &&
           sc_get_block(level, sc_step_by(from, way, length + 1)) == state)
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

// The place nearest to `near` that has been found so far. `distance` is squared, and is infinite
// while there is none.
typedef struct {
    sc_pos near, pos;
    double distance;
} candidate;

static double distance_to(const candidate *best, sc_pos pos) {
    return sc_vec_length_squared(sc_corner_of(sc_pos_subtract(pos, best->near)));
}

static void search_section(const sc_chunk *chunk, int32_t section, int32_t reach, candidate *best) {
    const sc_section *blocks = &chunk->sections[section];
    for (int32_t i = 0; i < SC_SECTION_BLOCKS; i++) {
        if (!sc_state_is(sc_section_get(blocks, i), SC_BLOCK_NETHER_PORTAL))
            continue;
        sc_pos pos = {chunk->pos.x * 16 + (i & 15), chunk->min_y + section * 16 + (i >> 8),
                      chunk->pos.z * 16 + (i >> 4 & 15)};
        double distance = distance_to(best, pos);
        if (MAX(ABS(pos.x - best->near.x), ABS(pos.z - best->near.z)) <= reach &&
            (distance < best->distance || (distance == best->distance && pos.y < best->pos.y)))
            *best = (candidate){best->near, pos, distance};
    }
}

bool sc_find_portal(sc_level *level, sc_pos near, int32_t reach, sc_pos *found) {
    candidate best = {near, near, INFINITY};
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
                if (!live || live->random_ticking[i].count)
                    search_section(chunk, i, reach, &best);
        }
    }
    *found = best.pos;
    return isfinite(best.distance);
}

// Returns a block relative to a portal's corner: along its width, up, and out of its plane.
static sc_pos offset_from(sc_pos corner, sc_direction right, int32_t along, int32_t up,
                          int32_t out) {
    return sc_step_by(sc_step_by(sc_step_by(corner, right, along), SC_UP, up), sc_clockwise(right),
                      out);
}

static bool is_open(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    return sc_state_has(state, SC_IS_REPLACEABLE) && !sc_state_has(state, SC_HAS_FLUID);
}

// Returns whether there is solid ground four blocks wide, with four open blocks over it, in the
// plane `out` blocks from the portal's.
static bool can_hold_frame(sc_level *level, sc_pos corner, sc_direction right, int32_t out) {
    for (int along = -1; along <= 2; along++) {
        if (!sc_state_has(sc_get_block(level, offset_from(corner, right, along, -1, out)),
                          SC_IS_SOLID))
            return false;
        for (int up = 0; up <= 3; up++)
            if (!is_open(level, offset_from(corner, right, along, up, out)))
                return false;
    }
    return true;
}

// The search for a place to build a portal.
typedef struct {
    sc_level *level;
    sc_direction right;
    int32_t highest;
    candidate roomy, cramped; // with room on both sides of the frame, and without
} place_search;

// Goes down a column, and considers the floor of each gap in it. As in the game, a gap of two or
// three blocks is passed over at once.
static void search_column(place_search *self, sc_pos column) {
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
            !can_hold_frame(level, pos, self->right, 0))
            continue;
        candidate *best = can_hold_frame(level, pos, self->right, -1) &&
                                  can_hold_frame(level, pos, self->right, 1)
                              ? &self->roomy
                              : &self->cramped;
        if (distance_to(best, pos) < best->distance)
            *best = (candidate){best->near, pos, distance_to(best, pos)};
    }
}

// Considers each column, outward in a spiral: east, south, west, north. The order matters, since
// the first of two places that are as near is kept.
static void search_spiral(place_search *self, sc_pos column) {
    sc_direction way = SC_EAST;
    for (int32_t leg = 0; leg <= 4 * BUILD_RADIUS; leg++, way = sc_clockwise(way)) {
        for (int32_t i = 0; i <= leg / 2; i++, column = sc_step(column, way))
            search_column(self, column);
    }
}

// Lays obsidian 3 by 2 for a portal that has no ground, and clears three blocks of air over it.
static void build_platform(sc_level *level, sc_pos corner, sc_direction right) {
    for (int out = -1; out <= 1; out++) {
        for (int along = 0; along <= 1; along++) {
            for (int up = -1; up <= 2; up++) {
                sc_state state = up < 0 ? sc_default_state(SC_BLOCK_OBSIDIAN) : SC_AIR;
                sc_set_block(level, offset_from(corner, right, along, up, out), state,
                             SC_UPDATE_NEIGHBOURS);
            }
        }
    }
}

static void build_portal(sc_level *level, sc_pos corner, sc_direction right) {
    for (int along = -1; along <= 2; along++)
        for (int up = -1; up <= 3; up++)
            if (along == -1 || along == 2 || up == -1 || up == 3)
                sc_set_block(level, offset_from(corner, right, along, up, 0),
                             sc_default_state(SC_BLOCK_OBSIDIAN), SC_UPDATE_NEIGHBOURS);
    sc_state portal = sc_state_with(sc_default_state(SC_BLOCK_NETHER_PORTAL), SC_PROPERTY_AXIS,
                                    right == SC_SOUTH);
    // A shape update would break the portal while it is still incomplete.
    for (int along = 0; along <= 1; along++)
        for (int up = 0; up <= 2; up++)
            sc_set_block(level, offset_from(corner, right, along, up, 0), portal,
                         SC_UPDATE_KNOWN_SHAPE);
}

bool sc_make_portal(sc_level *level, sc_pos near, sc_direction right, sc_portal *made) {
    sc_dimension_type type = level->view.dimension;
    candidate none = {near, near, INFINITY};
    place_search self = {level, right, type.min_y + type.logical_height - 1, none, none};
    sc_block_box square = sc_block_box_grow((sc_block_box){near, near}, BUILD_RADIUS + 2);
    sc_load_for_a_read(level, (sc_area){sc_chunk_of(square.low), sc_chunk_of(square.high)});
    search_spiral(&self, near);
    candidate best = isfinite(self.roomy.distance) ? self.roomy : self.cramped;
    if (!isfinite(best.distance)) {
        int32_t lowest = MAX(type.min_y + 1, LOWEST_IN_THE_AIR), highest = self.highest - HEADROOM;
        if (highest < lowest)
            return false;
        best.pos =
            sc_step((sc_pos){near.x, CLAMP(near.y, lowest, highest), near.z}, sc_opposite(right));
        build_platform(level, best.pos, right);
    }
    build_portal(level, best.pos, right);
    *made = (sc_portal){best.pos, right, 2, 3};
    return true;
}
