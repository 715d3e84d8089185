// The ticks that a player must wait before it can use some items again.
#pragma once

#include "sim/level/player_state.h"

// Stops it from using stacks of that one's cooldown group for a while.
void sc_start_cooldown(sc_entity *entity, sc_stack stack, int32_t ticks);

// Returns whether that stops it from using the stack now.
bool sc_is_on_cooldown(const sc_entity *entity, sc_stack stack);

// Counts its cooldowns down.
void sc_tick_cooldowns(sc_player *player);
