// Writing one piece's blocks into one chunk, as the methods of the game's StructurePiece do.
// Positions are local to the piece: x across, y up, and z away from its entrance. Whatever lies
// outside the chunk is left out.
#pragma once

#include "worldgen/features/worldgen_level.h"
#include "worldgen/structures/built/doorways.h"
#include "worldgen/structures/piece_context.h"

// Where a piece is, and which way it faces.
typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    sc_pos origin; // where local (0, 0, 0) is in the world
    sc_direction heading;
    sc_transform turn; // the mirror and rotation that states get
    sc_block_box clip; // the chunk, in local coordinates
} sc_piece_writer;

// Visits a box in the order in which the game draws for it: y outermost, then x, z fastest.
#define SC_EACH_POS_YXZ(pos, box)                                                                  \
    for (sc_pos pos = (box).low; pos.y <= (box).high.y; pos.y++)                                   \
        for (pos.x = (box).low.x; pos.x <= (box).high.x; pos.x++)                                  \
            for (pos.z = (box).low.z; pos.z <= (box).high.z; pos.z++)

// Returns a writer for a piece. One with no orientation has the world's axes, and rotates no state.
sc_piece_writer sc_piece_writer_for(const sc_structure_piece *piece,
                                    const sc_piece_context *context);

// Returns a copy of the writer whose origin is at that local position.
sc_piece_writer sc_piece_writer_at(const sc_piece_writer *writer, sc_pos origin);

// Converts a local position to the world's coordinates.
static inline sc_pos sc_piece_writer_world(const sc_piece_writer *writer, sc_pos pos) {
    int32_t onward = sc_sign_of(writer->heading) * pos.z;
    return sc_runs_along_z(writer->heading) ? sc_offset(writer->origin, pos.x, pos.y, onward)
                                            : sc_offset(writer->origin, onward, pos.y, pos.x);
}

// Converts a position in the world to local coordinates.
sc_pos sc_piece_writer_local(const sc_piece_writer *writer, sc_pos world);

// Returns whether a local position is in the chunk that is being written.
static inline bool sc_piece_writer_reaches(const sc_piece_writer *writer, sc_pos pos) {
    return sc_block_box_contains(writer->clip, pos);
}

// Returns the state at a local position. Outside the chunk that is air, as in the game.
static inline sc_state sc_piece_writer_get(const sc_piece_writer *writer, sc_pos pos) {
    return sc_piece_writer_reaches(writer, pos)
               ? sc_worldgen_get_block(writer->level, sc_piece_writer_world(writer, pos))
               : SC_AIR;
}

// Returns whether sc_piece_writer_get gives any kind of air.
static inline bool sc_piece_writer_is_air(const sc_piece_writer *writer, sc_pos pos) {
    return sc_state_has(sc_piece_writer_get(writer, pos), SC_IS_AIR);
}

// Returns whether a state is water, lava or a bubble column. A waterlogged block is not.
static inline bool sc_is_liquid(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LIQUID ||
           sc_family_of(state) == SC_FAMILY_BUBBLE_COLUMN;
}

// Returns whether a column that is built down to the ground goes on through this state. The game
// calls this isReplaceableByStructures.
bool sc_is_replaceable_by_structures(sc_state state);

// Places one block, as the game's placeBlock does. The state is rotated with the piece, a fluid
// gets a scheduled tick, and a fence, bars, torch or ladder is marked for post-processing.
void sc_piece_writer_put(const sc_piece_writer *writer, sc_pos pos, sc_state state);

// Places a state throughout a box, in the same way.
void sc_piece_writer_fill(const sc_piece_writer *writer, sc_block_box box, sc_state state);

// Fills a box with water below sea level and with air from there up. Ice and water stay.
void sc_piece_writer_flood(const sc_piece_writer *writer, sc_block_box box);

// Builds a column from `top` down to whatever bears it, as the game's fillColumnDown does.
void sc_piece_writer_fill_column_down(const sc_piece_writer *writer, sc_pos top, sc_state state);

// Places a chest with a loot table, facing away from the wall beside it. Returns false if the
// position is outside the chunk or has a chest already.
bool sc_piece_writer_chest(const sc_piece_writer *writer, sc_pos pos, const char *loot_table);

// Does the same for any container, such as a dispenser, whose state is given.
bool sc_piece_writer_container(const sc_piece_writer *writer, sc_pos pos, sc_state state,
                               const char *loot_table);

// Places a spawner of that mob. Returns false if the position is outside the chunk.
bool sc_piece_writer_spawner(const sc_piece_writer *writer, sc_pos pos, const char *id);

// Adds a mob that never despawns. Returns false if the position is outside the chunk.
bool sc_piece_writer_mob(const sc_piece_writer *writer, sc_pos pos, const char *mob);

// Adds a mob that never despawns, standing at a position in the world's coordinates.
void sc_add_persistent_mob(sc_worldgen_level *level, sc_pos pos, const char *mob);
