#include "sim/data/timeline_track.h"

#include "sim/data/identifier.h"
#include "sim/data/tags.h"

static sc_timeline_track read_track(const sc_doc *doc, const cJSON *json) {
    sc_timeline_track track = {
        .period_ticks = sc_json_get(doc->root, "period_ticks")
                            ? sc_doc_int(doc, doc->root, "period_ticks", 1, INT32_MAX / 2)
                            : INT32_MAX / 2};
    const cJSON *frames = sc_doc_array(doc, json, "keyframes"), *ease = sc_json_get(json, "ease"),
                *handles = sc_json_get(ease, "cubic_bezier"), *frame;
    if (cJSON_GetArraySize(frames) > SC_MAX_KEYFRAMES ||
        (cJSON_IsString(ease) && !sc_names_vanilla(ease->valuestring, "constant") &&
         !sc_names_vanilla(ease->valuestring, "linear"))) {
        sc_doc_unsupported(doc, json, "that easing, or more than %d keyframes, is not supported",
                           SC_MAX_KEYFRAMES);
        return (sc_timeline_track){0};
    }
    track.is_stepped = cJSON_IsString(ease) && sc_names_vanilla(ease->valuestring, "constant");
    track.is_curved = handles != NULL;
    for (int i = 0; handles && i < 4; i++)
        track.curve[i] = sc_doc_float(doc, cJSON_GetArrayItem(handles, i), NULL);
    cJSON_ArrayForEach (frame, frames) {
        const cJSON *value = sc_doc_field(doc, frame, "value");
        track.is_stepped |= cJSON_IsBool(value);
        track.ticks[track.count] =
            sc_doc_int(doc, frame, "ticks", track.count ? track.ticks[track.count - 1] : 0,
                       track.period_ticks);
        track.values[track.count++] =
            cJSON_IsBool(value) ? (float)cJSON_IsTrue(value) : sc_doc_float(doc, value, NULL);
    }
    return track;
}

sc_timeline_track sc_doc_timeline_track(sc_packs *packs, const sc_doc *from, const cJSON *listed,
                                        const char *attribute) {
    g_autoptr(GPtrArray) names =
        listed ? sc_doc_id_set(packs, "timeline", from, listed) : g_ptr_array_new();
    sc_timeline_track track = {0};
    sc_doc doc;
    for (guint i = 0;
         i < names->len && sc_packs_read(packs, "timeline", names->pdata[i], &doc, from->error);
         i++) {
        const cJSON *tracks = sc_json_get(doc.root, "tracks"), *each;
        cJSON_ArrayForEach (each, tracks) {
            if (each->string && sc_names_vanilla(each->string, attribute))
                track = read_track(&doc, each);
        }
    }
    return track;
}

// Evaluates one coordinate of a cubic Bezier curve from 0 to 1 that has those two control values.
static float bezier(float first, float second, float t) {
    return (((3 * first - 3 * second + 1) * t + (3 * second - 6 * first)) * t + 3 * first) * t;
}

// Returns the curve's y at a given x. Four steps of Newton's method find the t that gives that x.
static float eased(const float *handles, float x) {
    float first = handles[0], second = handles[2], t = x;
    for (int step = 0; step < 4; step++) {
        float slope =
            (3 * (3 * first - 3 * second + 1) * t + 2 * (3 * second - 6 * first)) * t + 3 * first;
        if (slope < 1e-5F)
            break;
        t -= (bezier(first, second, t) - x) / slope;
    }
    return bezier(handles[1], handles[3], t);
}

float sc_timeline_track_at(const sc_timeline_track *track, int64_t ticks, float absent) {
    if (track->count == 0)
        return absent;
    int32_t period = track->period_ticks, now = (int32_t)((ticks % period + period) % period),
            next = 0;
    while (next < track->count && track->ticks[next] <= now)
        next++;
    // Past the last keyframe it runs on to the first of the next period.
    int32_t last = (next + track->count - 1) % track->count,
            from = track->ticks[last] - (next == 0 ? period : 0),
            to = next == track->count ? track->ticks[0] + period : track->ticks[next];
    float part = track->is_stepped ? 0 : (float)(now - from) / (float)(to - from);
    if (track->is_curved)
        part = eased(track->curve, part);
    float from_value = track->values[last], to_value = track->values[next % track->count];
    return from_value + part * (to_value - from_value);
}
