// Projectiles, as the blocks and items that launch them, or are hit by them, see them. Their rules
// are in sim/entity/projectiles.
#pragma once

#include "sim/level/entities.h"

// Returns whether it is a projectile of any kind.
bool sc_is_projectile(const sc_entity *entity);

// Returns the entity that launched a projectile, or NULL.
sc_entity *sc_projectile_owner(const sc_entity *projectile);

// Spawns, at rest, the projectile that one of these items becomes, such as a tipped arrow or a
// firework rocket. `owner` may be NULL, and `weapon` empty. Returns NULL for any other item.
sc_entity *sc_spawn_projectile(sc_level *level, sc_stack ammunition, sc_vec pos, sc_entity *owner,
                               sc_stack weapon);

// Sends a projectile along a direction, with a spread from its own generator (the game's shoot).
void sc_shoot(sc_entity *projectile, sc_vec direction, float speed, float inaccuracy);

// Sends it where the shooter looks, and adds the shooter's motion (the game's shootFromRotation).
void sc_shoot_from(sc_entity *projectile, const sc_entity *shooter, float pitch_offset, float speed,
                   float inaccuracy);

// Returns whether its owner and the game rules let it change a block (the game's mayInteract).
bool sc_projectile_may_interact(sc_level *level, const sc_entity *projectile);

// Returns whether it breaks such blocks as a decorated pot (the game's mayBreak).
bool sc_projectile_may_break(sc_level *level, const sc_entity *projectile);
