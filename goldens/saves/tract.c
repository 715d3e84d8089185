#include "goldens/saves/tract.h"

#include "sim/base/workers.h"
#include "sim/world/heightmap.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

// Around the wanted chunks, two rings are evidence and one more is decorated.
enum { LONGEST_SIDE = 48, DECORATED_RINGS = 3, MARGIN = DECORATED_RINGS + 3 };

static sc_area bounds_of(const GArray *chunks) {
    sc_area area = sc_area_around(g_array_index(chunks, sc_chunk_pos, 0), 0);
    for (guint i = 1; i < chunks->len; i++)
        area = sc_area_with(area, g_array_index(chunks, sc_chunk_pos, i));
    return area;
}

static int32_t along(const GArray *chunks, guint index, bool is_z) {
    sc_chunk_pos pos = g_array_index(chunks, sc_chunk_pos, index);
    return is_z ? pos.z : pos.x;
}

static int by_axis(const void *a, const void *b, void *is_z) {
    const sc_chunk_pos *first = a, *second = b;
    return *(bool *)is_z ? SC_COMPARE(first->z, second->z) : SC_COMPARE(first->x, second->x);
}

// Sorts the chunks along an axis, and gives how many lie before the widest gap that no feature
// reaches across; or with `must_cut`, before the middle. 0 for no cut.
static guint find_cut(GArray *chunks, bool is_z, bool must_cut) {
    sc_sort(chunks->data, chunks->len, sizeof(sc_chunk_pos), by_axis, &is_z);
    int32_t low = along(chunks, 0, is_z), high = along(chunks, chunks->len - 1, is_z),
            widest = 2 * DECORATED_RINGS;
    guint cut = 0;
    for (guint i = 1; i < chunks->len; i++) {
        int32_t before = along(chunks, i - 1, is_z), gap = along(chunks, i, is_z) - before;
        if (must_cut ? high - low >= LONGEST_SIDE && before < low + (high - low) / 2 + 1
                     : gap > widest) {
            widest = gap;
            cut = i;
        }
    }
    return cut;
}

static void divide(GArray *chunks, GPtrArray *groups) {
    guint cut = 0;
    for (int attempt = 0; attempt < 4 && !cut; attempt++)
        cut = find_cut(chunks, attempt % 2, attempt >= 2);
    if (!cut) {
        g_ptr_array_add(groups, chunks);
        return;
    }
    GArray *rest = g_array_remove_range(g_array_copy(chunks), 0, cut);
    divide(g_array_set_size(chunks, cut), groups);
    divide(rest, groups);
}

GPtrArray *sc_divide_into_tracts(const sc_saved_dimension *dimension) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) chunks = g_array_new(false, false, sizeof(sc_chunk_pos));
    for (size_t i = 0; i < dimension->count; i++) {
        sc_chunk_pos pos = dimension->entries[i].place.pos;
        if (dimension->statuses[i] >= SC_STATUS_BIOMES &&
            sc_capture_wants(dimension->save->capture, dimension->name, pos))
            g_array_append_val(chunks, pos);
    }
    if (chunks->len)
        divide(g_steal_pointer(&chunks), groups);
    return groups;
}

typedef struct {
    const sc_saved_dimension *dimension;
    sc_tract *tract;
    int *statuses;   // as saved, or SC_NOT_SAVED
    uint8_t *rings;  // from the nearest wanted chunk, up to the margin
    sc_status *goal; // of the terrain
    int finished;
} loading;

// From this status on, a chunk's neighbours have all been decorated. simctl does that sooner than
// the game.
static int finished_status(const sc_save *save) {
    if (!save->is_own)
        return SC_STATUS_LIGHT;
    bool is_sequential =
        !sc_save_has_order(save, "positional") && !sc_save_has_order(save, "patch");
    return is_sequential ? SC_STATUS_INITIALIZE_LIGHT : SC_STATUS_FEATURES;
}

static bool has_finished_chunk_within(const loading *self, int cell, int radius) {
    for (int far = 0; far < SC_FAR; far++)
        if (sc_far_distance(far) <= radius &&
            self->statuses[sc_cell_far(self->tract, cell, far)] >= self->finished)
            return true;
    return false;
}

// A chunk that the save lacks may have been decorated. If it was not, it does no harm to come last.
static bool may_be_decorated(const loading *self, int cell) {
    return self->statuses[cell] >= SC_STATUS_FEATURES ||
           has_finished_chunk_within(self, cell, self->statuses[cell] == SC_NOT_SAVED ? 2 : 1);
}

// A neighbour may be missing, or be saved from before it was decorated.
static bool can_compare(const loading *self, int cell) {
    int own = self->statuses[cell];
    for (int near = 0; near < SC_NEAR && own < self->finished; near++) {
        int other = sc_cell_near(self->tract, cell, near), status = self->statuses[other];
        if (self->tract->lots[other].is_decorated
                ? status < SC_STATUS_FEATURES || own < SC_STATUS_CARVERS
                : status == SC_NOT_SAVED && own >= SC_STATUS_CARVERS &&
                      !self->dimension->save->is_own)
            return false;
    }
    return own >= SC_STATUS_NOISE;
}

static void lay_out(const loading *self, const GArray *wanted) {
    sc_tract *tract = self->tract;
    for (int cell = 0; cell < tract->count; cell++) {
        self->statuses[cell] = sc_saved_status(self->dimension, sc_cell_pos(tract, cell));
        self->rings[cell] = MARGIN;
    }
    for (guint i = 0; i < wanted->len; i++) {
        sc_chunk_pos centre = g_array_index(wanted, sc_chunk_pos, i);
        SC_EACH_CHUNK_AROUND (pos, centre, DECORATED_RINGS) {
            uint8_t *rings = &self->rings[sc_cell_index(tract, pos)];
            *rings = MIN(*rings, sc_area_distance(sc_area_around(centre, 0), pos));
        }
    }
    for (int cell = 0; cell < tract->count; cell++) {
        tract->lots[cell].is_wanted = self->rings[cell] == 0;
        tract->lots[cell].is_decorated =
            self->rings[cell] <= DECORATED_RINGS && may_be_decorated(self, cell);
        for (int near = 0; near < SC_NEAR && tract->lots[cell].is_decorated; near++)
            self->goal[sc_cell_near(tract, cell, near)] = SC_STATUS_CARVERS;
    }
    for (int cell = 0; cell < tract->count; cell++) {
        if (tract->lots[cell].is_wanted)
            self->goal[cell] =
                MAX((int)self->goal[cell], MIN(self->statuses[cell], SC_STATUS_CARVERS));
        tract->lots[cell].is_comparable =
            self->rings[cell] < DECORATED_RINGS && self->goal[cell] && can_compare(self, cell);
    }
}

static bool load_saved(void *context, size_t cell, int32_t worker, sc_error *error) {
    const loading *self = context;
    if (self->statuses[cell] < SC_STATUS_BIOMES || self->rings[cell] > DECORATED_RINGS)
        return true;
    const sc_source *source = self->dimension->save->source;
    sc_place place = {self->dimension->name, sc_cell_pos(self->tract, (int)cell)};
    const sc_chunk *chunk = self->tract->lots[cell].saved =
        sc_source_chunk(source, sc_source_find(source, place), error);
    sc_dimension_type type = self->tract->generator->type;
    return chunk && ((chunk->min_y == type.min_y && chunk->section_count * 16 == type.height) ||
                     sc_fail_unsupported(
                         error, "chunk (%d, %d) of %s does not have the height that the packs give",
                         place.pos.x, place.pos.z, place.dimension));
}

static bool keep_terrain(void *context, const sc_chunk *chunk, sc_error *error) {
    sc_tract *tract = context;
    sc_chunk *copy = tract->lots[sc_cell_index(tract, chunk->pos)].terrain = sc_chunk_copy(chunk);
    if (chunk->status == SC_STATUS_CARVERS)
        sc_heightmaps_compute_live(copy);
    return true;
}

static bool make_terrain(const loading *self, sc_status status, sc_error *error) {
    sc_tract *tract = self->tract;
    SC_LIST(sc_chunk_pos) chunks = {0};
    for (int cell = 0; cell < tract->count; cell++)
        if (self->goal[cell] == status)
            SC_PUSH(chunks, sc_cell_pos(tract, cell));
    sc_areas areas = sc_areas_covering(chunks.items, chunks.count);
    sc_job job = {.status = status,
                  .threads = tract->threads,
                  .request_order = self->dimension->save->capture->options->request_order,
                  .sink = keep_terrain,
                  .context = tract};
    if (areas.count)
        sc_run_ladder(tract->generator,
                      &(sc_ladder_job){.job = job, .areas = areas.items, .area_count = areas.count},
                      error);
    g_free(areas.items);
    g_free(chunks.items);
    return !sc_failed(error);
}

sc_tract *sc_tract_load(const sc_saved_dimension *dimension, const GArray *wanted) {
    const sc_capture *capture = dimension->save->capture;
    sc_area area = bounds_of(wanted);
    g_autoptr(sc_tract) tract = g_new(sc_tract, 1);
    *tract = (sc_tract){.generator = dimension->generator,
                        .threads = sc_thread_count(capture->options->threads),
                        .corner = {area.min.x - MARGIN, area.min.z - MARGIN},
                        .depth = area.max.z - area.min.z + 1 + 2 * MARGIN};
    tract->count = tract->depth * (area.max.x - area.min.x + 1 + 2 * MARGIN);
    tract->lots = g_new0(sc_lot, tract->count);
    g_autofree int *statuses = g_new0(int, tract->count);
    g_autofree uint8_t *rings = g_new0(uint8_t, tract->count);
    g_autofree sc_status *goal = g_new0(sc_status, tract->count);
    loading self = {dimension, tract, statuses, rings, goal, finished_status(dimension->save)};
    lay_out(&self, wanted);
    bool done =
        sc_run_tasks(tract->threads, (size_t)tract->count, load_saved, &self, capture->error);
    for (sc_status status = SC_STATUS_BIOMES; done && status <= SC_STATUS_CARVERS; status++)
        done = make_terrain(&self, status, capture->error);
    return done ? g_steal_pointer(&tract) : NULL;
}

void sc_tract_free(sc_tract *tract) {
    for (int cell = 0; tract && cell < tract->count; cell++) {
        sc_chunk_free(tract->lots[cell].saved);
        sc_chunk_free(tract->lots[cell].terrain);
    }
    if (tract)
        g_free(tract->lots);
    g_free(tract);
}
