// How long an item burns, how fast it cooks or brews, and how much compost it makes.
//
// Unverified: no capture of the game checks these. They rest on the packs' data, the game's report
// of item components and this project's tests.
#pragma once

#include "sim/level/level.h"

// The numbers that an item's components may have.
typedef enum {
    SC_BURN_TIME,
    SC_COOKING_SPEED,
    SC_COMPOST_LAYERS,
    SC_BREWING_USES,
    SC_BREWING_SPEED
} sc_item_number;

// These return whether a furnace burns the stack, and whether a composter takes it.
bool sc_is_fuel(const sc_component_pool *pool, sc_stack stack);
bool sc_is_compostable(const sc_component_pool *pool, sc_stack stack);

// Evaluates one of the numbers of a stack that the block at `pos` uses up, with
// SC_FUEL_AND_COMPOST_ARE_DATA. The stack must be fuel, or compostable, as the number requires.
// After an error it returns 0.
double sc_item_number_at(sc_level *level, sc_pos pos, sc_stack stack, sc_item_number number);
