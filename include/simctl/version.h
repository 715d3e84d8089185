// The version of simctl, and that of the game which it reproduces when nothing names another.
#pragma once

#include <simctl/base.h>

#define SC_VERSION "0.1.0"
#define SC_GAME_VERSION "26.2"

#ifdef __cplusplus
extern "C" {
#endif

// The game's own numbers for the format of its saves and of its data packs.
enum { SC_DATA_VERSION = 4903, SC_PACK_FORMAT_MAJOR = 107, SC_PACK_FORMAT_MINOR = 1 };

// The SC_VERSION that the library was built with, which a shared library's users may want to check.
SC_API const char *sc_version(void);

// The SC_GAME_VERSION that the library was built with.
SC_API const char *sc_game_version(void);

#ifdef __cplusplus
}
#endif
