#include "goldens/saves/tile.h"

#include "sim/base/workers.h"
#include "sim/world/heightmap.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

enum {
    // The wanted chunks of a tile span at most this many in x and in z.
    LONGEST_SIDE = 32,
    // This many rings around the wanted chunks are decorated. All but the outermost are compared
    // with the save as well, to help find the order.
    DECORATED_RINGS = 3,
    // The rings that a tile has in all, which leaves room to look around any decorated cell.
    MARGIN = DECORATED_RINGS + 3
};

static sc_area bounds_of(const GArray *chunks) {
    sc_area area = sc_area_around(g_array_index(chunks, sc_chunk_pos, 0), 0);
    for (guint i = 1; i < chunks->len; i++)
        area = sc_area_with(area, g_array_index(chunks, sc_chunk_pos, i));
    return area;
}

static int32_t coordinate_of(const GArray *chunks, guint index, bool is_z) {
    sc_chunk_pos pos = g_array_index(chunks, sc_chunk_pos, index);
    return is_z ? pos.z : pos.x;
}

static int by_axis(const void *a, const void *b, void *is_z) {
    const sc_chunk_pos *first = a, *second = b;
    return *(bool *)is_z ? SC_COMPARE(first->z, second->z) : SC_COMPARE(first->x, second->x);
}

// Sorts the chunks along an axis, and returns how many lie before the widest gap between them. A
// gap counts only if the decorated rings of its two sides do not overlap. Returns 0 if there is
// none.
static guint cut_at_gap(GArray *chunks, bool is_z) {
    sc_sort(chunks->data, chunks->len, sizeof(sc_chunk_pos), by_axis, &is_z);
    int32_t widest = 2 * DECORATED_RINGS;
    guint cut = 0;
    for (guint i = 1; i < chunks->len; i++) {
        int32_t gap = coordinate_of(chunks, i, is_z) - coordinate_of(chunks, i - 1, is_z);
        if (gap > widest) {
            widest = gap;
            cut = i;
        }
    }
    return cut;
}

// Sorts the chunks along an axis, and returns how many lie in the first half of their extent.
// Returns 0 if that extent is short enough for one tile.
static guint cut_in_middle(GArray *chunks, bool is_z) {
    sc_sort(chunks->data, chunks->len, sizeof(sc_chunk_pos), by_axis, &is_z);
    int32_t low = coordinate_of(chunks, 0, is_z),
            high = coordinate_of(chunks, chunks->len - 1, is_z);
    if (high - low < LONGEST_SIDE)
        return 0;
    int32_t middle = low + (high - low) / 2;
    guint cut = 0;
    while (coordinate_of(chunks, cut, is_z) <= middle)
        cut++;
    return cut;
}

// Takes over `chunks`, and cuts it in two again and again. A cut at a gap is tried first, since it
// parts no chunks that bear on one another.
static void divide(GArray *chunks, GPtrArray *groups) {
    guint cut = cut_at_gap(chunks, false);
    if (!cut)
        cut = cut_at_gap(chunks, true);
    if (!cut)
        cut = cut_in_middle(chunks, false);
    if (!cut)
        cut = cut_in_middle(chunks, true);
    if (!cut) {
        g_ptr_array_add(groups, chunks);
        return;
    }
    GArray *rest = g_array_remove_range(g_array_copy(chunks), 0, cut);
    divide(g_array_set_size(chunks, cut), groups);
    divide(rest, groups);
}

GPtrArray *sc_divide_into_tiles(const sc_saved_dimension *dimension) {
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

// A tile that is being loaded. The arrays are indexed by cell.
typedef struct {
    const sc_saved_dimension *dimension;
    sc_tile *tile;
    int *statuses;   // as saved, or SC_NOT_SAVED
    uint8_t *rings;  // the distance to the nearest wanted chunk; MARGIN beyond the decorated rings
    sc_status *goal; // the status to generate the terrain to; empty for no terrain
    int finished_status;
} tile_loader;

// Returns the status from which a chunk is finished, which means that its neighbours have all been
// decorated. In a save that simctl wrote, that holds from an earlier status than in the game,
// unless it began as another save and so shows its unfinished chunks.
static int finished_status_of(const sc_save *save) {
    if (!save->is_own || strcmp(sc_save_option(save, "world"), "save") == 0)
        return SC_STATUS_LIGHT;
    bool is_sequential =
        !sc_save_has_order(save, "positional") && !sc_save_has_order(save, "patch");
    return is_sequential ? SC_STATUS_INITIALIZE_LIGHT : SC_STATUS_FEATURES;
}

static bool has_finished_chunk_within(const tile_loader *self, int cell, int radius) {
    for (int far = 0; far < SC_FAR; far++)
        if (sc_far_distance(far) <= radius &&
            self->statuses[sc_cell_far(self->tile, cell, far)] >= self->finished_status)
            return true;
    return false;
}

// A chunk has been decorated if its status says so, or if a neighbour is finished. One that the
// save lacks may have been decorated too, so it gets a turn if a finished chunk is within two. If
// it was not in fact decorated, it does no harm to come last.
static bool may_be_decorated(const tile_loader *self, int cell) {
    return self->statuses[cell] >= SC_STATUS_FEATURES ||
           has_finished_chunk_within(self, cell, self->statuses[cell] == SC_NOT_SAVED ? 2 : 1);
}

// An unfinished chunk can be compared only if the save shows which neighbours had written to it. A
// neighbour may be missing, or may have been saved before it was decorated.
static bool can_compare(const tile_loader *self, int cell) {
    int own = self->statuses[cell];
    for (int near = 0; near < SC_NEAR && own < self->finished_status; near++) {
        int other = sc_cell_near(self->tile, cell, near), status = self->statuses[other];
        if (self->tile->chunks[other].is_decorated) {
            // The neighbour takes a turn here, but one of the two was saved before that turn.
            if (status < SC_STATUS_FEATURES || own < SC_STATUS_CARVERS)
                return false;
        } else if (status == SC_NOT_SAVED && own >= SC_STATUS_CARVERS &&
                   !self->dimension->save->is_own) {
            // The neighbour takes no turn here, but nothing shows that it took none in the game.
            return false;
        }
    }
    return own >= SC_STATUS_NOISE;
}

// Decides for each cell whether it is wanted, decorated and comparable, and how far to generate its
// terrain.
static void lay_out(const tile_loader *self, const GArray *wanted) {
    sc_tile *tile = self->tile;
    for (int cell = 0; cell < tile->count; cell++) {
        self->statuses[cell] = sc_saved_status(self->dimension, sc_cell_pos(tile, cell));
        self->rings[cell] = MARGIN;
    }
    for (guint i = 0; i < wanted->len; i++) {
        sc_chunk_pos centre = g_array_index(wanted, sc_chunk_pos, i);
        SC_EACH_CHUNK_AROUND (pos, centre, DECORATED_RINGS) {
            uint8_t *rings = &self->rings[sc_cell_index(tile, pos)];
            *rings = MIN(*rings, sc_area_distance(sc_area_around(centre, 0), pos));
        }
    }
    for (int cell = 0; cell < tile->count; cell++) {
        tile->chunks[cell].is_wanted = self->rings[cell] == 0;
        tile->chunks[cell].is_decorated =
            self->rings[cell] <= DECORATED_RINGS && may_be_decorated(self, cell);
        for (int near = 0; near < SC_NEAR && tile->chunks[cell].is_decorated; near++)
            self->goal[sc_cell_near(tile, cell, near)] = SC_STATUS_CARVERS;
    }
    for (int cell = 0; cell < tile->count; cell++) {
        int saved_terrain = MIN(self->statuses[cell], SC_STATUS_CARVERS);
        if (tile->chunks[cell].is_wanted)
            self->goal[cell] = MAX((int)self->goal[cell], saved_terrain);
        tile->chunks[cell].is_comparable =
            self->rings[cell] < DECORATED_RINGS && self->goal[cell] && can_compare(self, cell);
    }
}

static bool load_saved(void *context, size_t cell, int32_t worker, sc_error *error) {
    const tile_loader *self = context;
    if (self->statuses[cell] < SC_STATUS_BIOMES || self->rings[cell] > DECORATED_RINGS)
        return true;
    const sc_source *source = self->dimension->save->source;
    sc_place place = {self->dimension->name, sc_cell_pos(self->tile, (int)cell)};
    sc_chunk *chunk = sc_source_chunk(source, sc_source_find(source, place), error);
    if (!chunk)
        return false;
    self->tile->chunks[cell].saved = chunk;
    sc_dimension_type type = self->tile->generator->type;
    if (chunk->min_y != type.min_y || chunk->section_count * 16 != type.height)
        return sc_fail_unsupported(
            error, "chunk (%d, %d) of %s does not have the height that the packs give", place.pos.x,
            place.pos.z, place.dimension);
    return true;
}

// Receives each chunk from the generator. A carved one gets the live heightmaps, which features
// read.
static bool keep_terrain(void *context, const sc_chunk *chunk, sc_error *error) {
    sc_tile *tile = context;
    sc_chunk *copy = sc_chunk_copy(chunk);
    tile->chunks[sc_cell_index(tile, chunk->pos)].terrain = copy;
    if (chunk->status == SC_STATUS_CARVERS)
        sc_heightmaps_compute_live(copy);
    return true;
}

// Generates the cells whose goal is `status`.
static bool make_terrain(const tile_loader *self, sc_status status, sc_error *error) {
    sc_tile *tile = self->tile;
    SC_AUTO SC_LIST(sc_chunk_pos) chunks = {0};
    for (int cell = 0; cell < tile->count; cell++)
        if (self->goal[cell] == status)
            SC_PUSH(chunks, sc_cell_pos(tile, cell));
    SC_AUTO sc_areas areas = sc_areas_covering(chunks.items, chunks.count);
    sc_job job = {.status = status,
                  .threads = tile->threads,
                  .request_order = self->dimension->save->capture->options->request_order,
                  .sink = keep_terrain,
                  .context = tile};
    if (areas.count)
        sc_run_ladder(tile->generator,
                      &(sc_ladder_job){.job = job, .areas = areas.items, .area_count = areas.count},
                      error);
    return !sc_failed(error);
}

sc_tile *sc_tile_load(const sc_saved_dimension *dimension, const GArray *wanted) {
    const sc_capture *capture = dimension->save->capture;
    sc_area area = bounds_of(wanted);
    g_autoptr(sc_tile) tile = g_new(sc_tile, 1);
    *tile = (sc_tile){.dimension = dimension,
                      .generator = dimension->generator,
                      .threads = sc_thread_count(capture->options->threads),
                      .corner = {area.min.x - MARGIN, area.min.z - MARGIN},
                      .depth = area.max.z - area.min.z + 1 + 2 * MARGIN};
    tile->count = tile->depth * (area.max.x - area.min.x + 1 + 2 * MARGIN);
    tile->chunks = g_new0(sc_tile_chunk, tile->count);
    g_autofree int *statuses = g_new0(int, tile->count);
    g_autofree uint8_t *rings = g_new0(uint8_t, tile->count);
    g_autofree sc_status *goal = g_new0(sc_status, tile->count);
    tile_loader self = {dimension, tile, statuses,
                        rings,     goal, finished_status_of(dimension->save)};
    lay_out(&self, wanted);
    bool done = sc_run_tasks(tile->threads, (size_t)tile->count, load_saved, &self, capture->error);
    tile->may_have_unloaded = sc_save_age(dimension->save) > 0;
    for (int cell = 0; cell < tile->count; cell++)
        tile->may_have_unloaded |=
            tile->chunks[cell].saved && tile->chunks[cell].saved->last_update > 0;
    for (sc_status status = SC_STATUS_BIOMES; done && status <= SC_STATUS_CARVERS; status++)
        done = make_terrain(&self, status, capture->error);
    return done ? g_steal_pointer(&tile) : NULL;
}

void sc_tile_free(sc_tile *tile) {
    if (!tile)
        return;
    for (int cell = 0; cell < tile->count; cell++) {
        sc_chunk_free(tile->chunks[cell].saved);
        sc_chunk_free(tile->chunks[cell].terrain);
        sc_chunk_free(tile->chunks[cell].generated);
        SC_LIST_FREE(tile->chunks[cell].differences);
    }
    g_free(tile->chunks);
    g_free(tile);
}
