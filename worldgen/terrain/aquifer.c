// The game's NoiseBasedAquifer.
//
// Space is divided into cells of 16 by 12 by 16 blocks. Each has one aquifer, with a centre at a
// random point and a fluid status. A block takes the fluid of the nearest centre among twelve
// candidate cells, 2 by 3 by 2. Where another aquifer is almost as near and has a different level,
// a pressure between the two is added to the block's density, and may make it solid. Those barriers
// keep the fluids apart.
//
// Most blocks need none of that, because their twelve candidates agree or are all dry. That is
// worked out once for each set of twelve, which is called a neighbourhood.
#include "worldgen/terrain/aquifer.h"

#include <stdlib.h>

// A chunk's blocks have candidates in SIDE by SIDE columns of cells. No barrier reaches as far as
// BARRIER_REACH above the higher of its two fluid levels.
enum { SIDE = 3, LAYER = SIDE * SIDE, CELL_HEIGHT = 12, CANDIDATES = 12, BARRIER_REACH = 5 };

// The candidates, padded to whole vectors.
enum { SLOTS = 16 };

// What is the same for all blocks that have the same twelve candidates.
typedef struct {
    bool all_equal;                       // They have one fluid status.
    int32_t open_from_y;                  // From here up there is neither fluid nor barrier.
    int16_t x[SLOTS], y[SLOTS], z[SLOTS]; // Their centres, with x and z from the chunk's corner.
} neighbourhood;

struct sc_aquifers {
    sc_aquifer_context context;
    bool placed;         // Whether they have been moved to any chunk.
    int32_t top;         // See sc_aquifers_top.
    int32_t first_layer; // The grid y of the lowest layer of cells.
    // Cells are numbered by layer from the bottom, then by x, with z fastest. They are worked out
    // from the top down, and those from `first_known` up to `end` are done.
    int32_t first_known, end;
    sc_pos *centres;               // By cell.
    sc_fluid_status *statuses;     // By cell.
    neighbourhood *neighbourhoods; // By their lowest cell.
};

static int32_t layer_of(int32_t y) {
    return sc_floor_div(y + 1, CELL_HEIGHT);
}

sc_aquifers *sc_aquifers_create(const sc_noise_settings *settings,
                                sc_preliminary_surface *preliminary_surface,
                                const sc_density_graph *graph, sc_simd simd) {
    sc_aquifers *aquifers = g_new0(sc_aquifers, 1);
    aquifers->context = (sc_aquifer_context){.settings = settings,
                                             .preliminary_surface = preliminary_surface,
                                             .batch = sc_batch_create(graph, simd)};
    aquifers->first_layer = layer_of(settings->anchors.min_y) - 1;
    size_t cells = (size_t)(settings->anchors.height / CELL_HEIGHT + 5) * LAYER;
    aquifers->centres = g_new(sc_pos, cells);
    aquifers->statuses = g_new(sc_fluid_status, cells);
    aquifers->neighbourhoods = g_new(neighbourhood, cells);
    aquifers->top = INT32_MIN;
    return aquifers;
}

void sc_aquifers_free(sc_aquifers *aquifers) {
    sc_batch_free(aquifers->context.batch);
    g_free(aquifers->centres);
    g_free(aquifers->statuses);
    g_free(aquifers->neighbourhoods);
    g_free(aquifers);
}

// Returns the cell of one of the twelve candidates. They run x outermost, then y, with z fastest.
// Of two that are equally near, the later wins.
static int32_t candidate(int32_t lowest_cell, int index) {
    static const uint8_t offsets[CANDIDATES] = {
        0,    1,        LAYER,        LAYER + 1,        2 * LAYER,        2 * LAYER + 1,
        SIDE, SIDE + 1, SIDE + LAYER, SIDE + LAYER + 1, SIDE + 2 * LAYER, SIDE + 2 * LAYER + 1};
    return lowest_cell + offsets[index];
}

// The game ignores aquifers above a height that follows from the highest preliminary surface level
// where a centre may be, in `side` by `side` columns of cells from `first`.
static int32_t find_top(const sc_aquifer_context *context, sc_chunk_pos first, int32_t side) {
    int32_t highest = INT32_MIN;
    for (int32_t x = 0; x < side * 16 - 6; x += 4) {
        for (int32_t z = 0; z < side * 16 - 6; z += 4) {
            int32_t surface = sc_preliminary_surface_level(
                context->preliminary_surface, context->chunk, first.x * 16 + x, first.z * 16 + z);
            highest = MAX(highest, surface);
        }
    }
    int32_t top = (sc_floor_div(highest + 20, CELL_HEIGHT) + 2) * CELL_HEIGHT - 2;
    return MIN(top, context->settings->anchors.min_y + context->settings->anchors.height);
}

static neighbourhood summarise(const sc_aquifers *aquifers, int32_t lowest_cell) {
    neighbourhood summary = {.all_equal = true, .open_from_y = INT32_MIN};
    for (int i = 0; i < CANDIDATES; i++) {
        sc_fluid_status status = aquifers->statuses[candidate(lowest_cell, i)];
        summary.all_equal &= sc_fluid_status_equal(status, aquifers->statuses[lowest_cell]);
        summary.open_from_y = MAX(summary.open_from_y, status.level + BARRIER_REACH);
        sc_pos centre = aquifers->centres[candidate(lowest_cell, i)];
        summary.x[i] = (int16_t)(centre.x - aquifers->context.chunk.x * 16);
        summary.y[i] = (int16_t)centre.y;
        summary.z[i] = (int16_t)(centre.z - aquifers->context.chunk.z * 16);
    }
    return summary;
}

// Works out the cells from `first` up to those that are known, and then their neighbourhoods.
static void compute_cells_from(sc_aquifers *aquifers, int32_t first) {
    sc_aquifer_context *context = &aquifers->context;
    int32_t end = aquifers->first_known;
    for (int32_t i = first; i < end; i++) {
        sc_pos cell = {context->chunk.x - 1 + i / SIDE % SIDE, aquifers->first_layer + i / LAYER,
                       context->chunk.z - 1 + i % SIDE};
        sc_random random = sc_random_at(&context->settings->aquifer_random, cell.x, cell.y, cell.z);
        aquifers->centres[i].x = cell.x * 16 + sc_random_below(&random, 10);
        aquifers->centres[i].y = cell.y * CELL_HEIGHT + sc_random_below(&random, 9);
        aquifers->centres[i].z = cell.z * 16 + sc_random_below(&random, 10);
    }
    for (int32_t i = first; i < end; i += SC_LANES)
        sc_compute_fluid_statuses(context, aquifers->centres + i, MIN(end - i, SC_LANES),
                                  aquifers->statuses + i);
    for (int32_t i = first; i < MIN(end, aquifers->end - 2 * LAYER); i++)
        if (i % SIDE < SIDE - 1 && i % LAYER < LAYER - SIDE)
            aquifers->neighbourhoods[i] = summarise(aquifers, i);
    aquifers->first_known = first;
}

void sc_aquifers_descend(sc_aquifers *aquifers, sc_chunk_pos chunk, int32_t y) {
    sc_aquifer_context *context = &aquifers->context;
    if (!context->settings->has_aquifers)
        return;
    if (!aquifers->placed || !sc_chunk_pos_equal(context->chunk, chunk)) {
        context->chunk = chunk;
        aquifers->placed = true;
        aquifers->top = find_top(context, (sc_chunk_pos){chunk.x - 1, chunk.z - 1}, SIDE);
        aquifers->first_known = aquifers->end =
            (layer_of(aquifers->top) + 2 - aquifers->first_layer) * LAYER;
    }
    int32_t needed = (layer_of(y) - 1 - aquifers->first_layer) * LAYER;
    // Take at least as many whole layers as fit in a batch.
    if (y <= aquifers->top && needed < aquifers->first_known)
        compute_cells_from(aquifers,
                           MAX(MIN(needed, aquifers->first_known - SC_LANES / LAYER * LAYER), 0));
}

void sc_aquifers_move_to(sc_aquifers *aquifers, sc_chunk_pos chunk) {
    sc_aquifers_descend(aquifers, chunk, aquifers->context.settings->anchors.min_y);
}

int32_t sc_aquifers_top(const sc_aquifers *aquifers) {
    return aquifers->top;
}

int32_t sc_aquifers_top_of_column(const sc_aquifers *aquifers, int32_t x, int32_t z) {
    const sc_noise_settings *settings = aquifers->context.settings;
    if (!settings->has_aquifers || !settings->fills_by_columns)
        return aquifers->top;
    return find_top(&aquifers->context, (sc_chunk_pos){(x - 5) >> 4, (z - 5) >> 4}, 2);
}

// The first of a block's twelve candidates. The game shifts a block by (-5, 1, -5) to find its
// cell.
static int32_t lowest_cell_of(const sc_aquifers *aquifers, sc_pos pos) {
    return (layer_of(pos.y) - 1 - aquifers->first_layer) * LAYER + ((pos.x & 15) >= 5) * SIDE +
           ((pos.z & 15) >= 5);
}

// The candidates of one block, which are ranked by distance only as far as is needed.
typedef struct {
    sc_aquifers *aquifers;
    sc_pos pos;
    int32_t lowest_cell;
    int16_t keys[SLOTS], last_key;
    int32_t distances[4];        // Squared, by rank: the nearest is first.
    sc_fluid_status statuses[4]; // By rank.
    double barrier;              // The router's barrier noise, or NaN until it is needed.
} ranking;

// Gives each candidate a 16-bit key that sorts as it should rank. The squared distance, which is
// below 2,048, is in the high bits, and 15 less the candidate's number is in the low four, so that
// the later candidate wins a tie. The padding gets the greatest key.
static inline void measure_candidates(ranking *ranked) {
    static const int16_t low_bits[SLOTS] = {
        15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX};
    ranked->lowest_cell = lowest_cell_of(ranked->aquifers, ranked->pos);
    const neighbourhood *near = &ranked->aquifers->neighbourhoods[ranked->lowest_cell];
    for (int i = 0; i < SLOTS; i++) {
        int16_t x = (int16_t)(near->x[i] - (ranked->pos.x & 15)),
                y = (int16_t)(near->y[i] - ranked->pos.y),
                z = (int16_t)(near->z[i] - (ranked->pos.z & 15));
        ranked->keys[i] = (int16_t)(((x * x + y * y + z * z) * 16 & INT16_MAX) | low_bits[i]);
    }
    ranked->last_key = -1;
}

// Finds the candidate with the least key after the last one that was ranked.
static inline void rank_next(ranking *ranked, int rank) {
    int16_t least = INT16_MAX, after = (int16_t)(ranked->last_key + 1);
#pragma GCC unroll 1
    for (int i = 0; i < SLOTS; i++) {
        // Those that are already ranked wrap round to the greatest values.
        int16_t beyond = (int16_t)((ranked->keys[i] - after) & INT16_MAX);
        least = MIN(least, beyond);
    }
    ranked->last_key = (int16_t)(after + least);
    ranked->distances[rank] = ranked->last_key >> 4;
    ranked->statuses[rank] =
        ranked->aquifers->statuses[candidate(ranked->lowest_cell, 15 - (ranked->last_key & 15))];
}

// The game's similarity: 1 for two aquifers that are equally near, and 0 once their squared
// distances differ by 25.
static double similarity(const ranking *ranked, int nearer, int further) {
    return 1.0 - (ranked->distances[further] - ranked->distances[nearer]) / 25.0;
}

// Whether two aquifers are close enough for fluid to flow: 44 is the game's 12^2 - 10^2.
static bool are_close(const ranking *ranked, int nearer, int further) {
    return ranked->distances[further] - ranked->distances[nearer] <= 44;
}

static bool differ_closely(const ranking *ranked, int nearer, int further) {
    return are_close(ranked, nearer, further) &&
           !sc_fluid_status_equal(ranked->statuses[nearer], ranked->statuses[further]);
}

// How strong a barrier is, before noise, `inside` blocks from its top or its bottom. That is
// negative outside it. A barrier fades more slowly at its bottom than at its top.
static double barrier_strength(bool is_upper_half, double inside) {
    if (is_upper_half)
        return inside / (inside > 0 ? 1.5 : 2.5);
    return inside / (inside > 0 ? 3.0 : 10.0);
}

// The density that two aquifers add between them. It is fixed where water would meet lava.
// Otherwise the barrier runs from 3 blocks below the lower fluid level up to the higher, and noise
// roughens it where it is weak.
static double pressure(ranking *ranked, int first, int second) {
    sc_fluid_status a = ranked->statuses[first], b = ranked->statuses[second];
    sc_block a_block = sc_state_block[sc_fluid_status_at(a, ranked->pos.y)],
             b_block = sc_state_block[sc_fluid_status_at(b, ranked->pos.y)];
    if ((a_block == SC_BLOCK_LAVA && b_block == SC_BLOCK_WATER) ||
        (a_block == SC_BLOCK_WATER && b_block == SC_BLOCK_LAVA))
        return 2.0;
    if (a.level == b.level)
        return 0;
    double height = ranked->pos.y + 0.5 - 0.5 * (a.level + b.level);
    double inside = abs(a.level - b.level) / 2.0 - fabs(height) + (height > 0 ? 0 : 3.0);
    double gradient = barrier_strength(height > 0, inside);
    if (gradient < -2.0 || gradient > 2.0)
        return 2.0 * gradient;
    const sc_aquifer_context *context = &ranked->aquifers->context;
    if (isnan(ranked->barrier))
        ranked->barrier = sc_batch_one(context->batch, &context->chunk,
                                       context->settings->router[SC_ROUTER_BARRIER], ranked->pos);
    return 2.0 * (ranked->barrier + gradient);
}

// Whether the pressure between any two of the three nearest aquifers makes the block solid.
static bool is_barrier(ranking *ranked, double density) {
    double nearest_pair = similarity(ranked, 0, 1);
    if (density + nearest_pair * pressure(ranked, 0, 1) > 0)
        return true;
    for (int other = 0; other < 2; other++) {
        double with_third = similarity(ranked, other, 2);
        if (with_third > 0 && density + nearest_pair * with_third * pressure(ranked, other, 2) > 0)
            return true;
    }
    return false;
}

static bool in_lava_sea(const sc_noise_settings *settings, int32_t y) {
    return sc_state_is(sc_fluid_status_at(sc_global_fluid_at(settings, y), y), SC_BLOCK_LAVA);
}

sc_substance sc_substance_without_short_cuts(sc_aquifers *aquifers, sc_pos pos, double density) {
    const sc_noise_settings *settings = aquifers->context.settings;
    if (pos.y > aquifers->top || in_lava_sea(settings, pos.y))
        return (sc_substance){.state =
                                  sc_fluid_status_at(sc_global_fluid_at(settings, pos.y), pos.y)};
    ranking ranked;
    ranked.aquifers = aquifers;
    ranked.pos = pos;
    ranked.barrier = NAN;
    measure_candidates(&ranked);
    rank_next(&ranked, 0);
    rank_next(&ranked, 1);
    sc_state state = sc_fluid_status_at(ranked.statuses[0], pos.y);
    // With no similarity between the nearest two there can be no barrier.
    if (ranked.distances[1] - ranked.distances[0] >= 25)
        return (sc_substance){.state = state, .needs_fluid_update = differ_closely(&ranked, 0, 1)};
    if (sc_state_is(state, SC_BLOCK_WATER) && in_lava_sea(settings, pos.y - 1))
        return (sc_substance){.state = state, .needs_fluid_update = true};
    rank_next(&ranked, 2);
    if (is_barrier(&ranked, density))
        return (sc_substance){.is_solid = true};
    rank_next(&ranked, 3);
    bool uneven = differ_closely(&ranked, 0, 1) || differ_closely(&ranked, 1, 2) ||
                  differ_closely(&ranked, 0, 2) || differ_closely(&ranked, 0, 3);
    return (sc_substance){.state = state, .needs_fluid_update = uneven};
}

// Whether neighbourhoods may settle blocks at this y. They do not allow for the global fluid being
// lava at the block or just below it.
static bool has_short_cuts(const sc_noise_settings *settings, int32_t y) {
    return y > SC_LAVA_SEA_LEVEL && !sc_state_is(settings->default_fluid, SC_BLOCK_LAVA);
}

// Makes all fluid statuses that are dry from `y` up compare equal.
static sc_fluid_status from_y_up(sc_fluid_status status, int32_t y) {
    return status.level <= y ? (sc_fluid_status){INT32_MIN, 0} : status;
}

bool sc_aquifers_are_uniform(const sc_aquifers *aquifers, sc_block_box box,
                             sc_fluid_status *status) {
    const sc_noise_settings *settings = aquifers->context.settings;
    sc_fluid_status sea = sc_global_fluid_at(settings, box.high.y);
    if (box.low.y > aquifers->top || box.high.y < MIN(SC_LAVA_SEA_LEVEL, settings->sea_level)) {
        *status = sea;
        return sc_fluid_status_equal(sea, sc_global_fluid_at(settings, box.low.y));
    }
    if (!has_short_cuts(settings, box.low.y))
        return false;
    bool reaches_above = box.high.y > aquifers->top;
    box.high.y = MIN(box.high.y, aquifers->top);
    int32_t first = lowest_cell_of(aquifers, box.low), last = lowest_cell_of(aquifers, box.high);
    *status = from_y_up(aquifers->statuses[first], box.low.y);
    for (int32_t layer = first / LAYER; layer <= last / LAYER; layer++) {
        for (int32_t x = first % LAYER / SIDE; x <= last % LAYER / SIDE; x++) {
            for (int32_t z = first % SIDE; z <= last % SIDE; z++) {
                int32_t cell = layer * LAYER + x * SIDE + z;
                const neighbourhood *near = &aquifers->neighbourhoods[cell];
                if (!(near->all_equal || box.low.y >= near->open_from_y) ||
                    !sc_fluid_status_equal(*status, from_y_up(aquifers->statuses[cell], box.low.y)))
                    return false;
            }
        }
    }
    return !reaches_above || sc_fluid_status_equal(*status, from_y_up(sea, box.low.y));
}

sc_substance sc_substance_at(sc_aquifers *aquifers, sc_pos pos, double density) {
    const sc_noise_settings *settings = aquifers->context.settings;
    if (pos.y <= aquifers->top && has_short_cuts(settings, pos.y)) {
        int32_t cell = lowest_cell_of(aquifers, pos);
        if (aquifers->neighbourhoods[cell].all_equal)
            return (sc_substance){.state = sc_fluid_status_at(aquifers->statuses[cell], pos.y)};
        if (pos.y >= aquifers->neighbourhoods[cell].open_from_y)
            return (sc_substance){0};
    }
    return sc_substance_without_short_cuts(aquifers, pos, density);
}
