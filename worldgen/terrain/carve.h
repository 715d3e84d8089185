// The carvers step: cuts into one chunk the caves and canyons that start within eight chunks of it.
#pragma once

#include "worldgen/biome/sampler.h"
#include "worldgen/terrain/aquifer.h"
#include "worldgen/terrain/carvers.h"
#include "worldgen/terrain/surface_column.h"

// One thread's state for the carvers step.
typedef struct sc_carving sc_carving;

// Makes that state. It borrows its arguments, which must belong to the same thread and outlast it.
sc_carving *sc_carving_create(const sc_carvers *carvers, int64_t seed, sc_biome_sampler *biomes,
                              sc_aquifers *aquifers, sc_surface_column *surface);

// Frees the state and its cached tunnels, but nothing that it borrowed.
void sc_carving_free(sc_carving *carving);

// Carves a chunk that has been through the surface step.
void sc_carve(sc_carving *carving, sc_chunk *chunk);
