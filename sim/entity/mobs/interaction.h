// What a player's hand does to mobs, and what mobs drop and blow up while they live.
#pragma once

#include "sim/entity/mobs/mob.h"

// Returns whether the clicker holds the mob's food.
bool sc_holds_food(const sc_entity *mob, const sc_click *click);

// Takes one item from the hand, and gives back what its use leaves, such as a bucket.
void sc_use_up_food(sc_level *level, const sc_click *click);

// Feeds it, so that it falls in love or grows, or else locks its age with a golden dandelion. This
// is the `interact` hook of a family that has none.
bool sc_feed_mob(sc_level *level, sc_entity *mob, const sc_click *click);

// Names any living entity after a held name tag that has been renamed.
bool sc_use_name_tag(sc_level *level, sc_entity *entity, const sc_click *click);

// Shears it, if the clicker holds shears and it has something to shear.
bool sc_shear_by_hand(sc_level *level, sc_entity *mob, const sc_click *click);

// Fills a held bucket with an adult's milk.
bool sc_milk(sc_level *level, sc_entity *mob, const sc_click *click, const char *sound);

// Catches it in a held bucket, of water or for a sulfur cube an empty one.
bool sc_catch_in_bucket(sc_level *level, sc_entity *mob, const sc_click *click);

// Moves one item from the hand to a slot, from which it will always drop.
void sc_equip_from_hand(sc_entity *mob, sc_equipment_slot slot, const sc_click *click);

// Seats the clicker on it if it has a saddle and no rider.
bool sc_ride_saddled(sc_entity *mob, const sc_click *click);

// Drops a roll of a loot table that far above its feet, and returns whether that gave anything.
// `tool` may be NULL.
bool sc_drop_from_table(sc_entity *mob, const char *table, const sc_stack *tool, float height);

// Makes an explosion of the mob's, which breaks blocks only if mobs may grief.
void sc_mob_explode(sc_entity *mob, sc_vec center, float radius);
