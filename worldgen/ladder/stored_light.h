// Which sections the game stores light for: those with a block other than air in them, and the 26
// around each of those.
#pragma once

#include "sim/data/dimension.h"
#include "sim/world/chunk.h"

// A set of sections, indexed like a chunk's light arrays: from one below the world to one above it.
typedef struct {
    bool has[SC_MAX_HEIGHT / 16 + 2];
} sc_light_sections;

// Returns the sections that need light because of this chunk's blocks. The same set applies to the
// chunk itself and to each of its neighbours.
sc_light_sections sc_light_sections_of(const sc_chunk *chunk);

// Gives a lit chunk new tables of light arrays, from its arena, with an array in exactly those
// sections. Arrays that it has already are shared, not copied.
void sc_keep_light_in(sc_chunk *chunk, const sc_light_sections *sections);
