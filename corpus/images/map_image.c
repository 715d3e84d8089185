#include "corpus/images/map_image.h"

#include "corpus/files.h"
#include "corpus/images/map_colours.h"
#include "sim/data/identifier.h"

#include <png.h>

enum { MAX_PIXELS = 1 << 26, MAX_SIDE = 1 << 19 };

// The colours of air under the open sky, of covered air or an empty column, and of a foreign state,
// which is one that is not in the block table.
enum { SKY = 0xC9E2FA, CAVE = 0x0C0C10, FOREIGN = 0xFF00FF };

// Stands in `tops` for a pixel that has no height, and is not shaded.
enum { NO_TOP = INT16_MIN };

sc_map_image *sc_map_image_create(sc_map_view view, sc_error *error) {
    int64_t size_x = (view.area.max.x + 1LL - view.area.min.x) * 16,
            size_z = (view.area.max.z + 1LL - view.area.min.z) * 16;
    bool is_slice = view.kind == SC_MAP_SLICE;
    int64_t width = is_slice && view.axis == 0 ? size_z : size_x,
            height = is_slice ? view.height : size_z;
    if (width * height > MAX_PIXELS || MAX(width, height) > MAX_SIDE || height == 0) {
        sc_fail(error,
                "the image would be %" G_GINT64_FORMAT " by %" G_GINT64_FORMAT
                " pixels, and the limit is %d in all; narrow it with --area",
                width, height, MAX_PIXELS);
        return NULL;
    }
    sc_map_image *image = g_new(sc_map_image, 1);
    *image = (sc_map_image){.view = view,
                            .width = (int32_t)width,
                            .height = (int32_t)height,
                            .colours = g_new0(uint32_t, width * height),
                            .tops = g_new(int16_t, width * height)};
    for (int64_t i = 0; i < width * height; i++)
        image->tops[i] = NO_TOP;
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        image->block_colours[block] = sc_block_colour(sc_blocks[block].name);
    return image;
}

void sc_map_image_free(sc_map_image *image) {
    g_free(image->colours);
    g_free(image->tops);
    g_free(image);
}

static bool is_air(sc_state state) {
    return state < SC_STATE_COUNT && sc_state_has(state, SC_IS_AIR);
}

// Water that can be seen through, which leaves out solid blocks that are waterlogged.
static bool is_water(sc_state state) {
    return state < SC_STATE_COUNT && sc_state_fluid[state].kind == SC_WATER &&
           !sc_state_has(state, SC_BLOCKS_MOTION);
}

static bool is_not_air(sc_state state) {
    return !is_air(state);
}

static uint32_t colour_of(const sc_map_image *image, sc_state state) {
    return state < SC_STATE_COUNT ? image->block_colours[sc_state_block[state]] : FOREIGN;
}

// Moves each channel of a colour `percent` of the way to another colour.
static uint32_t blend(uint32_t from, uint32_t to, uint32_t percent) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 255) * (100 - percent) + (to >> shift & 255) * percent) / 100
                 << shift;
    return mixed;
}

// Returns the highest y, at or below the given one, whose block `is_skipped` rejects. That is below
// the chunk if there is none.
static int32_t skip_down(const sc_chunk *chunk, int32_t x, int32_t y, int32_t z,
                         bool (*is_skipped)(sc_state state)) {
    while (y >= chunk->min_y && is_skipped(sc_chunk_get(chunk, x, y, z)))
        y--;
    return y;
}

// Returns the y of the block that is seen from above, which is below the chunk if the column is
// empty. If the top is bedrock, as in the Nether, it is the first floor under that roof.
static int32_t top_of(const sc_chunk *chunk, int32_t x, int32_t z) {
    int32_t top = skip_down(chunk, x, sc_chunk_end_y(chunk) - 1, z, is_air);
    if (sc_chunk_get(chunk, x, top, z) != sc_default_state(SC_BLOCK_BEDROCK))
        return top;
    int32_t under_roof = skip_down(chunk, x, top, z, is_not_air);
    int32_t floor = skip_down(chunk, x, under_roof, z, is_air);
    return floor >= chunk->min_y ? floor : top;
}

// Water tints the ground beneath it, and hides it completely from a depth of 15.
static uint32_t surface_colour(const sc_map_image *image, const sc_chunk *chunk, sc_pos top) {
    int32_t bed = skip_down(chunk, top.x, top.y, top.z, is_water);
    if (top.y < chunk->min_y)
        return CAVE;
    uint32_t ground = colour_of(image, sc_chunk_get(chunk, top.x, bed, top.z));
    if (bed == top.y)
        return ground;
    uint32_t water_percent = (uint32_t)MIN(55 + 3 * (top.y - bed), 100);
    return blend(ground, image->block_colours[SC_BLOCK_WATER], water_percent);
}

static void draw_from_above(sc_map_image *image, const sc_chunk *chunk) {
    const char *biome = NULL;
    uint32_t biome_colour = 0;
    for (int32_t column = 0; column < SC_COLUMNS; column++) {
        int32_t x = (chunk->pos.x - image->view.area.min.x) * 16 + (column & 15),
                z = (chunk->pos.z - image->view.area.min.z) * 16 + (column >> 4),
                y = top_of(chunk, x, z), pixel = z * image->width + x;
        if (image->view.kind == SC_MAP_SURFACE) {
            image->colours[pixel] = surface_colour(image, chunk, (sc_pos){x, y, z});
            image->tops[pixel] = (int16_t)y;
        } else if (chunk->biome_names && chunk->section_count > 0) {
            // An empty column shows the biome at the top of the world.
            int32_t at = y < chunk->min_y ? sc_chunk_end_y(chunk) : y;
            const char *name =
                chunk->biome_names[sc_chunk_biome(chunk, (sc_pos){x >> 2, at >> 2, z >> 2})];
            if (name != biome) // Finding a colour is slow, and neighbours mostly share a biome.
                biome_colour = sc_biome_colour(sc_short_name(name));
            biome = name;
            image->colours[pixel] = biome_colour;
        }
    }
}

// Draws each column from the top down. Air has the colour of the sky until the first opaque block,
// and that of a cave below it.
static void draw_slice(sc_map_image *image, const sc_chunk *chunk) {
    const sc_map_view *view = &image->view;
    int32_t left =
        16 * (view->axis == 0 ? chunk->pos.z - view->area.min.z : chunk->pos.x - view->area.min.x);
    for (int32_t i = left; i < left + 16; i++) {
        uint32_t air_colour = SKY;
        for (int32_t row = 0; row < image->height; row++) {
            sc_state state = sc_chunk_get(chunk, view->axis == 0 ? view->coordinate : i,
                                          view->min_y + view->height - 1 - row,
                                          view->axis == 0 ? i : view->coordinate);
            image->colours[row * image->width + i] =
                is_air(state) ? air_colour : colour_of(image, state);
            if (state < SC_STATE_COUNT && sc_state_has(state, SC_IS_OPAQUE_CUBE))
                air_colour = CAVE;
        }
    }
}

void sc_map_image_draw(sc_map_image *image, const sc_chunk *chunk) {
    assert(sc_area_contains(image->view.area, chunk->pos));
    if (image->view.kind == SC_MAP_SLICE)
        draw_slice(image, chunk);
    else
        draw_from_above(image, chunk);
}

// Returns a pixel's colour as if lit from the north-west. For each block, up to 4, that it lies
// above its neighbour there it is 5% lighter, and for each block below, 10% darker.
static uint32_t shaded(const sc_map_image *image, int32_t pixel) {
    int32_t from = pixel - image->width - 1;
    if (from < 0 || pixel % image->width == 0 || image->tops[pixel] == NO_TOP ||
        image->tops[from] == NO_TOP)
        return image->colours[pixel];
    int32_t rise = image->tops[pixel] - image->tops[from];
    return blend(image->colours[pixel], rise > 0 ? 0xFFFFFF : 0,
                 (uint32_t)MIN(ABS(rise), 4) * (rise > 0 ? 5 : 10));
}

bool sc_map_image_write(const sc_map_image *image, sc_output *output, sc_error *error) {
    FILE *stream = sc_output_open(output, error);
    if (!stream)
        return false;
    int32_t count = image->width * image->height;
    g_autofree uint8_t *bytes = g_malloc((size_t)count * 3);
    for (int32_t pixel = 0; pixel < count; pixel++) {
        uint32_t colour = shaded(image, pixel);
        for (int channel = 0; channel < 3; channel++)
            bytes[pixel * 3 + channel] = (uint8_t)(colour >> (16 - 8 * channel));
    }
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_stdio(&png, stream, false, bytes, 0, NULL))
        sc_fail(error, "%s: %s", sc_output_name(output), png.message);
    return sc_output_commit(output, error);
}
