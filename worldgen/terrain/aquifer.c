// Each cell of a 16 by 12 by 16 grid has one aquifer at a random point. A block belongs to the
// nearest of twelve, and where two are almost equally near, their difference can raise a wall.
#include "worldgen/terrain/aquifer.h"

#include <stdlib.h>

enum { SIDE = 3, LAYER = SIDE * SIDE, CELL_HEIGHT = 12, CANDIDATES = 12, WALL_REACH = 5 };

// The candidates, padded to whole vectors. Squared distances are below 2,048.
enum { SLOTS = 16 };

// What is common to the twelve candidates of a block.
typedef struct {
    bool all_equal;
    int32_t open_from_y;                  // from here up there is neither fluid nor wall
    int16_t x[SLOTS], y[SLOTS], z[SLOTS]; // their centres, with x and z from the chunk's corner
} neighbourhood;

struct sc_aquifers {
    sc_survey survey;
    bool placed;
    int32_t top, first_layer;
    int32_t first_known, end; // the cells that have been surveyed
    sc_pos *centres;          // by layer, then x, z fastest
    sc_water_table *tables;
    neighbourhood *neighbourhoods; // by their lowest cell
};

static int32_t layer_of(int32_t y) {
    return sc_floor_div(y + 1, CELL_HEIGHT);
}

sc_aquifers *sc_aquifers_create(const sc_noise_settings *settings, sc_estimates *estimates,
                                const sc_density_graph *graph, sc_simd simd) {
    sc_aquifers *aquifers = g_new0(sc_aquifers, 1);
    aquifers->survey = (sc_survey){
        .settings = settings, .estimates = estimates, .batch = sc_batch_create(graph, simd)};
    aquifers->first_layer = layer_of(settings->anchors.min_y) - 1;
    size_t cells = (size_t)(settings->anchors.height / CELL_HEIGHT + 5) * LAYER;
    aquifers->centres = g_new(sc_pos, cells);
    aquifers->tables = g_new(sc_water_table, cells);
    aquifers->neighbourhoods = g_new(neighbourhood, cells);
    aquifers->top = INT32_MIN;
    return aquifers;
}

void sc_aquifers_free(sc_aquifers *aquifers) {
    sc_batch_free(aquifers->survey.batch);
    g_free(aquifers->centres);
    g_free(aquifers->tables);
    g_free(aquifers->neighbourhoods);
    g_free(aquifers);
}

// Candidates run x outermost, then y, z fastest. Of two that are equally near, the later wins.
static int32_t candidate(int32_t lowest_cell, int index) {
    static const uint8_t offsets[CANDIDATES] = {
        0,    1,        LAYER,        LAYER + 1,        2 * LAYER,        2 * LAYER + 1,
        SIDE, SIDE + 1, SIDE + LAYER, SIDE + LAYER + 1, SIDE + 2 * LAYER, SIDE + 2 * LAYER + 1};
    return lowest_cell + offsets[index];
}

static int32_t find_top(const sc_survey *survey) {
    int32_t highest = INT32_MIN;
    for (int32_t x = -16; x <= 25; x += 4) {
        for (int32_t z = -16; z <= 25; z += 4) {
            int32_t surface =
                sc_estimated_surface(survey->estimates, survey->chunk, survey->chunk.x * 16 + x,
                                     survey->chunk.z * 16 + z);
            highest = MAX(highest, surface);
        }
    }
    int32_t top = (sc_floor_div(highest + 20, CELL_HEIGHT) + 2) * CELL_HEIGHT - 2;
    return MIN(top, survey->settings->anchors.min_y + survey->settings->anchors.height);
}

static neighbourhood summarise(const sc_aquifers *aquifers, int32_t lowest_cell) {
    neighbourhood summary = {.all_equal = true, .open_from_y = INT32_MIN};
    for (int i = 0; i < CANDIDATES; i++) {
        sc_water_table table = aquifers->tables[candidate(lowest_cell, i)];
        summary.all_equal &= sc_water_table_equal(table, aquifers->tables[lowest_cell]);
        summary.open_from_y = MAX(summary.open_from_y, table.level + WALL_REACH);
        sc_pos centre = aquifers->centres[candidate(lowest_cell, i)];
        summary.x[i] = (int16_t)(centre.x - aquifers->survey.chunk.x * 16);
        summary.y[i] = (int16_t)centre.y;
        summary.z[i] = (int16_t)(centre.z - aquifers->survey.chunk.z * 16);
    }
    return summary;
}

static void survey_from(sc_aquifers *aquifers, int32_t first) {
    sc_survey *survey = &aquifers->survey;
    int32_t end = aquifers->first_known;
    for (int32_t i = first; i < end; i++) {
        sc_pos cell = {survey->chunk.x - 1 + i / SIDE % SIDE, aquifers->first_layer + i / LAYER,
                       survey->chunk.z - 1 + i % SIDE};
        sc_random random = sc_random_at(&survey->settings->aquifer_random, cell.x, cell.y, cell.z);
        aquifers->centres[i].x = cell.x * 16 + sc_random_below(&random, 10);
        aquifers->centres[i].y = cell.y * CELL_HEIGHT + sc_random_below(&random, 9);
        aquifers->centres[i].z = cell.z * 16 + sc_random_below(&random, 10);
    }
    for (int32_t i = first; i < end; i += SC_LANES)
        sc_survey_water_tables(survey, aquifers->centres + i, MIN(end - i, SC_LANES),
                               aquifers->tables + i);
    for (int32_t i = first; i < MIN(end, aquifers->end - 2 * LAYER); i++)
        if (i % SIDE < SIDE - 1 && i % LAYER < LAYER - SIDE)
            aquifers->neighbourhoods[i] = summarise(aquifers, i);
    aquifers->first_known = first;
}

void sc_aquifers_descend(sc_aquifers *aquifers, sc_chunk_pos chunk, int32_t y) {
    sc_survey *survey = &aquifers->survey;
    if (!survey->settings->has_aquifers)
        return;
    if (!aquifers->placed || !sc_chunk_pos_equal(survey->chunk, chunk)) {
        survey->chunk = chunk;
        aquifers->placed = true;
        aquifers->top = find_top(survey);
        aquifers->first_known = aquifers->end =
            (layer_of(aquifers->top) + 2 - aquifers->first_layer) * LAYER;
    }
    int32_t needed = (layer_of(y) - 1 - aquifers->first_layer) * LAYER;
    if (y <= aquifers->top && needed < aquifers->first_known)
        survey_from(aquifers,
                    MAX(MIN(needed, aquifers->first_known - SC_LANES / LAYER * LAYER), 0));
}

void sc_aquifers_move_to(sc_aquifers *aquifers, sc_chunk_pos chunk) {
    sc_aquifers_descend(aquifers, chunk, aquifers->survey.settings->anchors.min_y);
}

int32_t sc_aquifers_top(const sc_aquifers *aquifers) {
    return aquifers->top;
}

static int32_t lowest_cell_of(const sc_aquifers *aquifers, sc_pos pos) {
    return (layer_of(pos.y) - 1 - aquifers->first_layer) * LAYER + ((pos.x & 15) >= 5) * SIDE +
           ((pos.z & 15) >= 5);
}

typedef struct {
    sc_aquifers *aquifers;
    sc_pos pos;
    int32_t lowest_cell;
    int16_t keys[SLOTS], last_key;
    int32_t distances[4]; // squared, nearest first
    sc_water_table tables[4];
    double barrier; // NaN until it is needed
} contest;

// The candidate's number rides in the low bits of its key, which settles ties.
static inline void measure_candidates(contest *among) {
    static const int16_t low_bits[SLOTS] = {
        15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX};
    among->lowest_cell = lowest_cell_of(among->aquifers, among->pos);
    const neighbourhood *near = &among->aquifers->neighbourhoods[among->lowest_cell];
    for (int i = 0; i < SLOTS; i++) {
        int16_t x = (int16_t)(near->x[i] - (among->pos.x & 15)),
                y = (int16_t)(near->y[i] - among->pos.y),
                z = (int16_t)(near->z[i] - (among->pos.z & 15));
        among->keys[i] = (int16_t)(((x * x + y * y + z * z) * 16 & INT16_MAX) | low_bits[i]);
    }
    among->last_key = -1;
}

static inline void rank_next(contest *among, int rank) {
    int16_t least = INT16_MAX, after = (int16_t)(among->last_key + 1);
#pragma GCC unroll 1
    for (int i = 0; i < SLOTS; i++) {
        // Those that are ranked already wrap round to the top.
        int16_t beyond = (int16_t)((among->keys[i] - after) & INT16_MAX);
        least = MIN(least, beyond);
    }
    among->last_key = (int16_t)(after + least);
    among->distances[rank] = among->last_key >> 4;
    among->tables[rank] =
        among->aquifers->tables[candidate(among->lowest_cell, 15 - (among->last_key & 15))];
}

static double closeness(const contest *among, int nearer, int further) {
    return 1.0 - (among->distances[further] - among->distances[nearer]) / 25.0;
}

static bool are_close(const contest *among, int nearer, int further) {
    return among->distances[further] - among->distances[nearer] <= 44;
}

static bool differ_closely(const contest *among, int nearer, int further) {
    return are_close(among, nearer, further) &&
           !sc_water_table_equal(among->tables[nearer], among->tables[further]);
}

static double pressure(contest *among, int first, int second) {
    sc_water_table a = among->tables[first], b = among->tables[second];
    sc_block a_block = sc_state_block[sc_water_table_at(a, among->pos.y)],
             b_block = sc_state_block[sc_water_table_at(b, among->pos.y)];
    if ((a_block == SC_BLOCK_LAVA && b_block == SC_BLOCK_WATER) ||
        (a_block == SC_BLOCK_WATER && b_block == SC_BLOCK_LAVA))
        return 2.0;
    if (a.level == b.level)
        return 0;
    double height = among->pos.y + 0.5 - 0.5 * (a.level + b.level);
    double inside = abs(a.level - b.level) / 2.0 - fabs(height) + (height > 0 ? 0 : 3.0);
    double wall = inside / (height > 0 ? (inside > 0 ? 1.5 : 2.5) : (inside > 0 ? 3.0 : 10.0));
    if (wall < -2.0 || wall > 2.0)
        return 2.0 * wall;
    const sc_survey *survey = &among->aquifers->survey;
    if (isnan(among->barrier))
        among->barrier = sc_batch_one(survey->batch, &survey->chunk,
                                      survey->settings->routes[SC_ROUTE_BARRIER], among->pos);
    return 2.0 * (among->barrier + wall);
}

static bool is_walled(contest *among, double density) {
    double nearest_pair = closeness(among, 0, 1);
    if (density + nearest_pair * pressure(among, 0, 1) > 0)
        return true;
    for (int other = 0; other < 2; other++) {
        double with_third = closeness(among, other, 2);
        if (with_third > 0 && density + nearest_pair * with_third * pressure(among, other, 2) > 0)
            return true;
    }
    return false;
}

static bool in_lava_sea(const sc_noise_settings *settings, int32_t y) {
    return sc_state_is(sc_water_table_at(sc_sea_at(settings, y), y), SC_BLOCK_LAVA);
}

sc_substance sc_substance_in_full(sc_aquifers *aquifers, sc_pos pos, double density) {
    const sc_noise_settings *settings = aquifers->survey.settings;
    if (pos.y > aquifers->top || in_lava_sea(settings, pos.y))
        return (sc_substance){.state = sc_water_table_at(sc_sea_at(settings, pos.y), pos.y)};
    contest among;
    among.aquifers = aquifers;
    among.pos = pos;
    among.barrier = NAN;
    measure_candidates(&among);
    rank_next(&among, 0);
    rank_next(&among, 1);
    sc_state state = sc_water_table_at(among.tables[0], pos.y);
    if (among.distances[1] - among.distances[0] >= 25)
        return (sc_substance){.state = state, .may_flow = differ_closely(&among, 0, 1)};
    if (sc_state_is(state, SC_BLOCK_WATER) && in_lava_sea(settings, pos.y - 1))
        return (sc_substance){.state = state, .may_flow = true};
    rank_next(&among, 2);
    if (is_walled(&among, density))
        return (sc_substance){.is_rock = true};
    rank_next(&among, 3);
    bool uneven = differ_closely(&among, 0, 1) || differ_closely(&among, 1, 2) ||
                  differ_closely(&among, 0, 2) || differ_closely(&among, 0, 3);
    return (sc_substance){.state = state, .may_flow = uneven};
}

static bool has_short_cuts(const sc_noise_settings *settings, int32_t y) {
    return y > SC_LAVA_SEA_LEVEL && !sc_state_is(settings->default_fluid, SC_BLOCK_LAVA);
}

// Tables that are dry from y up are all alike there.
static sc_water_table from_y_up(sc_water_table table, int32_t y) {
    return table.level <= y ? (sc_water_table){INT32_MIN, 0} : table;
}

bool sc_aquifers_are_plain(const sc_aquifers *aquifers, sc_block_box box, sc_water_table *table) {
    const sc_noise_settings *settings = aquifers->survey.settings;
    sc_water_table sea = sc_sea_at(settings, box.high.y);
    if (box.low.y > aquifers->top || box.high.y < MIN(SC_LAVA_SEA_LEVEL, settings->sea_level)) {
        *table = sea;
        return sc_water_table_equal(sea, sc_sea_at(settings, box.low.y));
    }
    if (!has_short_cuts(settings, box.low.y))
        return false;
    bool reaches_above = box.high.y > aquifers->top;
    box.high.y = MIN(box.high.y, aquifers->top);
    int32_t first = lowest_cell_of(aquifers, box.low), last = lowest_cell_of(aquifers, box.high);
    *table = from_y_up(aquifers->tables[first], box.low.y);
    for (int32_t layer = first / LAYER; layer <= last / LAYER; layer++) {
        for (int32_t x = first % LAYER / SIDE; x <= last % LAYER / SIDE; x++) {
            for (int32_t z = first % SIDE; z <= last % SIDE; z++) {
                int32_t cell = layer * LAYER + x * SIDE + z;
                const neighbourhood *near = &aquifers->neighbourhoods[cell];
                if (!(near->all_equal || box.low.y >= near->open_from_y) ||
                    !sc_water_table_equal(*table, from_y_up(aquifers->tables[cell], box.low.y)))
                    return false;
            }
        }
    }
    return !reaches_above || sc_water_table_equal(*table, from_y_up(sea, box.low.y));
}

sc_substance sc_substance_at(sc_aquifers *aquifers, sc_pos pos, double density) {
    const sc_noise_settings *settings = aquifers->survey.settings;
    if (pos.y <= aquifers->top && has_short_cuts(settings, pos.y)) {
        int32_t cell = lowest_cell_of(aquifers, pos);
        if (aquifers->neighbourhoods[cell].all_equal)
            return (sc_substance){.state = sc_water_table_at(aquifers->tables[cell], pos.y)};
        if (pos.y >= aquifers->neighbourhoods[cell].open_from_y)
            return (sc_substance){0};
    }
    return sc_substance_in_full(aquifers, pos, density);
}
