// Writing a saved world in the Anvil layout of its version, which anvil.h describes. Chunks are
// compressed as they arrive and kept in spools. The files are written at the end, and the folder
// appears whole or not at all.
//
// After a run from a save, that save is copied, and only the chunks that run_changes.h finds to
// differ are written into the copy.
//
// Unverified: no check opens a written save in the game. It rests on the layout of the game's own
// saves, and on tests that read it back with simctl and with an independent Anvil library.
#pragma once

#include "corpus/output/output.h"
#include "corpus/source.h"

// A save that is being written.
typedef struct sc_save_writer sc_save_writer;

// Returns NULL on failure. The output must outlast the writer.
sc_save_writer *sc_save_writer_create(sc_output *output, sc_error *error);

// Frees a writer, which may be NULL.
void sc_save_writer_free(sc_save_writer *writer);

// Adds a chunk, and may be called from any thread. The text `dimension` must outlast the writer.
bool sc_save_writer_add(sc_save_writer *writer, const char *dimension, const sc_chunk *chunk,
                        sc_error *error);

// Writes the files, and commits the output. The version is the "game" of `provenance`. If the base
// has no files, level.dat is written from that and `dimensions` by sc_new_world_files.
bool sc_save_writer_finish(sc_save_writer *writer, const cJSON *provenance, const cJSON *dimensions,
                           sc_save_base base, sc_error *error);
