// Writing a saved world in the 26.2 layout. It appears whole or not at all.
#pragma once

#include "corpus/digests/digest.h"
#include "corpus/output/output.h"

typedef struct sc_save_writer sc_save_writer;

// The output must outlast the writer.
sc_save_writer *sc_save_writer_create(sc_output *output, sc_error *error);
void sc_save_writer_free(sc_save_writer *writer);

// From any thread.
bool sc_save_writer_add(sc_save_writer *writer, const char *dimension, const sc_chunk *chunk,
                        sc_error *error);
bool sc_save_writer_finish(sc_save_writer *writer, const cJSON *provenance, const cJSON *dimensions,
                           sc_error *error);
