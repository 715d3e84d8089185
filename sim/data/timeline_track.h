// A value that follows the time of day: one keyframe track of one of the packs' timelines.
//
// Unverified: no capture of the game checks the values between keyframes. They rest on the packs'
// data and on this project's tests alone.
#pragma once

#include "sim/data/packs.h"

enum { SC_MAX_KEYFRAMES = 32 };

// The keyframes of a track, which repeat with its period. A `count` of 0 means that there is no
// such track.
typedef struct {
    int32_t period_ticks, count, ticks[SC_MAX_KEYFRAMES];
    float values[SC_MAX_KEYFRAMES];
    bool is_stepped, is_curved; // the easing is constant, or a curve; with neither it is linear
    float curve[4];             // the control points of a cubic Bezier: x1, y1, x2, y2
} sc_timeline_track;

// Reads the track of an attribute. `listed` names timelines, and of those that have such a track
// the last wins. Its values are numbers, or booleans as 0 and 1.
sc_timeline_track sc_doc_timeline_track(sc_packs *packs, const sc_doc *from, const cJSON *listed,
                                        const char *attribute);

// Returns the value at a time, or `absent` if there is no such track.
float sc_timeline_track_at(const sc_timeline_track *track, int64_t ticks, float absent);
