// The way of growing that fortresses and strongholds share.
//
// A maze starts as one room. Rooms whose exits are still open wait in a list, from which one is
// taken at random. At each of its exits a new room is drawn from a weighted table (the game's
// PieceWeight), and is added if it meets no other. Most kinds of room may appear only so many
// times, and the maze ends when those are used up, or when it has grown too deep or too far.
#pragma once

#include "worldgen/structures/built/plan.h"

// The most exits that a room has, and the most kinds of room that a maze has.
enum { SC_MAX_EXITS = 5, SC_MAX_ROOM_KINDS = 16 };

// A doorway that leads out of a room.
typedef struct {
    sc_way way; // 0 ends a list
    // Where it is, from the box's lowest corner: first for a room that faces south or east, and
    // then for one that faces north or west.
    int8_t along[2], up[2];
    uint32_t needs; // it exists only if the room has these flags
} sc_exit;

// One kind of room.
typedef struct {
    sc_piece_kind piece; // first, so that a piece's kind leads to its room
    const char *plan;    // the name of its room plan, or NULL
    sc_pos size;         // width, height and length
    struct {
        int32_t across, up;
    } door; // where its entrance is
    struct {
        int table;      // which weighted table it is in
        int32_t weight; // 0 for a room that is never drawn
        int limit;      // how many a maze may have; 0 for any number
        int32_t least_depth;
        bool may_repeat; // it may be drawn twice in a row
    } choice;
    sc_exit exits[SC_MAX_EXITS];
    uint32_t saved_flags; // those of its flags that the game saves
} sc_room;

// The data of a room's piece.
typedef struct {
    uint32_t flags; // as its plan names them
    int32_t number; // a seed, a variant or a length, for the few kinds that have one
} sc_room_state;

typedef struct sc_maze sc_maze;

// What differs between a fortress and a stronghold.
typedef struct {
    const sc_room *rooms;
    int room_count;

    // Adds the room beyond the doorway, with whatever it draws for itself, or returns false if it
    // does not fit.
    bool (*fit)(sc_maze *maze, const sc_room *room, sc_doorway doorway, int32_t depth);

    // Decides what lies beyond one exit of a piece.
    void (*extend)(sc_maze *maze, const sc_structure_piece *from, sc_doorway doorway);
} sc_maze_rules;

// A maze that is growing. Set the first two members, and start the rest from zero.
struct sc_maze {
    const sc_maze_rules *rules;
    sc_layout *layout;
    int placed_count[SC_MAX_ROOM_KINDS]; // how many of each room have been drawn and added
    const sc_room *last_placed;
};

// Returns the kind of room that a piece of a maze is.
static inline const sc_room *sc_room_of(const sc_structure_piece *piece) {
    return (const sc_room *)piece->kind;
}

// Reads the plan of each room, and returns them in the order of the rooms. Rooms with no plan must
// come last, and get no entry.
const sc_room_plan *sc_read_room_plans(const sc_structure_reader *reader,
                                       const sc_maze_rules *rules, const char *text,
                                       const char *const *flag_names);

// Adds a room of that height beyond the doorway. Returns its piece, or NULL if it would lie too low
// or meet another.
sc_structure_piece *sc_add_room(sc_maze *maze, const sc_room *room, sc_doorway doorway,
                                int32_t height, int32_t depth);

// Returns whether every room of the table that has a limit has reached it.
bool sc_room_table_is_used_up(const sc_maze *maze, int table);

// Draws rooms from a table until one fits beyond the doorway. Returns false after five failed
// draws.
bool sc_add_random_room(sc_maze *maze, int table, sc_doorway doorway, int32_t depth);

// Adds the first room, with those flags, and then extends the exits of each room until none is
// left.
void sc_grow_maze(sc_maze *maze, const sc_room *first, uint32_t flags);
