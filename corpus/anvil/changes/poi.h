// Points of interest (POI): the game's index of the blocks that it searches for, such as beds,
// workstations, hives and portals.
//
// A chunk of a poi folder has a compound "Sections", with an entry under each section's y. That has
// a list of "Records", each with its "pos", its "type" and its "free_tickets", which say how many
// more villagers may claim it. When the game loads a section that has no entry, or whose "Valid" is
// 0, it makes the records from the blocks. It trusts any other.
//
// Unverified: no capture has a poi folder. The format and the types rest on the Minecraft Wiki and
// on other implementations.
#pragma once

#include "sim/world/chunk.h"

// Returns whether two states of a chunk differ in their points of interest. `before` is NULL for a
// chunk that is new.
bool sc_poi_differ(const sc_chunk *before, const sc_chunk *after);

// Makes those differences to the chunk of a poi folder, and returns it. `root` is NULL if there is
// none yet. The records of blocks that have stayed are left as they are.
sc_nbt *sc_poi_update(sc_arena *arena, sc_nbt *root, const sc_chunk *before, const sc_chunk *after);
