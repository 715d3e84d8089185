// A woodland mansion's three floors, as maps of cells, like the game's MansionGrid. A cell's x and
// z are east and south before the mansion is rotated, and y is unused.
//
// Unverified: no capture holds a mansion's layout. It follows facts from SteelMC.
#pragma once

#include "worldgen/structures/built/doorways.h"

// A map has this many cells along each side, of 8 blocks each.
enum { SC_MANSION_CELLS = 11, SC_MANSION_FLOORS = 3 };

// The north-eastern cell of the entrance hall, where the mansion's origin is.
enum { SC_MANSION_DOOR_X = 8, SC_MANSION_DOOR_Z = 4 };

// What a cell is.
typedef enum {
    SC_CELL_OPEN, // outdoors, and free to be built on
    SC_CELL_CORRIDOR,
    SC_CELL_ROOM,
    SC_CELL_HALL,  // the entrance hall, or the top of the stairs on the third floor
    SC_CELL_BARRED // outdoors, and never built on
} sc_cell_use;

// One cell of one floor.
typedef struct {
    sc_cell_use use;
    int room;          // from 1; 0 for a cell that is in none
    int room_cells;    // 1, 2 or 4
    bool is_anchor;    // the one cell from which its room is placed
    bool has_door;     // an anchor that has none is a secret room's
    bool has_stairs;   // up to the third floor
    bool takes_carpet; // a cell of a hall, into which a corridor's carpet runs
} sc_mansion_cell;

// The map of one floor, by z and then x.
typedef struct {
    sc_mansion_cell cells[SC_MANSION_CELLS][SC_MANSION_CELLS];
} sc_mansion_floor;

// Visits every cell of a map, with z outer and x fastest.
#define SC_EACH_CELL(at)                                                                           \
    for (sc_pos at = {0, 0, 0}; at.z < SC_MANSION_CELLS; at.z++)                                   \
        for (at.x = 0; at.x < SC_MANSION_CELLS; at.x++)

// Returns a cell. Those beyond the map are barred.
sc_mansion_cell sc_mansion_cell_at(const sc_mansion_floor *floor, sc_pos at);

// Returns whether a cell is part of the building.
static inline bool sc_is_indoors(const sc_mansion_floor *floor, sc_pos at) {
    sc_cell_use use = sc_mansion_cell_at(floor, at).use;
    return use != SC_CELL_OPEN && use != SC_CELL_BARRED;
}

// Returns a bit for each horizontal sc_direction in which the next cell has that use.
unsigned sc_sides_with(const sc_mansion_floor *floor, sc_pos at, sc_cell_use use);

// Draws one of a set of sides, which must not be empty.
sc_direction sc_draw_side(unsigned sides, sc_random *random);

// Returns the side on which the other cell of a room of two cells is.
sc_direction sc_other_half(const sc_mansion_floor *floor, sc_pos at);

// Draws the maps of all three floors.
void sc_draw_mansion_floors(sc_mansion_floor floors[SC_MANSION_FLOORS], sc_random *random);
