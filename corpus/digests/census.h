// The block census: how many blocks of each state a set of chunks holds.
#pragma once

#include "sim/world/chunk.h"

// A running count. Any thread may add to it at any time.
typedef struct sc_census sc_census;

// Creates a census in which every count is zero.
sc_census *sc_census_create(void);

// Frees a census, which must not be NULL.
void sc_census_free(sc_census *census);

// Counts blocks of a state. `chunk` supplies the name if the state is foreign, which means that it
// is not in simctl's block table.
void sc_census_add(sc_census *census, const sc_chunk *chunk, sc_state state, int64_t count);

// Counts blocks by the full name of their state.
void sc_census_add_named(sc_census *census, const char *name, int64_t count);

// Returns a new object that maps each state's name to its count, sorted by name. No thread may be
// adding meanwhile.
cJSON *sc_census_json(const sc_census *census);
