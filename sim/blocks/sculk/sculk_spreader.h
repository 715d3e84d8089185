// The game's SculkSpreader, which serves both catalysts and the sculk patches of generation.
//
// Charge is carried by cursors. In one update a cursor spreads sculk veins around itself, spends
// some of its charge, and moves to a neighbouring block of sculk or vein. On a vein, charge turns
// the block behind the vein into sculk. On sculk, it grows a sensor or a shrieker, or decays.
#pragma once

#include "sim/blocks/plants/multiface_spreader.h"

// The most cursors of one spreader, and the `faces` of one that has never been on sculk or a vein.
enum { SC_MAX_CURSORS = 32, SC_NO_FACES_YET = -1 };

// The game's ChargeCursor.
typedef struct {
    sc_pos pos;
    int32_t charge;
    int32_t faces;        // of the last sculk or vein that it was on, with a bit for each side
    int32_t update_delay; // the ticks that it waits before its next update
    bool was_off_sculk;   // its last update was off sculk, so another such ends it
} sc_charge_cursor;

// Where and how cursors act.
typedef struct {
    sc_multiface_spreader veins; // its view is also the one that the cursors read
    // Writes a block, with neighbour updates.
    void (*set)(sc_view *view, sc_pos pos, sc_state state);
    sc_level *level; // NULL during generation, which has other costs and makes no sounds
    sc_random *random;
    sc_pos origin;                  // the catalyst, or the middle of the patch
    const sc_block_set *inhibitors; // these keep more sensors and shriekers from growing nearby
    bool lays_veins;
    bool is_confined; // a cursor stays near the origin, and ends if it cannot move
} sc_sculk_spreader;

// Returns a cursor that has not yet had an update.
static inline sc_charge_cursor sc_new_charge_cursor(sc_pos pos, int32_t charge) {
    return (sc_charge_cursor){.pos = pos, .charge = charge, .faces = SC_NO_FACES_YET};
}

// Returns whether a cursor can move onto the block.
static inline bool sc_is_sculk_or_vein(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SCULK_VEIN) || sc_state_is(state, SC_BLOCK_SCULK);
}

// Runs one update of a cursor that has charge. The caller sees to its `update_delay`.
void sc_update_charge_cursor(const sc_sculk_spreader *spreader, sc_charge_cursor *cursor);
