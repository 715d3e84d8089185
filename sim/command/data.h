// The NBT of a block entity, an entity or a command storage.
#pragma once

#include "sim/command/selector.h"
#include "sim/data/nbt_path.h"

// Whose NBT a command reads or writes (a DataAccessor in the game). The kinds are in the order of
// the keywords "block entity storage".
typedef struct {
    enum { SC_IN_BLOCK, SC_IN_ENTITY, SC_IN_STORAGE } kind;
    sc_pos pos;
    sc_entity *entity; // NULL if the selector found none
    const char *name;  // the storage's id
} sc_data_target;

// Reads a position, a selector or a storage id. `kind` is the index of the keyword before it, which
// the caller has read.
sc_data_target sc_read_data_target(sc_command_call *call, int kind);

// Returns a copy of the target's NBT, in the call's arena. It is NULL if there is no such block
// entity or entity, or if the call is not running.
sc_nbt *sc_get_data(sc_command_call *call, sc_data_target target);

// Replaces the target's NBT. Returns false if that fails or changes nothing.
bool sc_put_data(sc_command_call *call, sc_data_target target, const sc_nbt *data);

// Returns what a path matches in the target's NBT, and notes that the command has read that.
const sc_nbt_path_match *sc_read_data_at(sc_command_call *call, sc_data_target target,
                                         const char *path);
