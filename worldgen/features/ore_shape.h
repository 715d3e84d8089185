// The shape of an ore vein (an ore blob): a row of overlapping spheres along a line. ore_shape.c is
// compiled once per instruction set.
#pragma once

#include "sim/base/position.h"
#include "worldgen/noise/kernel.h"

// A vein of the greatest size fits in a box of 26 by 14 by 26 blocks. Arrays have SC_SPARE_LANES
// more entries, so that a whole vector can be read or written at their end.
enum { SC_MAX_ORE_SPHERES = 64, SC_VEIN_WIDTH = 26, SC_VEIN_DEPTH = 14, SC_SPARE_LANES = 8 };

// The centres and radii of a vein's spheres. SC_SPARE_LANES entries past `count` must be
// initialised too.
typedef struct {
    double x[SC_MAX_ORE_SPHERES + SC_SPARE_LANES], y[SC_MAX_ORE_SPHERES + SC_SPARE_LANES];
    double z[SC_MAX_ORE_SPHERES + SC_SPARE_LANES], radius[SC_MAX_ORE_SPHERES + SC_SPARE_LANES];
    int32_t count;
} sc_ore_spheres;

// The blocks that lie inside a vein, as a bitmap that starts at the lowest corner of its box.
typedef struct {
    sc_pos corner;
    uint64_t rows[SC_VEIN_WIDTH][SC_VEIN_DEPTH + SC_SPARE_LANES]; // by x and y, a bit for each z
} sc_vein_shape;

// The vectorised operations, for one instruction set.
typedef struct {
    // Returns a bit for each sphere that the game keeps. It drops those that lie within another.
    uint64_t (*outermost)(const sc_ore_spheres *spheres);
    // Adds to the shape the blocks of each sphere whose bit is set in `which`.
    void (*add)(sc_vein_shape *shape, const sc_ore_spheres *spheres, uint64_t which);
} sc_ore_shape_kernel;

// Declares the kernel of each instruction set.
#define SC_DECLARE_ORE_SHAPE_KERNEL(target, simd)                                                  \
    extern const sc_ore_shape_kernel sc_ore_shape_kernel_##target;
SC_EACH_TARGET(SC_DECLARE_ORE_SHAPE_KERNEL)
