// One game tick, and the game's rules that it runs.
#pragma once

#include "sim/level/level.h"

// What a tick leaves out, in words that a result carries if a mob or a player took part.
#define SC_MOB_OMISSIONS "mobs have no AI"

// The game's rules, for sc_level_options.
extern const sc_rulebook sc_vanilla_rules;

// Runs one game tick of every level. The server must have at least one. tick.c gives the order.
void sc_run_tick(sc_server *server);

// Runs one scheduled tick. It does nothing if the block or fluid of that type has been replaced.
void sc_run_scheduled_tick(sc_level *level, sc_tick_kind kind, sc_pos pos, uint16_t type);
