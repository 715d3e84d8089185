// The check of a recording of the real server. recording.c describes its files.
#pragma once

#include "goldens/captures/capture.h"

// Returns whether the path is a folder with a scenario in it.
bool sc_is_recording(const char *path);

// Returns whether a file is in a folder of such folders.
bool sc_lies_beside_recordings(const char *path);

// Runs the scenario in the capture's folder, and adds a case that judges what it printed.
void sc_check_recording(const sc_capture *capture);

// Does the same for a scenario's own file.
extern const sc_capture_reader sc_scenario_reader;
