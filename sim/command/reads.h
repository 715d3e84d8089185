// Noting what a command reads of the world, to know whether its result can be trusted.
#pragma once

#include "sim/command/call.h"

// These note a read of a block, of an entity, or of which entities there are in a level. They do
// nothing for a command that is only being checked.
void sc_note_block_read(sc_command_call *call, sc_pos pos);
void sc_note_entity_read(sc_command_call *call, const sc_entity *entity, bool by_place);
void sc_note_search(sc_command_call *call, sc_level *level, const sc_entity_search *search);

// Returns whether an NBT path or a compound names a field that follows from how an entity has
// moved.
bool sc_names_a_place(const char *text);

// Puts the whole world in doubt if a command that may have changed it read something doubtful.
void sc_spread_doubt(sc_command_source source, const sc_command_reads *reads);

// Notes that the command asks which tags a block is in, which is not known of a foreign one.
void sc_note_tags_read(sc_command_call *call, sc_pos pos);
