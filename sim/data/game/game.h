// The versions of Java Edition that simctl simulates.
//
// Whatever is particular to a version hangs off its sc_game: either data, or a named change. The
// headers beside this one list the changes by subject, each with the first version that has it.
// Code asks sc_game_has, and never compares version numbers.
#pragma once

#include "sim/base/error.h"

#include <stdint.h>

// The versions, oldest first. Only the lists of changes name them.
typedef enum { SC_SINCE_1_21_11, SC_SINCE_26_1, SC_SINCE_26_2, SC_SINCE_26_3, SC_GAMES } sc_game_id;

// One version, with its hotfixes.
typedef struct sc_game {
    sc_game_id id;
    const char *name;
    int32_t data_version;           // the DataVersion of its saves
    int32_t last_data_version;      // that of its last hotfix
    int32_t pack_major, pack_minor; // the format of its data packs
} sc_game;

// Every version, by its id.
extern const sc_game sc_games[SC_GAMES];

// Returns whether a change came in this version or before it.
static inline bool sc_game_has(const sc_game *game, int change) {
    return (int)game->id >= change;
}

// Returns the version that is simulated when nothing names one.
const sc_game *sc_default_game(void);

// Finds a version by name. A hotfix such as 26.1.2 gives the version that it mends. For a version
// that simctl does not simulate, it fails with the names of those that it does.
const sc_game *sc_game_named(const char *name, sc_error *error);

// Returns the version that writes this DataVersion, or NULL if simctl does not simulate it.
const sc_game *sc_game_of_data_version(int64_t data_version);

// The names of all versions, for messages.
#define SC_GAME_NAMES "26.3, 26.2, 26.1 and 1.21.11"
