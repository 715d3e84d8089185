// The paths of the caves and canyons that start in one chunk, as lists of ellipsoids.
//
// The game walks them again for each of the 289 chunks that they might reach. They depend on
// nothing but the seed and the starting chunk, so here they are traced once and cached.
#pragma once

#include "worldgen/terrain/carvers.h"

// What one step of a tunnel carves.
typedef struct {
    double x, y, z;
    double radius, half_height;
    int32_t steps_left; // From this step to the end of its tunnel.
} sc_ellipsoid;

// One unbranched stretch of a cave, a cave's room, or a canyon. Its indices are into its plan's
// lists.
typedef struct {
    const sc_carver *carver;
    size_t first_ellipsoid, end_ellipsoid;
    size_t end_tunnel;  // Just past its branches, which follow it.
    sc_area reach;      // The chunks that it or its branches may touch.
    float thickness;    // NaN for a room, so that the test that gives up far tunnels never does.
    double floor;       // A cave's floor level, from -1 at an ellipsoid's bottom to 1 at its top.
    size_t first_width; // A canyon's first entry in `widths`.
} sc_tunnel;

// All the tunnels that start in one chunk, in the order in which they are carved. It starts from
// {0}.
typedef struct {
    SC_LIST(sc_tunnel) tunnels;
    SC_LIST(sc_ellipsoid) ellipsoids;
    SC_LIST(float) widths; // For each canyon, how much its walls narrow at each y.
} sc_tunnel_plan;

// Traces the tunnels that `carvers` start in one chunk, in place of what the plan held.
void sc_trace_tunnels(sc_tunnel_plan *plan, sc_carver_list carvers, int64_t seed,
                      sc_chunk_pos start, sc_height_range range);

// Frees the plan's memory, and leaves it empty.
void sc_tunnel_plan_clear(sc_tunnel_plan *plan);
