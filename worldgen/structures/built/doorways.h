// The geometry of rooms that are joined door to door.
#pragma once

#include "worldgen/structures/layout.h"
#include "worldgen/terrain/block_boxes.h"

// The lowest corner of an opening, just outside the room that it leaves.
typedef struct {
    sc_pos foot;
    sc_direction heading;
} sc_doorway;

// As the game has it, left is toward lower x or z, whichever way the room faces.
typedef enum { SC_AHEAD = 1, SC_LEFT, SC_RIGHT } sc_way;

static inline bool sc_runs_along_z(sc_direction heading) {
    return sc_same_axis(heading, SC_NORTH);
}

// Whether the far end of a room is the low end of its box.
static inline bool sc_runs_backward(sc_direction heading) {
    return sc_sign_of(heading) < 0;
}

static inline sc_direction sc_toward(sc_direction heading, sc_way way) {
    sc_direction left = sc_runs_along_z(heading) ? SC_WEST : SC_NORTH;
    return way == SC_AHEAD ? heading : way == SC_LEFT ? left : sc_opposite(left);
}

// Its corners are crossed if the two do not meet.
static inline sc_block_box sc_common_box(sc_block_box a, sc_block_box b) {
    return (sc_block_box){
        {MAX(a.low.x, b.low.x), MAX(a.low.y, b.low.y), MAX(a.low.z, b.low.z)},
        {MIN(a.high.x, b.high.x), MIN(a.high.y, b.high.y), MIN(a.high.z, b.high.z)}};
}

static inline sc_pos sc_start_corner(const sc_layout *layout, int32_t inset, int32_t y) {
    return (sc_pos){layout->chunk.x * 16 + inset, y, layout->chunk.z * 16 + inset};
}

static inline sc_direction sc_random_heading(sc_random *random) {
    return sc_horizontal(sc_random_below(random, 4));
}

static inline bool sc_one_in(sc_random *random, int32_t odds) {
    return sc_random_below(random, odds) == 0;
}

// `along` and `up` count from the box's lowest corner.
sc_doorway sc_doorway_in(sc_block_box box, sc_direction side, int32_t along, int32_t up);

// The box of a room whose own door is `across` and `up` from its corner. `size` is its width,
// height and length.
sc_block_box sc_box_beyond(sc_doorway doorway, int32_t across, int32_t up, sc_pos size);

// The first piece that meets the box, or NULL.
const sc_piece *sc_piece_in_the_way(const sc_layout *layout, sc_block_box box);

// Whether the doorway is at most so far from the first piece's corner, along both x and z.
bool sc_doorway_within(const sc_layout *layout, sc_doorway doorway, int32_t blocks);

void sc_raise_pieces(sc_layout *layout, int32_t blocks);

// Draws how far to raise the pieces so that they lie between the terrain's floor and a little below
// the sea.
int32_t sc_draw_burial(sc_layout *layout);

// The game's shuffle.
void sc_shuffle_bytes(uint8_t *items, int count, sc_random *random);
