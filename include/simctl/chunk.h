// Reading a chunk that the generator has handed over.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sc_chunk sc_chunk;

// The steps of the chunk ladder, in the order a chunk climbs them.
typedef enum {
    SC_STATUS_EMPTY,
    SC_STATUS_STRUCTURE_STARTS,
    SC_STATUS_STRUCTURE_REFERENCES,
    SC_STATUS_BIOMES,
    SC_STATUS_NOISE,
    SC_STATUS_SURFACE,
    SC_STATUS_CARVERS,
    SC_STATUS_FEATURES,
    SC_STATUS_INITIALIZE_LIGHT,
    SC_STATUS_LIGHT,
    SC_STATUS_SPAWN,
    SC_STATUS_FULL,
    SC_STATUS_COUNT,
} sc_status;

typedef struct {
    int32_t x, z;
} sc_chunk_pos;

// A rectangle of chunks, both corners included.
typedef struct {
    sc_chunk_pos min, max;
} sc_area;

const char *sc_status_name(sc_status status);
sc_chunk_pos sc_chunk_position(const sc_chunk *chunk);

// Writes `minecraft:name[key=value,...]` as snprintf would. x and z may be local or absolute.
size_t sc_chunk_block_name(const sc_chunk *chunk, int32_t x, int32_t y, int32_t z, char *text,
                           size_t capacity);
