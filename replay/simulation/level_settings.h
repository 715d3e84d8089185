// What a saved world keeps beside its chunks: game rules, difficulty, spawn, time and weather.
#pragma once

#include "sim/level/server.h"

// Adds the server's settings to a run's provenance, from which a saved world takes them. Game rules
// that have their default value are left out.
void sc_write_level_settings(const sc_server *server, cJSON *provenance);

// Sets the server's settings from a save's provenance. A game rule, difficulty or spawn that it
// lacks stays as it is. Missing time and weather count as zero and clear.
void sc_read_level_settings(sc_server *server, const cJSON *provenance);
