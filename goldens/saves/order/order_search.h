// Improving a guess at the order, one pair of neighbouring chunks at a time.
#pragma once

#include "goldens/saves/order/order_votes.h"

// How hard to search. The search goes in phases, and stops after one that gains too little.
typedef struct {
    int32_t turns_each;         // how many turns a phase may take, for each decorated chunk
    int32_t least_gain_percent; // by how much a phase must lower the cost for another to follow
    int32_t most_phases;
    int32_t patience; // how many phases may gain too little, while much is still wrong
} sc_search_effort;

// Changes the turns and accidents of chunks near the blocks that differ from the save, and keeps
// each change that leaves less to explain. It updates the beliefs as it learns.
//
// The run's decorations are afterwards only nearly those of its order. For the exact ones, decorate
// the tile again with its turns and accidents.
void sc_search_order(sc_decoration_run *run, sc_order_beliefs *beliefs, sc_search_effort effort);
