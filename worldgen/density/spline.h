// The game's CubicSpline, which the `spline` density function evaluates. It works in floats.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A constant, or a curve through points whose values are splines themselves.
typedef struct sc_spline {
    float constant; // The value, if there are no points.
    int32_t point_count;
    int32_t coordinate;             // The index in the graph of the node that it is a function of.
    float *locations, *derivatives; // By point. The locations never fall.
    struct sc_spline *values;       // By point.
} sc_spline;

// Returns the spline's value in one lane. `coordinates` has each node's values, by node index and
// then by lane. Those that the spline reads must have been computed.
float sc_spline_value(const sc_spline *spline, const double *const *coordinates, size_t lane);
