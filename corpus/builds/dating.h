// Deciding which version of the game a build is from.
//
// Many files do not say, and programs that convert builds write DataVersions that are not true,
// such as 0, 1.12.2's, or the number of a protocol. So a DataVersion is believed only from 1.13 on,
// and any other file is dated by what it holds.
#pragma once

#include "corpus/builds/legacy/legacy.h"
#include "corpus/builds/stored_build.h"

// What is known of a build's version.
typedef struct {
    int32_t data_version; // Where its upgrade starts, or 0 if it has nothing old.
    bool is_legacy;       // It is from before 1.13, and must be flattened first.
    bool is_guess;        // It follows from forms in the NBT, and the palette may be older.
} sc_build_date;

// Returns the date of a build that has been read.
sc_build_date sc_date_build(const sc_stored_build *stored);

// Returns a state of an unknown version in today's form. That is a copy, upgraded from 1.13, unless
// the state is valid as it is.
sc_nbt *sc_upgrade_undated_state(sc_arena *arena, sc_nbt *state);
