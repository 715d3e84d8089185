// What laying out a mineshaft (mineshaft.c) and placing its blocks (mineshaft_blocks.c) share.
//
// Unverified: the mesa variant, but for the chunk of one start. It follows facts from SteelMC, and
// differs from the normal one only in its height and its wood.
#pragma once

#include "worldgen/structures/built/piece_writer.h"

// A corridor is a row of sections, each with one wooden support. The room has up to four entrances
// in each wall.
enum { SC_MINESHAFT_SECTION_BLOCKS = 5, SC_MINESHAFT_MAX_ENTRANCES = 16 };

// A mineshaft structure's settings.
typedef struct {
    bool is_mesa;
    sc_block planks, log, fence;
    sc_biome_set blocking_biomes; // no piece is placed in these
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
        sc_block_box *entrances; // where the tunnels leave it, in the world's coordinates
        int entrance_count;
    } room;
} sc_mineshaft_piece;

// The `place` functions of the four kinds of piece.
void sc_place_mineshaft_room(sc_structure_piece *piece, sc_piece_context *context);
void sc_place_mineshaft_corridor(sc_structure_piece *piece, sc_piece_context *context);
void sc_place_mineshaft_crossing(sc_structure_piece *piece, sc_piece_context *context);
void sc_place_mineshaft_stairs(sc_structure_piece *piece, sc_piece_context *context);
