// What a structure block does on a pulse: saving a box of the level as a template, placing a
// template, or forgetting one. As in the game, a pulse saves to memory and not to a file.
#pragma once

#include "replay/simulation/simulation.h"

// The server's `run_structure_block` hook. The context is the simulation.
void sc_run_structure_block(void *context, sc_level *level, const sc_block_entity *block);

// Reads or writes the templates that are in memory, for a snapshot.
void sc_saved_template_fields(const sc_codec *codec, sc_simulation *simulation);
