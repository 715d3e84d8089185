// Swapping the turns of two neighbouring chunks, while changing the order of as few other pairs as
// possible. Two chunks are linked if their order is known or likely to matter: see
// sc_order_beliefs.
#pragma once

#include "goldens/saves/order/order_votes.h"

// A chunk whose turn lies between the two, and that is linked to both, has to change order with
// one of them. This says with which.
typedef enum {
    SC_PASS_CHEAPEST, // with whichever goes least against the beliefs
    SC_PASS_LATER,    // with the later one, which moves ahead of it
    SC_PASS_EARLIER,  // with the earlier one, which drops behind it
    SC_PASSES
} sc_passing;

// Two cells to swap.
typedef struct {
    int earlier; // the cell that comes first before the swap
    int far;     // the far index of the later cell from there
    sc_passing passing;
} sc_swap;

// What a swap would change.
typedef struct {
    int cells[2 * SC_FAR], count; // the cells of the linked pairs that change order
    float penalty;                // the beliefs that it goes against, less those that it honours
    uint64_t hash;                // identifies those pairs
} sc_swap_effect;

// Works out what a swap would change, and leaves the run as it is. Unless `turns` is NULL, it gets
// the turn of every cell after the swap.
sc_swap_effect sc_plan_swap(const sc_decoration_run *run, const sc_order_beliefs *beliefs,
                            sc_swap swap, int32_t *turns);
