// level.dat in the forms of different versions. Before SC_SETTINGS_OUTSIDE_LEVEL_DAT it has *parts*
// that are now files of their own, such as the weather and the single player.
#pragma once

#include "sim/data/upgrades/upgrade.h"

// A part of level.dat, with the id and the dimension that it has as saved data.
typedef struct {
    const char *dimension, *id;
    sc_nbt *tag;
} sc_level_part;

typedef SC_LIST(sc_level_part) sc_level_parts;

// Returns the root of a new world's level.dat, in the form of the oldest version that is simulated.
sc_nbt *sc_new_level_root(sc_arena *arena);

// Upgrades the compound "Data", and names the upgrade's game in it as the last to have saved it.
void sc_upgrade_level(sc_upgrade *upgrade, sc_nbt *level);

// Takes the parts out of a level in the newest form. The caller frees the list.
sc_level_parts sc_take_level_parts(sc_arena *arena, sc_nbt *level);

// Puts the saved data of that id into a level of the older form. Returns false if it does not
// belong there, or is a part that simctl never changes.
bool sc_put_part_in_old_level(sc_arena *arena, sc_nbt *level, const char *id, const sc_nbt *part);

// Puts the differences between two levels of the newest form into a level of the older form.
void sc_put_keys_in_old_level(sc_arena *arena, sc_nbt *level, const sc_nbt *changed,
                              const sc_nbt *unchanged);
