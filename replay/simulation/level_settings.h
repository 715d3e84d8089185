// A server's settings in a provenance: game rules, difficulty, spawn, time and weather. A run or a
// corpus that serves as a world has them only there, and so may a save that simctl wrote.
#pragma once

#include "sim/level/server.h"

// Adds the server's settings to a run's provenance. Game rules that have their default value are
// left out.
void sc_write_level_settings(const sc_server *server, cJSON *provenance);

// Sets the server's settings from a save's provenance. A game rule, difficulty or spawn that it
// lacks stays as it is. Missing time and weather count as zero and clear.
void sc_read_level_settings(sc_server *server, const cJSON *provenance);

// Returns one of the times that a provenance has, or 0.
int64_t sc_time_in_provenance(const cJSON *provenance, const char *key);
