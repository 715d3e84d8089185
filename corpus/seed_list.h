// Lists of seeds, as given to --seed-list or in a manifest.
//
// A list is a text of entries with commas between. An entry is a number, a range FIRST:LAST that
// includes both ends, or a text that is hashed as the game hashes a typed seed. "@FILE" stands for
// a file with such a list on each line, in which "#" starts a comment.
#pragma once

#include "sim/base/error.h"
#include "sim/base/list.h"

// The most seeds that a list may hold once its ranges are expanded.
enum { SC_MAX_SEEDS = 1 << 20 };

// The placeholder that stands for each seed in turn, in a path or a command.
#define SC_SEED_PLACEHOLDER "{seed}"

// Seeds, in the order in which they were written.
typedef SC_LIST(int64_t) sc_seed_list;

// Parses `text` and appends its seeds. A relative @FILE is looked for in `folder`. An empty list is
// an error, and so is a seed that occurs twice.
bool sc_seed_list_read(sc_seed_list *seeds, const char *text, const char *folder, sc_error *error);

// Returns a copy of `text` with the seed in place of each SC_SEED_PLACEHOLDER, or NULL if `text` is
// NULL. Free it with g_free.
char *sc_fill_seed(const char *text, int64_t seed);
