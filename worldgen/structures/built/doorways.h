// The geometry of pieces that are joined door to door, and other helpers that the structures built
// in code share.
#pragma once

#include "worldgen/structures/layout.h"
#include "worldgen/terrain/block_boxes.h"

// An opening that leads out of a piece.
typedef struct {
    sc_pos foot;          // its lowest corner, just outside the piece that it leaves
    sc_direction heading; // away from that piece
} sc_doorway;

// A way out of a piece. As the game has it, left is toward lower x or z, whichever way the piece
// faces. 0 is kept for "none".
typedef enum { SC_AHEAD = 1, SC_LEFT, SC_RIGHT } sc_way;

// Returns whether a heading is north or south.
static inline bool sc_runs_along_z(sc_direction heading) {
    return sc_same_axis(heading, SC_NORTH);
}

// Returns whether a heading is north or west, so that the far end of a piece is the low end of its
// box.
static inline bool sc_runs_backward(sc_direction heading) {
    return sc_sign_of(heading) < 0;
}

// Returns the direction in the world of a way out of a piece with that heading.
static inline sc_direction sc_toward(sc_direction heading, sc_way way) {
    if (way == SC_AHEAD)
        return heading;
    sc_direction left = sc_runs_along_z(heading) ? SC_WEST : SC_NORTH;
    return way == SC_LEFT ? left : sc_opposite(left);
}

// Returns the intersection of two boxes. If they do not meet, its corners are crossed, so a loop
// over it does nothing.
static inline sc_block_box sc_block_box_overlap(sc_block_box a, sc_block_box b) {
    return (sc_block_box){
        {MAX(a.low.x, b.low.x), MAX(a.low.y, b.low.y), MAX(a.low.z, b.low.z)},
        {MIN(a.high.x, b.high.x), MIN(a.high.y, b.high.y), MIN(a.high.z, b.high.z)}};
}

// Returns the position that is `inset` blocks in x and z from the corner of the start's chunk.
static inline sc_pos sc_start_corner(const sc_layout *layout, int32_t inset, int32_t y) {
    return (sc_pos){layout->chunk.x * 16 + inset, y, layout->chunk.z * 16 + inset};
}

// Draws one of the four horizontal directions.
static inline sc_direction sc_random_heading(sc_random *random) {
    return sc_horizontal(sc_random_below(random, 4));
}

// Makes one draw, and returns true with a chance of 1 in `odds`.
static inline bool sc_one_in(sc_random *random, int32_t odds) {
    return sc_random_below(random, odds) == 0;
}

// Returns a doorway in one side of a box. `along` and `up` count from the box's lowest corner.
sc_doorway sc_doorway_in(sc_block_box box, sc_direction side, int32_t along, int32_t up);

// Returns the box of a piece beyond a doorway, as the game's orientBox does. The piece's own door
// is `across` and `up` from its corner, and `size` is its width, height and length.
sc_block_box sc_box_beyond(sc_doorway doorway, int32_t across, int32_t up, sc_pos size);

// Returns the first piece of the start that meets the box, or NULL.
const sc_structure_piece *sc_find_colliding_piece(const sc_layout *layout, sc_block_box box);

// Returns whether the doorway is within `blocks` of the first piece's corner, in both x and z.
bool sc_doorway_within(const sc_layout *layout, sc_doorway doorway, int32_t blocks);

// Moves every piece of the start up, or down if `blocks` is negative.
void sc_raise_pieces(sc_layout *layout, int32_t blocks);

// Draws how far to raise the pieces so that they lie between the bottom of the terrain and a little
// below sea level. The game calls this moveBelowSeaLevel.
int32_t sc_draw_rise_below_sea_level(sc_layout *layout);

// Shuffles as the game's Util.shuffle does: Fisher-Yates, from the end down.
void sc_shuffle_bytes(uint8_t *items, int count, sc_random *random);
