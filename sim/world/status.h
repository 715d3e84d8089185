// The ladder of chunk statuses in each version of the game.
//
// sc_status has every step of generation. With SC_TERRAIN_STATUS the game knows noise, surface and
// carvers only as one status, terrain, which is SC_STATUS_CARVERS here. simctl can still stop after
// the first two steps, and keeps their older names.
#pragma once

#include "sim/world/chunk.h"

// Returns the name that a version gives a status, without its namespace.
const char *sc_status_name_in(const sc_game *game, sc_status status);

// Returns the lasting spelling of a name that sc_status_find accepts.
const char *sc_status_spelt(const char *name);

// Returns whether a chunk can have the status in that version, and so in one of its saves.
bool sc_game_has_status(const sc_game *game, sc_status status);

// Returns the version in whose form a chunk is written. That is its own, or else the last one
// before it that simctl simulates, or else the oldest.
const sc_game *sc_chunk_format(const sc_chunk *chunk);
