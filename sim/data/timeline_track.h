// A value that follows the time of day, from one of the packs' timelines.
#pragma once

#include "sim/data/packs.h"

enum { SC_MAX_KEYFRAMES = 32 };

// With no keyframes, there is no such track.
typedef struct {
    int32_t period_ticks, count, ticks[SC_MAX_KEYFRAMES];
    float values[SC_MAX_KEYFRAMES];
    bool is_stepped, is_curved;
    float curve[4]; // the two handles of a cubic Bezier
} sc_timeline_track;

// The last of the timelines that `listed` names to have a track of that attribute. Its values are
// numbers, or booleans as 0 and 1.
sc_timeline_track sc_doc_timeline_track(sc_packs *packs, const sc_doc *from, const cJSON *listed,
                                        const char *attribute);

float sc_timeline_track_at(const sc_timeline_track *track, int64_t ticks, float absent);
