// What laying out a mineshaft and digging it share.
#pragma once

#include "worldgen/structures/built/piece_writer.h"

// A corridor is a row of sections, each with one timber frame.
enum { SC_SHAFT_SECTION_BLOCKS = 5, SC_SHAFT_MAX_MOUTHS = 16 };

typedef struct {
    bool is_mesa;
    sc_block planks, log, fence;
    sc_biome_set blocking_biomes;
} sc_mineshaft_config;

// The data of every piece. Each kind uses its own part.
typedef struct {
    bool is_mesa;
    struct {
        int32_t sections;
        bool has_rails, has_spiders, has_spawner;
    } corridor;
    struct {
        sc_direction heading;
        bool has_two_floors;
    } crossing;
    struct {
        sc_block_box *mouths; // where the tunnels leave it
        int mouth_count;
    } cavern;
} sc_shaft;

void sc_dig_cavern(sc_piece *piece, sc_piece_context *context);
void sc_dig_corridor(sc_piece *piece, sc_piece_context *context);
void sc_dig_crossing(sc_piece *piece, sc_piece_context *context);
void sc_dig_stairs(sc_piece *piece, sc_piece_context *context);
