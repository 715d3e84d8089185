// The players of a level, and the tickets that they hold.
#pragma once

#include "sim/level/entity_states.h"
#include "sim/level/player_state.h"

// The most players in a world, and how near, in blocks, one must be for spawning and lightning.
enum { SC_MAX_PLAYERS = 256, SC_SPAWNING_REACH = 128 };

// Returns whether the text is 1 to 16 letters, digits and underscores.
bool sc_is_player_name(const char *text);

// Spawns a player, with the UUID that a server in offline mode gives that name.
sc_entity *sc_player_spawn(sc_level *level, const char *name, sc_vec pos);

// Resets the player's movement state and options to those of an edition.
void sc_set_edition(sc_entity *player, sc_edition edition);

// Returns the player's name.
const char *sc_player_name(const sc_entity *player);

// Returns the player of that name in any level, ignoring case, or NULL if there is none.
sc_entity *sc_find_player(const sc_server *server, const char *name);

// Returns the player with that UUID in any level. It is NULL if there is none, or if the tag is no
// UUID.
sc_entity *sc_player_with_uuid(const sc_server *server, const sc_nbt *uuid);

// Moves the players' tickets to the chunks that they are now in.
void sc_update_player_tickets(sc_level *level);

// Returns whether a player counts as being near things: it is no spectator, and its body has not
// been taken away after a death.
bool sc_is_present(const sc_entity *player);

// Returns the squared distance to the nearest player who is present, or else infinity.
double sc_player_distance_squared(const sc_level *level, sc_vec pos);

// Returns whether the player is near enough to the chunk's centre for spawning and lightning.
// Height does not count.
bool sc_player_is_near_chunk(const sc_entity *player, sc_chunk_pos chunk);

// Returns whether that holds for any player of the level.
bool sc_is_near_a_player(const sc_level *level, sc_chunk_pos chunk);
