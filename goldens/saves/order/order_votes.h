// Learning from a save's blocks which of two neighbouring chunks the game decorated first.
//
// Take two runs that decorate chunks A and B in opposite orders. If at some position one run leaves
// a block that A wrote and the other leaves a block that B wrote, then the save's block there is a
// vote for the order of the run that it agrees with. The votes are then weighed into beliefs.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// For one cell and each far one: the votes that this cell came first, less the votes against.
//
// A vote is firm if the features behind both blocks drew as many random numbers in one run as in
// the other. If they did not, they went different ways and a block may agree by chance, so the vote
// is loose.
typedef struct {
    int32_t firm[SC_FAR], loose[SC_FAR];
    // The firm votes of two ore veins. These are the surest, since what a vein finds in its way
    // does not change its shape.
    int32_t of_ores[SC_FAR];
} sc_order_votes;

// What is believed of the order between one cell and each far one.
typedef struct {
    float
        first[SC_FAR]; // how sure it is that this cell came first; negative if it seems to be later
    uint32_t
        linked; // a bit for each far cell whose order with this one is known or likely to matter
} sc_order_beliefs;

// Adds the votes that two runs of one tile give to `votes`, which is indexed by cell.
void sc_vote_on_order(sc_order_votes *votes, const sc_decoration_run *a,
                      const sc_decoration_run *b);

// Returns the beliefs that follow from the votes, indexed by cell. Free them with g_free.
sc_order_beliefs *sc_weigh_votes(const sc_tile *tile, const sc_order_votes *votes);

// Returns SC_IS_DARK, by cell, for each turn that wrote a mushroom of the save's in the run `dark`,
// and fewer in the run `bright`. Free it with g_free.
uint8_t *sc_vote_on_darkness(const sc_decoration_run *bright, const sc_decoration_run *dark);
