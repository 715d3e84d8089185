// The bees inside a hive. They stay in its NBT, as the list `bees`, until they come out.
#pragma once

#include "sim/blocks/families.h"

// The `honey_level` at which there is honey to take.
enum { SC_FULL_HIVE = 5 };

// Returns whether a hive has anything in it.
bool sc_has_bees(sc_block_entity *hive);

// Lets all of its bees out. Unless it is an emergency, night, rain or a blocked front keeps them
// in. Those that come out near `player`, who may be NULL, turn on that player unless there is
// smoke.
void sc_release_bees(sc_level *level, sc_block_entity *hive, bool is_emergency,
                     const sc_entity *player);

// Turns each calm bee around a hive on one of the players there.
void sc_anger_bees(sc_level *level, sc_pos pos);

// The hooks of a hive's block entity.
void sc_tick_hive(sc_level *level, sc_block_entity *hive);
void sc_hive_fields(sc_level *level, const sc_codec *codec, sc_block_entity *hive);
