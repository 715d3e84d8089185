// Drawing chunks as a PNG image with one pixel for each block. A view from above has north at the
// top, and a vertical slice has the sky there.
#pragma once

#include "corpus/output/output.h"
#include "sim/base/error.h"
#include "sim/world/chunk.h"

// What an image shows: the top blocks from above, their biomes, or a vertical slice.
typedef enum { SC_MAP_SURFACE, SC_MAP_BIOMES, SC_MAP_SLICE } sc_map_kind;

// The part of a world that an image shows.
typedef struct {
    sc_map_kind kind;
    sc_area area; // For a slice, it must be one chunk thick.

    // The rest is only for a slice.
    int32_t min_y, height;
    int axis;           // The axis that is constant across the slice: 0 for x, 2 for z.
    int32_t coordinate; // The block coordinate on that axis.
} sc_map_view;

// An image that is being drawn.
typedef struct {
    sc_map_view view;
    int32_t width, height;
    uint32_t *colours; // Each pixel as 0xRRGGBB, row by row, before shading.
    int16_t *tops;     // The y of each pixel's top block. Only a surface map sets it, for shading.
    uint32_t block_colours[SC_BLOCK_COUNT];
} sc_map_image;

// Creates a black image. Returns NULL if it would be too large.
sc_map_image *sc_map_image_create(sc_map_view view, sc_error *error);

// Frees an image, which must not be NULL.
void sc_map_image_free(sc_map_image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_map_image, sc_map_image_free)

// Draws a chunk, which must be in the view's area. Several threads may draw different chunks at
// once.
void sc_map_image_draw(sc_map_image *image, const sc_chunk *chunk);

// Shades the image, writes it as a PNG file, and commits the output.
bool sc_map_image_write(const sc_map_image *image, sc_output *output, sc_error *error);
