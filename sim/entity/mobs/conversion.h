// One mob turning into another (the game's convertTo).
#pragma once

#include "sim/entity/mobs/mob.h"

// What a mob keeps through a conversion, besides what all keep.
enum { SC_KEEPS_EQUIPMENT = 1, SC_KEEPS_LOOTING = 2 };

// Spawns a mob with another's name, tags, effects and flags, as when a slime splits.
sc_entity *sc_spawn_successor(sc_entity *mob, sc_entity_type type);

// Replaces a mob with one of that type, which also takes its place, its motion and its riders.
// Returns NULL, and changes nothing, if the difficulty forbids the type.
sc_entity *sc_convert_mob(sc_entity *mob, sc_entity_type type, unsigned keeps);

// Sends a level event from where it is, unless it is silent.
void sc_mob_level_event(const sc_entity *mob, int32_t event);

// Counts a tick of being under water or in snow. After `exposure_ticks` a conversion of 15 seconds
// begins, and this returns true when that is over.
bool sc_tick_conversion(sc_entity *mob, bool is_exposed, int32_t exposure_ticks);

// Reads or writes the ticks that its conversion has left, which are -1 if it has not begun.
void sc_conversion_field(const sc_codec *codec, const char *name, sc_conversion_timer *conversion);

// Does the same for the ticks that it has been exposed, which are saved as -1 while it is not.
void sc_exposure_field(const sc_codec *codec, const char *name, bool is_exposed,
                       sc_conversion_timer *conversion);
