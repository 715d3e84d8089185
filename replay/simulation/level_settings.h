// What a saved world keeps beside its chunks: game rules, difficulty, spawn, time and weather.
#pragma once

#include "sim/level/server.h"

// Into a run's provenance, which a saved world keeps.
void sc_write_level_settings(const sc_server *server, cJSON *provenance);

// From a save's provenance. What that lacks stays as it is.
void sc_read_level_settings(sc_server *server, const cJSON *provenance);
