// What each type of mob could do with its AI, as far as that bounds its reach.
//
// Unverified: these are upper bounds from the Minecraft Wiki, and no capture checks them.
#pragma once

#include "sim/level/unsupported.h"

// A mob needs this many ticks to pick a goal and to act on it.
enum { SC_REACTION_TICKS = 4 };

// Returns whether it can move with nothing under its feet, by flying, climbing or teleporting.
bool sc_moves_off_the_ground(sc_entity_type type);

// Returns the most blocks that it could cover in a tick.
double sc_top_speed_of(const sc_entity *mob);

// Returns whether it attacks any other mob that suits it, and not only players and their allies.
bool sc_hunts_mobs(sc_entity_type type);

// Returns whether it might attack a player, a villager, a golem or a turtle.
bool sc_is_hostile(sc_entity_type type);

// Returns whether one that hunts or is hostile might attack that kind of prey.
bool sc_might_attack(sc_entity_type attacker, sc_entity_type victim);

// Returns whether it collects items that lie about.
bool sc_collects_items(sc_entity_type type);

// Finds the box in which it could have broken or placed any block at all. Returns false if there is
// none.
bool sc_find_destruction(const sc_level *level, const sc_roaming_mob *mob, sc_box *box);

// Returns whether it could have changed a block, had it got there: by stepping on it, or by
// opening, eating, taking or placing it.
bool sc_could_change_block(sc_level *level, const sc_roaming_mob *mob, sc_pos pos);
