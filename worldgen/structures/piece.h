// The parts of a start.
#pragma once

#include "worldgen/structures/structure.h"

// For a piece that has none. It is saved as -1.
#define SC_NO_ORIENTATION SC_DOWN

// A compound being filled. Keys and texts are not copied.
typedef struct {
    sc_arena *arena;
    sc_nbt *compound;
} sc_piece_record;

typedef struct {
    const char *id;    // as saved, without the namespace: "mscorridor"
    size_t data_bytes; // of each piece's own data

    // Writes what lies within plot->clip. `piece` and its data are a copy, which may be changed:
    // see plot.h for who sees the change.
    void (*place)(sc_piece *piece, sc_piece_context *context);

    // Adds the fields beyond id, BB, O and GD. May be NULL.
    void (*save)(const sc_piece *piece, const sc_piece_record *record);
} sc_piece_kind;

struct sc_piece {
    const sc_piece_kind *kind;
    sc_block_box box;
    sc_direction orientation;
    int32_t depth;
    void *data;
};

static inline void sc_record_number(const sc_piece_record *record, const char *key,
                                    sc_nbt_type type, double value) {
    sc_nbt_set(record->compound, key, sc_nbt_new_number(record->arena, type, value));
}

static inline void sc_record_int(const sc_piece_record *record, const char *key, int32_t value) {
    sc_record_number(record, key, SC_NBT_INT, value);
}

static inline void sc_record_flag(const sc_piece_record *record, const char *key, bool value) {
    sc_record_number(record, key, SC_NBT_BYTE, value);
}

static inline void sc_record_text(const sc_piece_record *record, const char *key,
                                  const char *text) {
    sc_nbt_set(record->compound, key, sc_nbt_new_text(record->arena, text));
}

// Six ints, as BB is.
sc_nbt *sc_block_box_to_nbt(sc_arena *arena, sc_block_box region);

// As a chunk's `structures.starts` holds it. When the game reads a start back, a jigsaw piece loses
// the headroom that its box was given.
sc_nbt *sc_start_to_nbt(sc_arena *arena, const sc_start *start, bool is_reloaded);
