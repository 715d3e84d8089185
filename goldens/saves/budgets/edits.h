// Telling the edits of players from the faults of a generator.
//
// A player can put almost any block anywhere, so no single block tells. But an edit needs a player
// near its chunk, a way in, and time; and edits gather in places, whereas a fault shows wherever
// the faulty rule ran. So every difference that is left in an inhabited chunk is first taken for an
// edit, and each of the tests below then refuses some. A difference that was refused is unanswered,
// with the refusal as its cause.
#pragma once

#include "goldens/saves/differences.h"

// Why a difference in an inhabited chunk is not an edit.
typedef enum {
    SC_NEEDS_CREATIVE,
    SC_SPREAD_EVENLY,
    SC_SEALED_IN,
    SC_OUT_OF_TIME,
    SC_REFUSALS
} sc_refusal;

// The words for each refusal, which are compared by address.
extern const char *const sc_refusal_names[SC_REFUSALS];

// Answers the differences of a tile that players can have made, as SC_BY_PLAYERS.
void sc_answer_edits(sc_tile *tile);
