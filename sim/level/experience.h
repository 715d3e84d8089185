// Experience orbs, as blocks and deaths drop them.
#pragma once

#include "sim/level/entities.h"

// Drops that many points as orbs, which may join orbs that are there (the game's
// ExperienceOrb.award). They set off along `direction`, which may be zero.
void sc_award_experience(sc_level *level, sc_vec pos, sc_vec direction, int32_t points);

// Spawns one orb of that value, which sets off along `direction` if that is not zero.
sc_entity *sc_spawn_orb(sc_level *level, sc_vec pos, sc_vec direction, int32_t value);

// An experience orb.
typedef struct {
    int32_t value, count; // it stands for `count` orbs of `value` points each
    int32_t age, health;
    bool is_following;
    int32_t followed_id; // the id of the player that it is drawn to, if `is_following`
} sc_orb_state;

// Returns the state of an entity, which must be an orb.
static inline sc_orb_state *sc_as_orb(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_ORB);
    return entity->state;
}

// Returns whether the entity is an orb that others of that id and value can merge with.
bool sc_is_orb_of_group(const sc_entity *entity, int32_t id, int32_t value);

// Returns how many points lie between that level and the next.
int32_t sc_points_for_next_level(int32_t level);

// These give a player points or whole levels, or take them away if the number is negative.
void sc_give_experience(sc_entity *player, int32_t points);
void sc_give_levels(sc_entity *player, int32_t levels);
