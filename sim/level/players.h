// The players of a level, and the tickets that they hold.
#pragma once

#include "sim/level/entity_states.h"

enum { SC_MAX_PLAYERS = 256, SC_SPAWNING_REACH = 128 };

bool sc_is_player_name(const char *text);

// Its UUID is the one that a server in offline mode gives that name.
sc_entity *sc_player_spawn(sc_level *level, const char *name, sc_vec pos);

// It starts afresh under that edition's rules.
void sc_set_edition(sc_entity *player, sc_edition edition);

const char *sc_player_name(const sc_entity *player);

// In any level. NULL if there is none.
sc_entity *sc_find_player(const sc_server *server, const char *name);
sc_entity *sc_player_with_uuid(const sc_server *server, const sc_nbt *uuid);

// Brings their tickets to where the players now are.
void sc_follow_players(sc_level *level);

// The square of the distance to the nearest; infinite if the level has none.
double sc_player_distance_squared(const sc_level *level, sc_vec pos);

// The rule for spawning and lightning: it looks only at x and z, from the chunk's middle.
bool sc_player_is_near_chunk(const sc_entity *player, sc_chunk_pos chunk);
bool sc_is_near_a_player(const sc_level *level, sc_chunk_pos chunk);
