// The registry of game events. scripts/tables writes the arrays at build time.
#pragma once

#include "sim/data/blocks.h"

// The name of each game event, without the namespace.
extern const char *const sc_game_event_names[SC_GAME_EVENT_COUNT];

// How far from each game event the game looks for listeners, in blocks (notificationRadius).
extern const uint8_t sc_game_event_radii[SC_GAME_EVENT_COUNT];
