// How many blocks there are of each state.
#pragma once

#include "sim/world/chunk.h"

typedef struct sc_census sc_census;

sc_census *sc_census_create(void);
void sc_census_free(sc_census *census);

// Any thread may add at any time.
void sc_census_add(sc_census *census, const sc_chunk *chunk, sc_state state, int64_t count);
void sc_census_add_named(sc_census *census, const char *name, int64_t count);

// An object from state name to count, sorted by name.
cJSON *sc_census_json(const sc_census *census);
