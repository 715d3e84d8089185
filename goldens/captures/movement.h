// Recordings of a player's movement in either edition: a scene, keys and checkpoints.
#pragma once

#include "goldens/captures/capture.h"

// Reads files of such recordings. movement.c describes the format.
extern const sc_capture_reader sc_movement_reader;
