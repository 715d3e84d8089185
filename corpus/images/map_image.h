// Pictures of chunks, a pixel to a block, with north or the sky at the top.
#pragma once

#include "corpus/output/output.h"
#include "sim/base/error.h"
#include "sim/world/chunk.h"

typedef enum { SC_MAP_SURFACE, SC_MAP_BIOMES, SC_MAP_SLICE } sc_map_kind;

typedef struct {
    sc_map_kind kind;
    sc_area area;          // of a slice, one chunk thick
    int32_t min_y, height; // of a slice
    int axis;              // that is constant across a slice: 0 for x, 2 for z
    int32_t coordinate;    // on that axis
} sc_map_view;

typedef struct {
    sc_map_view view;
    int32_t width, height;
    uint32_t *colours; // 0xRRGGBB
    int16_t *tops;     // of a surface map, for its shading
    uint32_t block_colours[SC_BLOCK_COUNT];
} sc_map_image;

// NULL if it would be too large.
sc_map_image *sc_map_image_create(sc_map_view view, sc_error *error);
void sc_map_image_free(sc_map_image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_map_image, sc_map_image_free)

// Any thread may draw a chunk of the area. Where none is drawn the image is black.
void sc_map_image_draw(sc_map_image *image, const sc_chunk *chunk);

// As PNG.
bool sc_map_image_write(const sc_map_image *image, sc_output *output, sc_error *error);
