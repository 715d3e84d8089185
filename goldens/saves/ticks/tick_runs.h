// Running a tile's generated chunks in the engine, and accepting the saved states that they pass
// through.
#pragma once

#include "goldens/saves/ticks/ticked_tile.h"

// The kinds of change that reports tell apart.
typedef enum {
    SC_CHANGE_FLUIDS,
    SC_CHANGE_FALLING_BLOCKS,
    SC_CHANGE_LEAVES,
    SC_CHANGE_BUBBLE_COLUMNS,
    SC_CHANGE_SHAPES,
    SC_CHANGE_KINDS
} sc_change_kind;

// Their names, which are also the causes of the differences that they answer.
extern const char *const sc_change_names[SC_CHANGE_KINDS];

// Returns the kind of a change.
sc_change_kind sc_kind_of_change(const sc_block_change *change);

// Runs the chunks, keeps the changes of the first run, and answers differences as SC_BY_TICKS.
void sc_run_generated_chunks(sc_ticked_tile *ticked);
