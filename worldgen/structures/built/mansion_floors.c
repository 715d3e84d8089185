// Drawing a mansion's floor maps.
//
// Four corridors wander west from the entrance hall, and the cells beside them become room cells.
// Notches in the outline are filled. The first two floors share that map, but each divides its room
// cells into rooms of 2 by 2, 1 by 2 and 1 by 1 in a shuffled order of its own. The third floor
// grows in the same way from the top of a staircase, within the outline of the second.
#include "worldgen/structures/built/mansion_floors.h"

// The map that every mansion starts from. The legend is in the order of sc_cell_use.
static const char legend[] = ".cRH#";
// clang-format off
static const char *const first_map[SC_MANSION_CELLS] = {
    "###########",
    "###########",
    "........c##",
    "......c.c##",
    "......RHH##",
    "......RHH##",
    "......c.c##",
    "........c##",
    "...........",
    "###########",
    "###########",
};
// clang-format on

sc_mansion_cell sc_mansion_cell_at(const sc_mansion_floor *floor, sc_pos at) {
    bool is_mapped = (uint32_t)at.x < SC_MANSION_CELLS && (uint32_t)at.z < SC_MANSION_CELLS;
    return is_mapped ? floor->cells[at.z][at.x] : (sc_mansion_cell){.use = SC_CELL_BARRED};
}

static sc_mansion_cell *cell(sc_mansion_floor *floor, sc_pos at) {
    return &floor->cells[at.z][at.x];
}

static bool is_open(const sc_mansion_floor *floor, sc_pos at) {
    return sc_mansion_cell_at(floor, at).use == SC_CELL_OPEN;
}

static void claim(sc_mansion_floor *floor, sc_pos at, sc_cell_use use) {
    if (is_open(floor, at))
        cell(floor, at)->use = use;
}

unsigned sc_sides_with(const sc_mansion_floor *floor, sc_pos at, sc_cell_use use) {
    unsigned sides = 0;
    SC_EACH_HORIZONTAL (side)
        if (sc_mansion_cell_at(floor, sc_step(at, side)).use == use)
            sides |= 1U << side;
    return sides;
}

sc_direction sc_draw_side(unsigned sides, sc_random *random) {
    int32_t to_skip = sc_random_below(random, __builtin_popcount(sides));
    sc_direction side = SC_NORTH;
    for (;; side = sc_clockwise(side)) {
        if (!(sides >> side & 1))
            continue;
        if (to_skip == 0)
            return side;
        to_skip--;
    }
}

sc_direction sc_other_half(const sc_mansion_floor *floor, sc_pos at) {
    sc_direction side = SC_NORTH;
    while (sc_mansion_cell_at(floor, sc_step(at, side)).room != sc_mansion_cell_at(floor, at).room)
        side = sc_clockwise(side);
    return side;
}

// Lays one stretch of corridor, which is two cells, and recurses for the rest in a random
// direction. The cells beside this stretch become room cells only afterwards, so that they do not
// block it.
static void run_corridor(sc_mansion_floor *floor, sc_pos at, sc_direction heading, int stretches,
                         sc_random *random) {
    if (!stretches)
        return;
    sc_pos bend = sc_step(at, heading);
    cell(floor, at)->use = SC_CELL_CORRIDOR;
    claim(floor, bend, SC_CELL_CORRIDOR);
    for (int tries = 0; tries < 8; tries++) {
        // The game counts this draw from south. A turn east, toward the front, is refused half the
        // time.
        sc_direction next = sc_opposite(sc_random_heading(random));
        if (next == sc_opposite(heading) || (next == SC_EAST && sc_random_bool(random)))
            continue;
        if (is_open(floor, sc_step(bend, next)) && is_open(floor, sc_step_by(bend, next, 2))) {
            run_corridor(floor, sc_step(bend, next), next, stretches - 1, random);
            break;
        }
    }
    claim(floor, sc_step(bend, heading), SC_CELL_ROOM);
    for (int32_t across = -1; across <= 1; across += 2) {
        claim(floor, sc_step_by(at, sc_clockwise(heading), across), SC_CELL_ROOM);
        claim(floor, sc_step_by(at, sc_clockwise(heading), 2 * across), SC_CELL_ROOM);
        claim(floor, sc_step_by(bend, sc_clockwise(heading), across), SC_CELL_ROOM);
    }
}

// Returns whether a cell is so enclosed by the building that it becomes part of it.
static bool is_notch(const sc_mansion_floor *floor, sc_pos at) {
    int sides = 0, corners = 0;
    SC_EACH_HORIZONTAL (side) {
        if (sc_is_indoors(floor, sc_step(at, side)))
            sides++;
        if (sc_is_indoors(floor, sc_step(sc_step(at, side), sc_clockwise(side))))
            corners++;
    }
    return sides > 2 || (sides == 2 && corners < 2);
}

static void fill_notches(sc_mansion_floor *floor) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        SC_EACH_CELL (at)
            if (is_open(floor, at) && is_notch(floor, at)) {
                cell(floor, at)->use = SC_CELL_ROOM;
                has_grown = true;
            }
    }
}

static bool is_vacant(const sc_mansion_floor *floor, sc_block_box cells) {
    SC_EACH_POS (at, cells) {
        sc_mansion_cell found = sc_mansion_cell_at(floor, at);
        if (found.use != SC_CELL_ROOM || found.room)
            return false;
    }
    return true;
}

// Chooses the cell of a room that has the door. It starts from a random corner, and takes the first
// that is beside a corridor. A room with none is a secret room.
static void choose_anchor(sc_mansion_floor *floor, sc_block_box cells, sc_random *random) {
    static const bool swaps[][2] = {{false, false}, {true, true}, {true, false}, {false, true}};
    bool is_west = sc_random_bool(random);
    bool is_north = sc_random_bool(random);
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++) {
        sc_pos at = {is_west != swaps[i][0] ? cells.low.x : cells.high.x, 0,
                     is_north != swaps[i][1] ? cells.low.z : cells.high.z};
        if (sc_sides_with(floor, at, SC_CELL_CORRIDOR)) {
            cell(floor, at)->is_anchor = cell(floor, at)->has_door = true;
            return;
        }
    }
    cell(floor, cells.low)->is_anchor = true;
}

// Makes the first shape of room that fits at a cell, trying the largest first. It does nothing if
// the cell is in a room already.
static void add_room(sc_mansion_floor *floor, sc_pos from, int room, sc_random *random) {
    static const sc_pos far_corners[] = {{1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}, {1, 0, 0},
                                         {0, 0, 1}, {-1, 0, 0}, {0, 0, -1},  {0, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(far_corners); i++) {
        sc_block_box cells = sc_block_box_between(from, sc_pos_add(from, far_corners[i]));
        if (!is_vacant(floor, cells))
            continue;
        SC_EACH_POS (at, cells) {
            cell(floor, at)->room = room;
            cell(floor, at)->room_cells = (int)sc_block_box_volume(cells);
        }
        choose_anchor(floor, cells, random);
        return;
    }
}

static uint8_t number_of(sc_pos at) {
    return (uint8_t)(at.z * SC_MANSION_CELLS + at.x);
}

static sc_pos cell_numbered(uint8_t number) {
    return (sc_pos){number % SC_MANSION_CELLS, 0, number / SC_MANSION_CELLS};
}

static void divide_rooms(sc_mansion_floor *floor, sc_random *random) {
    uint8_t order[SC_MANSION_CELLS * SC_MANSION_CELLS];
    int count = 0;
    SC_EACH_CELL (at)
        if (cell(floor, at)->use == SC_CELL_ROOM)
            order[count++] = number_of(at);
    sc_shuffle_bytes(order, count, random);
    for (int i = 0; i < count; i++)
        add_room(floor, cell_numbered(order[i]), i + 1, random);
}

// Draws the third floor. It spreads from the top of a staircase, which is one of the second floor's
// rooms of two cells. If there is no such room, or no way on from its top, there is no third floor.
static void draw_attic(sc_mansion_floor *below, sc_mansion_floor *attic, sc_random *random) {
    uint8_t candidates[SC_MANSION_CELLS * SC_MANSION_CELLS];
    int count = 0;
    SC_EACH_CELL (at) {
        cell(attic, at)->use = sc_is_indoors(below, at) ? SC_CELL_OPEN : SC_CELL_BARRED;
        if (cell(below, at)->room_cells == 2 && cell(below, at)->has_door)
            candidates[count++] = number_of(at);
    }
    if (!count)
        return;
    sc_pos foot = cell_numbered(candidates[sc_random_below(random, count)]);
    sc_direction rising = sc_other_half(below, foot);
    sc_pos landing = sc_step(foot, rising);
    unsigned ways = sc_sides_with(attic, landing, SC_CELL_OPEN) & ~(1U << sc_opposite(rising));
    if (!ways)
        return;
    cell(below, foot)->has_stairs = cell(attic, landing)->takes_carpet = true;
    cell(attic, foot)->use = cell(attic, landing)->use = SC_CELL_HALL;
    sc_direction heading = sc_draw_side(ways, random);
    run_corridor(attic, sc_step(landing, heading), heading, 4, random);
    fill_notches(attic);
    divide_rooms(attic, random);
}

void sc_draw_mansion_floors(sc_mansion_floor floors[SC_MANSION_FLOORS], sc_random *random) {
    static const struct {
        sc_pos from;
        int stretches;
    } corridors[] = {{{7, 0, 2}, 6}, {{7, 0, 7}, 6}, {{5, 0, 3}, 3}, {{5, 0, 6}, 3}};
    memset(floors, 0, SC_MANSION_FLOORS * sizeof *floors);
    SC_EACH_CELL (at) {
        sc_cell_use use = (sc_cell_use)(strchr(legend, first_map[at.z][at.x]) - legend);
        cell(floors, at)->use = use;
        cell(floors, at)->takes_carpet = use == SC_CELL_HALL && at.x == SC_MANSION_DOOR_X;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(corridors); i++)
        run_corridor(floors, corridors[i].from, SC_WEST, corridors[i].stretches, random);
    fill_notches(floors);
    floors[1] = floors[0];
    divide_rooms(&floors[0], random);
    divide_rooms(&floors[1], random);
    draw_attic(&floors[1], &floors[2], random);
}
