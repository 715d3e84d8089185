// The version of simctl, and of the game that it reproduces.
#pragma once

#define SC_VERSION "0.1.0"
#define SC_GAME_VERSION "26.2"

enum { SC_DATA_VERSION = 4903, SC_PACK_FORMAT_MAJOR = 107, SC_PACK_FORMAT_MINOR = 1 };
