// Writing one piece's blocks into one chunk, in the piece's own frame: x across, y up, and z away
// from its entrance.
#pragma once

#include "worldgen/features/worldgen_level.h"
#include "worldgen/structures/built/doorways.h"
#include "worldgen/structures/piece_context.h"

typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    sc_pos origin;
    sc_direction heading;
    sc_turn turn;      // of states
    sc_block_box clip; // in the piece's frame
} sc_piece_writer;

// Visits a box in the order in which the game draws for it: y outermost, then x, z fastest.
#define SC_EACH_LAID(pos, box)                                                                     \
    for (sc_pos pos = (box).low; pos.y <= (box).high.y; pos.y++)                                   \
        for (pos.x = (box).low.x; pos.x <= (box).high.x; pos.x++)                                  \
            for (pos.z = (box).low.z; pos.z <= (box).high.z; pos.z++)

// A piece with no orientation has the world's axes, and turns no state.
sc_piece_writer sc_piece_writer_for(const sc_piece *piece, const sc_piece_context *context);

// The same, with another origin.
sc_piece_writer sc_piece_writer_at(const sc_piece_writer *writer, sc_pos origin);

static inline sc_pos sc_piece_writer_world(const sc_piece_writer *writer, sc_pos pos) {
    int32_t onward = sc_sign_of(writer->heading) * pos.z;
    return sc_runs_along_z(writer->heading) ? sc_offset(writer->origin, pos.x, pos.y, onward)
                                            : sc_offset(writer->origin, onward, pos.y, pos.x);
}

sc_pos sc_piece_writer_local(const sc_piece_writer *writer, sc_pos world);

static inline bool sc_piece_writer_reaches(const sc_piece_writer *writer, sc_pos pos) {
    return sc_block_box_holds(writer->clip, pos);
}

// Air outside the chunk.
static inline sc_state sc_piece_writer_get(const sc_piece_writer *writer, sc_pos pos) {
    return sc_piece_writer_reaches(writer, pos)
               ? sc_worldgen_get_block(writer->level, sc_piece_writer_world(writer, pos))
               : SC_AIR;
}

static inline bool sc_piece_writer_sees_air(const sc_piece_writer *writer, sc_pos pos) {
    return sc_state_has(sc_piece_writer_get(writer, pos), SC_IS_AIR);
}

static inline bool sc_is_liquid(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_LIQUID ||
           sc_family_of(state) == SC_FAMILY_BUBBLE_COLUMN;
}

// Whether a pile or a prop goes on through it.
bool sc_yields_to_piles(sc_state state);

// These turn the state, wake a fluid, and leave a fence, torch or ladder to be fitted later.
void sc_piece_writer_put(const sc_piece_writer *writer, sc_pos pos, sc_state state);
void sc_piece_writer_fill(const sc_piece_writer *writer, sc_block_box box, sc_state state);

// Water up to the sea's level and air above it. Ice stays.
void sc_piece_writer_flood(const sc_piece_writer *writer, sc_block_box box);

// From `top` down to whatever bears it.
void sc_piece_writer_pile(const sc_piece_writer *writer, sc_pos top, sc_state state);

// Each is false if the place is outside the chunk. A chest faces away from what is beside it.
bool sc_piece_writer_chest(const sc_piece_writer *writer, sc_pos pos, const char *loot_table);
bool sc_piece_writer_container(const sc_piece_writer *writer, sc_pos pos, sc_state state,
                               const char *loot_table);
bool sc_piece_writer_spawner(const sc_piece_writer *writer, sc_pos pos, const char *id);
bool sc_piece_writer_mob(const sc_piece_writer *writer, sc_pos pos, const char *mob);

// One that never despawns, standing at a position in the world.
void sc_add_resident(sc_worldgen_level *level, sc_pos pos, const char *mob);
