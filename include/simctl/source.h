// Worlds at rest. A corpus, a run, a digest file, a saved world, a generated area and a moment of a
// simulation are all sources of chunks, and are all read, digested, compared and written alike.
#pragma once

#include <simctl/chunk.h>

#ifdef __cplusplus
extern "C" {
#endif

// Some chunks of one or more dimensions. Any number of threads may read one source at once.
typedef struct sc_source sc_source;

// Which chunk of which dimension. The name has its namespace: "minecraft:overworld".
typedef struct {
    const char *dimension;
    sc_chunk_pos pos;
} sc_place;

// The digest of a whole world, which means nothing without the number of its chunks.
typedef struct {
    sc_digest_text digest;
    size_t chunks;
} sc_world_digest;

// What sc_source_write makes.
typedef enum {
    SC_AS_CORPUS,      // a file with every chunk; it is a run if the source is one
    SC_AS_DIGEST_FILE, // a small text file with only the digests
    SC_AS_SAVE,        // a folder that the game can open
} sc_source_format;

// Opens a file or a folder, whose kind is recognised by its content. NULL on failure.
SC_API sc_source *sc_source_open(const char *path, sc_error *error);

// Closes a source. The chunks that were read from it stay valid. NULL is allowed.
SC_API void sc_source_free(sc_source *source);

// How many chunks the source has.
SC_API size_t sc_source_chunk_count(const sc_source *source);

// The place of one of them, counting from 0. They are sorted by dimension, then x, then z. The name
// lasts as long as the source.
SC_API sc_place sc_source_place(const sc_source *source, size_t index);

// Reads a chunk, to be freed with sc_chunk_free. A dimension of NULL is the overworld. NULL
// with no error if the source lacks that chunk, and with one if the chunk cannot be read.
SC_API sc_chunk *sc_source_read_chunk(const sc_source *source, sc_place place, sc_error *error);

// What the source was made from, as the JSON object of docs/formats.md. Free it with sc_free.
SC_API char *sc_source_provenance(const sc_source *source);

// The digest that `simctl digest` ends with. `threads` is 0 for every core.
SC_API bool sc_source_world_digest(const sc_source *source, int32_t threads,
                                   sc_world_digest *digest, sc_error *error);

// Writes the source to a path, under the rules of docs/commands.md for outputs: it appears whole or
// not at all, and replaces only an earlier output of the same kind, and that only with `overwrite`.
// Only a source from sc_generate_source or sc_simulation_source can be written as a save.
SC_API bool sc_source_write(const sc_source *source, const char *path, sc_source_format format,
                            bool overwrite, sc_error *error);

#ifdef __cplusplus
}
#endif
