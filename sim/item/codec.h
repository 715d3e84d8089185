// Reading and writing state as NBT from one description of its fields, so the two cannot disagree.
//
// An entity or a block entity has one function that calls sc_field_* for each of its fields. Given
// a codec that reads, each call copies from the tag to the value; given one that writes, from the
// value to the tag.
#pragma once

#include "sim/item/stack.h"

// Reading takes each field out of the tag, so that what is left is what simctl does not model. It
// leaves a value alone where its field is absent, except where a function says otherwise.
typedef struct {
    sc_nbt *tag;
    sc_arena *arena;
    sc_component_pool *components;
    sc_error *error;
    bool is_reading;
    bool is_snapshot; // also include the state that the game loses when it saves
    bool is_stored;   // what is read was saved before, and does not come from a command or a build
} sc_codec;

// A codec that reads a copy of `tag`, which it makes in the arena.
static inline sc_codec sc_reading_codec(const sc_nbt *tag, sc_arena *arena,
                                        sc_component_pool *components, bool is_snapshot,
                                        sc_error *error) {
    return (sc_codec){.tag = sc_nbt_copy(arena, tag),
                      .arena = arena,
                      .components = components,
                      .error = error,
                      .is_reading = true,
                      .is_snapshot = is_snapshot};
}

// A codec that writes into a copy of `rest`, the fields that reading left. That may be NULL.
static inline sc_codec sc_writing_codec(const sc_nbt *rest, sc_arena *arena,
                                        sc_component_pool *components, bool is_snapshot) {
    sc_nbt *tag = rest ? sc_nbt_copy(arena, rest) : sc_nbt_new(arena, SC_NBT_COMPOUND);
    return (sc_codec){
        .tag = tag, .arena = arena, .components = components, .is_snapshot = is_snapshot};
}

// Reads or writes a whole number, which is written as `type`: a byte, a short or an int.
void sc_field_int(const sc_codec *codec, const char *name, sc_nbt_type type, int32_t *value);

// These read or write one long, boolean, float or double. Reading accepts a number of any type.
void sc_field_long(const sc_codec *codec, const char *name, int64_t *value);
void sc_field_flag(const sc_codec *codec, const char *name, bool *value);
void sc_field_float(const sc_codec *codec, const char *name, float *value);
void sc_field_double(const sc_codec *codec, const char *name, double *value);

// Reads or writes a list of exactly `count` numbers, which are written as `type`.
void sc_field_numbers(const sc_codec *codec, const char *name, sc_nbt_type type, double *values,
                      size_t count);

// Reads or writes a block position as three ints. It is clamped to twice the world's size.
void sc_field_pos(const sc_codec *codec, const char *name, sc_pos *pos);

// Does the same with an array of three ints. Returns false if it reads and finds none.
bool sc_field_pos_array(const sc_codec *codec, const char *name, sc_pos *pos);

// Returns a codec for a compound within the codec's own. An absent one reads as empty, and the
// fields that are left in one that is read are dropped.
sc_codec sc_field_compound(const sc_codec *codec, const char *name);

// Reads or writes a block state.
void sc_field_state(const sc_codec *codec, const char *name, sc_state *state);

// Reads or writes a string. An absent one reads as "", and one that is read lasts as long as the
// codec's arena.
void sc_field_text(const sc_codec *codec, const char *name, const char **text);

// Reads or writes an item stack. An empty stack is not written, and an absent one reads as empty.
void sc_field_stack(const sc_codec *codec, const char *name, sc_stack *stack);

// Reads or writes a container's slots, as a list of stacks that each have a "Slot". Reading empties
// the slots that the list lacks.
void sc_field_slots(const sc_codec *codec, const char *name, sc_stack *slots, int count);

// Takes a field out of a tag that is being read, and returns it, or NULL if it is absent.
sc_nbt *sc_field_take(const sc_codec *codec, const char *name);
