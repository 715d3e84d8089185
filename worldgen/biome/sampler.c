#include "worldgen/biome/sampler.h"

// A chunk has 4 by 4 columns of biome cells.
enum { CHUNK_COLUMNS = 16 };

struct sc_biome_sampler {
    const sc_biome_source *source;
    sc_batch *columns, *cells; // Their points are columns, and the cells of those columns.
    sc_climate_column *searches[CHUNK_COLUMNS];
    int32_t previous_row;
    bool ties_go_to_previous; // Whether a tie goes to the previous row.
};

sc_biome_sampler *sc_biome_sampler_create(const sc_biome_source *source,
                                          const sc_density_graph *graph, sc_simd simd) {
    sc_biome_sampler *sampler = g_new0(sc_biome_sampler, 1);
    sampler->source = source;
    sampler->columns = sc_batch_create(graph, simd);
    sampler->cells = sc_batch_create(graph, simd);
    for (int i = 0; source->index && i < CHUNK_COLUMNS; i++)
        sampler->searches[i] = sc_climate_column_create(source->index);
    return sampler;
}

void sc_biome_sampler_free(sc_biome_sampler *sampler) {
    sc_batch_free(sampler->columns);
    sc_batch_free(sampler->cells);
    for (int i = 0; i < CHUNK_COLUMNS; i++)
        g_free(sampler->searches[i]);
    g_free(sampler);
}

// The block at which a cell's climate is read. The End reads it in the middle of the chunk.
static sc_pos climate_point(const sc_biome_source *source, sc_pos quart) {
    if (source->type == SC_BIOMES_END)
        return (sc_pos){(quart.x >> 2) * 16 + 8, quart.y * 4, (quart.z >> 2) * 16 + 8};
    return (sc_pos){quart.x * 4, quart.y * 4, quart.z * 4};
}

static void choose_by_climate(sc_biome_sampler *sampler, sc_biome_id *biomes) {
    const sc_biome_source *source = sampler->source;
    sc_batch *cells = sampler->cells;
    int32_t samples[SC_LANES][SC_ROW_AXES] = {0};
    for (int axis = 0; axis < SC_CLIMATE_AXES; axis++) {
        const double *values = sc_batch_values(cells, source->climate[axis]);
        for (int32_t lane = 0; lane < cells->points.count; lane++)
            samples[lane][axis] = sc_quantize((float)values[lane]);
    }
    for (int32_t lane = 0; lane < cells->points.count; lane++) {
        sampler->previous_row = sc_climate_nearest(
            source->index, sampler->searches[cells->column_of[lane]], samples[lane],
            sampler->ties_go_to_previous ? sampler->previous_row : SC_NO_ROW);
        biomes[lane] = source->choices.items[sampler->previous_row];
    }
}

// The game's TheEndBiomeSource. The central biome reaches 64 chunks from the origin. Beyond it the
// router's erosion, which in the End is the islands' height, decides.
static size_t end_choice(sc_pos quart, double erosion) {
    int64_t x = quart.x >> 2, z = quart.z >> 2;
    if (x * x + z * z <= 4096)
        return SC_END_CENTRE;
    if (erosion > 0.25)
        return SC_END_HIGHLANDS;
    if (erosion >= -0.0625)
        return SC_END_MIDLANDS;
    return erosion < -0.21875 ? SC_END_SMALL_ISLANDS : SC_END_BARRENS;
}

// Chooses the biome of each cell in the batch. `quarts` has their positions.
static void choose(sc_biome_sampler *sampler, const sc_pos *quarts, sc_biome_id *biomes) {
    const sc_biome_source *source = sampler->source;
    if (source->type == SC_BIOMES_MULTI_NOISE) {
        choose_by_climate(sampler, biomes);
        return;
    }
    const double *erosion = source->type == SC_BIOMES_END
                                ? sc_batch_values(sampler->cells, source->climate[SC_EROSION])
                                : NULL;
    // A fixed source acts as a checkerboard of one biome. Java takes a shift's count modulo 32.
    int32_t shift = source->square_shift & 31;
    for (int32_t lane = 0; lane < sampler->cells->points.count; lane++) {
        sc_pos quart = quarts[lane];
        size_t square = (size_t)sc_floor_mod((quart.x >> shift) + (quart.z >> shift),
                                             (int32_t)source->choices.count);
        biomes[lane] = source->choices.items[erosion ? end_choice(quart, erosion[lane]) : square];
    }
}

// This holds for the vanilla pack, and lets each column be searched once for all its cells.
static bool only_depth_varies_with_y(const sc_biome_source *source) {
    bool only = source->type == SC_BIOMES_MULTI_NOISE;
    for (int axis = 0; only && axis < SC_CLIMATE_AXES; axis++)
        only = axis == SC_DEPTH || !(source->climate[axis]->traits & SC_VARIES_WITH_Y);
    return only;
}

// Searches each of the chunk's columns by every axis but depth.
static void search_columns(sc_biome_sampler *sampler) {
    int32_t samples[CHUNK_COLUMNS][SC_ROW_AXES] = {0};
    for (int axis = 0; axis < SC_CLIMATE_AXES; axis++) {
        if (axis == SC_DEPTH)
            continue;
        const double *values = sc_batch_values(sampler->columns, sampler->source->climate[axis]);
        for (int i = 0; i < CHUNK_COLUMNS; i++)
            samples[i][axis] = sc_quantize((float)values[i]);
    }
    for (int i = 0; i < CHUNK_COLUMNS; i++)
        sc_climate_search_column(sampler->source->index, sampler->searches[i], samples[i]);
}

static void choose_by_depth(sc_biome_sampler *sampler, sc_biome_id *biomes) {
    const sc_biome_source *source = sampler->source;
    const double *depths = sc_batch_values(sampler->cells, source->climate[SC_DEPTH]);
    int32_t row = sampler->previous_row;
    for (int lane = 0; lane < SC_SECTION_BIOMES; lane++) {
        row = sc_climate_nearest_at_depth(source->index,
                                          sampler->searches[sampler->cells->column_of[lane]],
                                          sc_quantize((float)depths[lane]), row);
        biomes[lane] = source->choices.items[row];
    }
    sampler->previous_row = row;
}

// Puts a section's cells in the batch in the game's order, which decides ties: x outermost, then y,
// with z fastest.
static void load_section(sc_biome_sampler *sampler, sc_pos corner, sc_pos *quarts) {
    for (int i = 0; i < SC_SECTION_BIOMES; i++) {
        quarts[i] = (sc_pos){corner.x + i / 16, corner.y + i / 4 % 4, corner.z + i % 4};
        int32_t lane = sc_batch_add(sampler->cells, climate_point(sampler->source, quarts[i]));
        sampler->cells->column_of[lane] = (uint8_t)(i / 16 * 4 + i % 4);
    }
}

// Starting a batch leaves its points' coordinates in place, so the last section's can be reused.
static void move_up_a_section(sc_batch *cells, sc_pos *quarts) {
    cells->points.count = SC_SECTION_BIOMES;
    for (int i = 0; i < SC_SECTION_BIOMES; i++) {
        quarts[i].y += 4;
        cells->points.y[i] += 16;
    }
}

void sc_fill_biomes(sc_biome_sampler *sampler, sc_chunk *chunk) {
    sc_pos corner = {chunk->pos.x * 4, chunk->min_y / 4, chunk->pos.z * 4},
           quarts[SC_SECTION_BIOMES];
    chunk->biome_names = sampler->source->names.items;
    sampler->previous_row = SC_NO_ROW;
    sampler->ties_go_to_previous = true;
    sc_batch_start(sampler->columns, &chunk->pos);
    sampler->columns->volume_min_y = 0;
    for (int i = 0; i < CHUNK_COLUMNS; i++)
        sc_batch_add(sampler->columns, climate_point(sampler->source, (sc_pos){corner.x + i / 4, 0,
                                                                               corner.z + i % 4}));
    bool by_depth = only_depth_varies_with_y(sampler->source);
    if (by_depth)
        search_columns(sampler);
    for (int32_t section = 0; section < chunk->section_count; section++) {
        sc_batch_start(sampler->cells, &chunk->pos);
        sampler->cells->columns = sampler->columns;
        sampler->cells->volume_min_y = chunk->min_y;
        if (section == 0)
            load_section(sampler, corner, quarts);
        else
            move_up_a_section(sampler->cells, quarts);
        sc_biome_id biomes[SC_SECTION_BIOMES] = {0};
        if (by_depth)
            choose_by_depth(sampler, biomes);
        else
            choose(sampler, quarts, biomes);
            // From the order of sampling to that of storage: y outermost, then z, with x fastest.
#pragma GCC unroll 64
        for (int i = 0; i < SC_SECTION_BIOMES; i++)
            chunk->sections[section].biomes[i / 4 % 4 * 16 + i % 4 * 4 + i / 16] = biomes[i];
    }
}

// `column` is a batch of the one column that all the cells are in, or NULL.
static void sample(sc_biome_sampler *sampler, const sc_pos *quarts, int32_t count, sc_batch *column,
                   sc_biome_id *biomes) {
    sc_batch_start(sampler->cells, NULL);
    sampler->cells->columns = column;
    for (int32_t i = 0; i < count; i++) {
        int32_t lane = sc_batch_add(sampler->cells, climate_point(sampler->source, quarts[i]));
        sampler->cells->column_of[lane] = 0;
    }
    choose(sampler, quarts, biomes);
}

void sc_sample_biomes(sc_biome_sampler *sampler, const sc_pos *quarts, int32_t count,
                      bool continues, sc_biome_id *biomes) {
    sampler->ties_go_to_previous = true;
    if (!continues)
        sampler->previous_row = SC_NO_ROW;
    sample(sampler, quarts, count, NULL, biomes);
}

sc_biome_id sc_sample_biome(sc_biome_sampler *sampler, sc_pos quart) {
    sc_biome_id biome = 0;
    sc_sample_biomes(sampler, &quart, 1, false, &biome);
    return biome;
}

sc_biome_set sc_sample_biome_column(sc_biome_sampler *sampler, sc_pos bottom, int32_t count) {
    sampler->ties_go_to_previous = false;
    unsigned traits = 0;
    for (int axis = 0; axis < SC_CLIMATE_AXES && sampler->source->climate[axis]; axis++)
        traits |= sampler->source->climate[axis]->traits;
    if (!(traits & SC_VARIES_WITH_Y))
        count = 1;
    sc_batch_start(sampler->columns, NULL);
    sc_batch_add(sampler->columns, climate_point(sampler->source, bottom));
    sc_biome_set set = {0};
    for (int32_t done = 0; done < count; done += SC_LANES) {
        sc_pos quarts[SC_LANES];
        sc_biome_id biomes[SC_LANES] = {0};
        for (int32_t i = 0; i < SC_LANES; i++)
            quarts[i] = (sc_pos){bottom.x, bottom.y + done + i, bottom.z};
        sample(sampler, quarts, MIN(count - done, SC_LANES), sampler->columns, biomes);
        for (int32_t i = 0; i < MIN(count - done, SC_LANES); i++)
            sc_biome_set_add(&set, biomes[i]);
    }
    return set;
}
