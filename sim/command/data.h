// The NBT of a block, an entity or a named storage, and paths into it.
#pragma once

#include "sim/command/selector.h"

typedef struct {
    enum { SC_IN_BLOCK, SC_IN_ENTITY, SC_IN_STORAGE } kind;
    sc_pos pos;
    sc_entity *entity;
    const char *name;
} sc_data_holder;

// `kind` is the word that has been read already.
sc_data_holder sc_read_holder(sc_call *call, int kind);

// A copy in the call's arena. NULL if there is no such block entity or entity.
sc_nbt *sc_get_data(sc_call *call, sc_data_holder holder);

// False if that is no change.
bool sc_put_data(sc_call *call, sc_data_holder holder, const sc_nbt *data);

// A tag that a path led to, and the list or compound that holds it.
typedef struct sc_path_end {
    sc_nbt *parent, *tag;
    struct sc_path_end *next;
} sc_path_end;

// `root` may be NULL, to check the path only. With `last`, what is missing on the way is made, and
// the end is made of that type.
sc_path_end *sc_follow_path(sc_call *call, const char *text, sc_nbt *root, sc_nbt_type last);

// Sets each end to a copy of the value. False if that would mix the types of a list.
bool sc_set_ends(sc_call *call, const sc_path_end *ends, const sc_nbt *value);
