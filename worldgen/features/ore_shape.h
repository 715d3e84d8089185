// The shape of an ore vein: a string of balls along a line. balls.c is compiled once per
// instruction set.
#pragma once

#include "sim/base/position.h"
#include "worldgen/noise/kernel.h"

// A vein of the most balls fits a box of 26 by 14 by 26. The spare room is for whole vectors.
enum { SC_MAX_ORE_SPHERES = 64, SC_VEIN_WIDTH = 26, SC_VEIN_DEPTH = 14, SC_SPARE_LANES = 8 };

// The lanes past `count` must be initialised.
typedef struct {
    double x[SC_MAX_ORE_SPHERES + SC_SPARE_LANES], y[SC_MAX_ORE_SPHERES + SC_SPARE_LANES];
    double z[SC_MAX_ORE_SPHERES + SC_SPARE_LANES], radius[SC_MAX_ORE_SPHERES + SC_SPARE_LANES];
    int32_t count;
} sc_ore_spheres;

typedef struct {
    sc_pos corner;
    uint64_t rows[SC_VEIN_WIDTH][SC_VEIN_DEPTH + SC_SPARE_LANES]; // by x and y, a bit for each z
} sc_vein_shape;

typedef struct {
    // A bit for each ball that the game keeps: it drops those that lie within another.
    uint64_t (*outermost)(const sc_ore_spheres *balls);
    void (*add)(sc_vein_shape *shape, const sc_ore_spheres *balls, uint64_t which);
} sc_ore_shape_kernel;

#define SC_DECLARE_ORE_SHAPE_KERNEL(target, simd)                                                  \
    extern const sc_ore_shape_kernel sc_ore_shape_kernel_##target;
SC_EACH_TARGET(SC_DECLARE_ORE_SHAPE_KERNEL)
