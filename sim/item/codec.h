// Reading and writing state as NBT from one description of its fields, so the two cannot disagree.
#pragma once

#include "sim/item/stack.h"

// Reading leaves a value alone where its field is absent, and takes each field out of the tag, so
// that what is left is what simctl does not model.
typedef struct {
    sc_nbt *tag;
    sc_arena *arena;
    sc_components *components;
    sc_error *error;
    bool is_reading;
    bool is_snapshot; // so it has the state that the game loses when it saves
} sc_codec;

void sc_field_int(const sc_codec *codec, const char *name, sc_nbt_type type, int32_t *value);
void sc_field_long(const sc_codec *codec, const char *name, int64_t *value);
void sc_field_flag(const sc_codec *codec, const char *name, bool *value);
void sc_field_float(const sc_codec *codec, const char *name, float *value);
void sc_field_double(const sc_codec *codec, const char *name, double *value);

// A list of floats or doubles.
void sc_field_numbers(const sc_codec *codec, const char *name, sc_nbt_type type, double *values,
                      size_t count);
void sc_field_pos(const sc_codec *codec, const char *name, sc_pos *pos);
void sc_field_state(const sc_codec *codec, const char *name, sc_state *state);

// A text that is read lasts as long as the codec's arena.
void sc_field_text(const sc_codec *codec, const char *name, const char **text);

// Reading empties whatever the tag does not fill.
void sc_field_stack(const sc_codec *codec, const char *name, sc_stack *stack);
void sc_field_slots(const sc_codec *codec, const char *name, sc_stack *slots, int count);

// Takes a field out of a tag that is being read. NULL if it is absent.
sc_nbt *sc_field_take(const sc_codec *codec, const char *name);
