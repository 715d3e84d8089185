// A .dat file, which is one compound of NBT and is usually gzipped.
#pragma once

#include "corpus/anvil/files/save_files.h"
#include "sim/data/nbt.h"

// Returns the root of a file's bytes, in the arena, or NULL on failure.
sc_nbt *sc_dat_parse(sc_arena *arena, const uint8_t *bytes, size_t size, sc_error *error);

// Reads the root of one of a save's files, which must have the compound `key` unless that is NULL.
// Returns NULL if the file is missing or empty, or on failure.
sc_nbt *sc_dat_read(sc_arena *arena, const sc_save_files *files, const char *name, const char *key,
                    sc_error *error);

// Returns the bytes of the file that has that root, which the caller unrefs.
GBytes *sc_dat_bytes(const sc_nbt *root);
