// The uses of items that need only a few lines each.
#pragma once

#include "sim/blocks/interaction/item_use.h"

// A glass bottle fills with water, and a water bottle turns dirt into mud.
sc_item_use sc_fill_bottle, sc_pour_potion;

// Fills the held bottle from a cloud of dragon's breath near the player. Returns false if there is
// none.
bool sc_bottle_dragons_breath(sc_level *level, const sc_click *click);

// Returns whether the stack holds plain water, and the block would turn into mud.
bool sc_makes_mud(sc_level *level, sc_stack potion, sc_pos pos);

// Makes the draws, the sound and the game event of a water bottle being emptied.
void sc_splash_bottle(sc_level *level, sc_pos pos);

// Bone meal grows the clicked block, or plants in the water beside it.
sc_item_use sc_spread_bone_meal;

// The level event that shows bone meal's particles, and how many there are.
enum { SC_EVENT_BONE_MEAL = 1505, SC_BONE_MEAL_PARTICLES = 15 };

// An eye of ender goes in a frame, a compass locks on to a lodestone, and a map marks a banner.
sc_item_use sc_use_ender_eye, sc_use_compass, sc_use_map;

// A brush starts to be used, which takes a player in the world.
sc_item_use sc_use_brush;

// A lead ties the mobs that the player leads to a fence.
sc_item_use sc_use_lead;

// A debug stick's right click changes a property of the block, and its left click chooses which.
sc_item_use sc_use_debug_stick, sc_choose_debug_property;
