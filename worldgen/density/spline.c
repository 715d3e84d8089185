#include "worldgen/density/spline.h"

#include "worldgen/noise/noise.h"

#include <glib.h>

// Between two points this is a cubic Hermite curve, computed as a straight line plus a bend.
// Outside the points it goes on straight, with the derivative of the nearest.
float sc_spline_value(const sc_spline *spline, const double *const *coordinates, size_t lane) {
    if (spline->point_count == 0)
        return spline->constant;
    float at = (float)coordinates[spline->coordinate][lane];
    int32_t next = 0;
    while (next < spline->point_count && !(at < spline->locations[next]))
        next++;
    int32_t previous = MAX(next - 1, 0);
    float from = sc_spline_value(&spline->values[previous], coordinates, lane);
    float past = at - spline->locations[previous], slope = spline->derivatives[previous];
    if (next == 0 || next == spline->point_count)
        return slope == 0 ? from : from + slope * past;
    float to = sc_spline_value(&spline->values[next], coordinates, lane);
    float width = spline->locations[next] - spline->locations[previous], part = past / width;
    float bend = sc_lerp_float(part, slope * width - (to - from),
                               -spline->derivatives[next] * width + (to - from));
    return sc_lerp_float(part, from, to) + part * (1.0F - part) * bend;
}
