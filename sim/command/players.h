// The commands that act on players alone.
#pragma once

#include "sim/command/call.h"

// Each starts just after its name.
sc_command sc_give_command, sc_clear_command, sc_gamemode_command, sc_experience_command,
    sc_spawnpoint_command;

// Reads an item with its components, as a stack of one. If the call has no level, it has none.
sc_stack sc_read_item(sc_command_call *call);
