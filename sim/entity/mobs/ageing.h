// Babies and growing up, love, and breeding (the game's AgeableMob and Animal).
#pragma once

#include "sim/entity/mobs/mob.h"

// Sets its age in ticks, which is negative for a baby. Crossing 0 changes its size.
void sc_set_age(sc_entity *mob, int32_t age);

// Makes it a newborn, if its type has babies.
void sc_make_baby(sc_entity *mob);

// Returns whether it is a baby whose age a golden dandelion has not locked.
bool sc_can_age_up(const sc_entity *mob);

// Brings a baby that many seconds nearer to growing up. If it was fed, it must wait as much longer
// before it can breed.
void sc_age_up(sc_entity *mob, int32_t seconds, bool was_fed);

// Returns the seconds by which food hastens a baby that has `ticks_left` to grow: a tenth of them.
static inline int32_t sc_feeding_seconds(int64_t ticks_left) {
    int64_t seconds = ticks_left / 20;
    return sc_to_int((float)seconds * 0.1F);
}

// Counts a tick of its age and of its love.
void sc_tick_age(sc_entity *mob);

// Reads or writes its age and its love.
void sc_age_fields(const sc_codec *codec, sc_entity *mob);

// Puts an animal in love. `player` may be NULL.
void sc_fall_in_love(sc_entity *animal, const sc_entity *player);

// Spawns the newborn of two mobs, who may be the same, where the first is. Returns NULL if their
// type has no babies.
sc_entity *sc_spawn_offspring(sc_entity *parent, sc_entity *partner);

// Makes two animals breed at once, with the experience of that.
void sc_breed(sc_entity *parent, sc_entity *partner);
