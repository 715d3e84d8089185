// Structure pieces (StructurePiece): the boxes that a start is made of, and how they are saved.
#pragma once

#include "worldgen/structures/structure.h"

// The orientation of a piece that has none. It is saved as -1.
#define SC_NO_ORIENTATION SC_DOWN

// An NBT compound that is being filled. Keys and texts are not copied, so they must outlast it.
typedef struct {
    sc_arena *arena;
    sc_nbt *compound;
} sc_piece_record;

// What the pieces of one kind have in common, like the game's StructurePieceType.
typedef struct {
    const char *id;    // as saved, without the namespace: "mscorridor"
    size_t data_bytes; // of each piece's own data

    // Writes the blocks that lie within context->clip, which the game calls postProcess. `piece`
    // and its data are a copy, which may be changed: piece_context.h says who sees the change.
    void (*place)(sc_structure_piece *piece, sc_piece_context *context);

    // Adds the kind's own fields to id, BB, O and GD, which every piece has. It may be NULL.
    void (*save)(const sc_structure_piece *piece, const sc_piece_record *record);
} sc_piece_kind;

// One piece of a start.
struct sc_structure_piece {
    const sc_piece_kind *kind;
    sc_block_box box;         // saved as BB
    sc_direction orientation; // saved as O
    int32_t depth; // saved as GD: for most kinds, how many pieces lead to it from the first
    void *data;    // kind->data_bytes of it, which may be copied and compared as bytes
};

// Adds a number of the given NBT type.
static inline void sc_record_number(const sc_piece_record *record, const char *key,
                                    sc_nbt_type type, double value) {
    sc_nbt_set(record->compound, key, sc_nbt_new_number(record->arena, type, value));
}

// Adds an int.
static inline void sc_record_int(const sc_piece_record *record, const char *key, int32_t value) {
    sc_record_number(record, key, SC_NBT_INT, value);
}

// Adds a boolean, which NBT holds as a byte.
static inline void sc_record_flag(const sc_piece_record *record, const char *key, bool value) {
    sc_record_number(record, key, SC_NBT_BYTE, value);
}

// Adds a string.
static inline void sc_record_text(const sc_piece_record *record, const char *key,
                                  const char *text) {
    sc_nbt_set(record->compound, key, sc_nbt_new_text(record->arena, text));
}

// Returns a box as an array of six ints, the form that BB has.
sc_nbt *sc_block_box_to_nbt(sc_arena *arena, sc_block_box box);

// Returns one piece as its start's "Children" hold it. `is_reloaded` is as for sc_start_to_nbt.
sc_nbt *sc_piece_to_nbt(sc_arena *arena, const sc_structure_piece *piece, bool is_reloaded);

// Tells whether the pieces with that id move to the ground as they are placed.
bool sc_moves_to_ground(const char *piece);

// Returns a record of the piece at that index of a start, as placing has left it. A chunk's
// `settled_pieces` is a list of these, newest first.
sc_nbt *sc_record_settled_piece(sc_arena *arena, const sc_structure_start *start, int32_t index,
                                const sc_structure_piece *piece);

// Returns the piece in such a record if it is the one at that index of that structure, or else
// NULL.
const sc_nbt *sc_settled_piece_in(const sc_nbt *record, const char *structure, int32_t index);

// Returns a height from a saved piece, within the range that any dimension can have.
int32_t sc_saved_height(int64_t y);

// Returns the start as a chunk's `structures.starts` holds it. `is_reloaded` gives the form that it
// has once the game has read it back, when a jigsaw piece has lost the headroom that the expansion
// hack added to its box.
sc_nbt *sc_start_to_nbt(sc_arena *arena, const sc_structure_start *start, bool is_reloaded);
