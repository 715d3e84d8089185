// Comparing a saved world's stored light with what its own blocks give when they are lit from
// scratch. This needs neither the seed nor the pack, and holds whatever players have built.
#include "goldens/saves/save.h"
#include "sim/base/workers.h"
#include "sim/data/identifier.h"
#include "sim/light/light_engine.h"

#include <simctl/version.h>

// The world is lit in square batches of chunks. Each is loaded with one ring around it, since light
// spreads less than a chunk.
enum { BATCH_SIDE = 16, LOADED_SIDE = BATCH_SIDE + 2 };

// Whether all eight neighbours of a chunk are full. The light from one that is not is unknown, so
// the chunks at the edge are judged less strictly, in a case of their own.
typedef enum { SURROUNDED, AT_EDGE, NEIGHBOURHOODS } neighbourhood;

// A block whose stored light is wrong.
typedef struct {
    sc_pos pos;
    sc_light_kind kind;
    int stored, computed;
} light_difference;

// What was found in some chunks. The counts are of chunks.
typedef struct {
    int64_t chunks, differing[SC_LIGHT_KINDS];
    int64_t stale;          // their sky light differs only in being stored too bright
    light_difference first; // if any differs
} findings;

typedef struct {
    const sc_capture *capture;
    const sc_source *source;
    SC_LIST(sc_place) corners;         // the lowest chunk of each batch
    findings (*found)[NEIGHBOURHOODS]; // for each batch
    sc_arena arena;
} light_check;

// The chunks of one batch and its ring, indexed by x and then z. The stored light is moved out of
// each chunk into `stored` before the chunk is lit.
typedef struct {
    sc_chunk_pos corner;
    sc_chunk *chunks[LOADED_SIDE][LOADED_SIDE];
    uint8_t **stored[LOADED_SIDE][LOADED_SIDE][SC_LIGHT_KINDS];
} light_batch;

static sc_chunk *find_chunk(void *context, sc_chunk_pos pos) {
    const light_batch *self = context;
    uint32_t x = (uint32_t)(pos.x - self->corner.x + 1), z = (uint32_t)(pos.z - self->corner.z + 1);
    return x < LOADED_SIDE && z < LOADED_SIDE ? self->chunks[x][z] : NULL;
}

// Returns NULL unless the save has the chunk, full and of this version. A block that the game does
// not have is taken to be a plain cube.
static sc_chunk *load_full_chunk(const light_check *all, sc_place place, sc_error *error) {
    const sc_source_entry *entry = sc_source_find(all->source, place);
    g_autoptr(sc_chunk) chunk =
        entry && !sc_failed(error) ? sc_source_chunk(all->source, entry, error) : NULL;
    if (!chunk || chunk->status != SC_STATUS_FULL || chunk->section_count == 0 ||
        chunk->data_version != SC_DATA_VERSION)
        return NULL;
    for (int32_t i = 0; chunk->foreign_names.count && i < chunk->section_count * SC_SECTION_BLOCKS;
         i++) {
        sc_state *block = &sc_section_expand(&chunk->sections[i >> 12])[i & 4095];
        *block = *block < SC_STATE_COUNT ? *block : sc_default_state(SC_BLOCK_STONE);
    }
    return g_steal_pointer(&chunk);
}

static sc_pos pos_in_section(const sc_chunk *chunk, int32_t section, int index) {
    return (sc_pos){chunk->pos.x * 16 + (index & 15), chunk->min_y + section * 16 + (index >> 8),
                    chunk->pos.z * 16 + (index >> 4 & 15)};
}

// Tells whether differing block light, in a chunk at the edge, is consistent with light from
// another chunk that may or may not have come in. Such light still falls by one from block to
// block. So a level that is too bright must be on the chunk's border or next to a brighter one, and
// a level that is too dark must not be next to one that would have raised it.
static bool could_be_incomplete(const sc_chunk *saved, sc_pos pos, int stored, int computed) {
    int brightest = 0;
    bool is_on_border = false;
    SC_EACH_SIDE (side) {
        sc_pos from = sc_step(pos, side);
        const uint8_t *nibbles =
            saved->light[SC_LIGHT_LAYER_BLOCK][(from.y >> 4) - saved->min_y / 16 + 1];
        int index = sc_block_index(from.x, from.y, from.z);
        if (!sc_chunk_pos_equal(sc_chunk_of(from), saved->pos))
            is_on_border = true;
        else if (nibbles)
            brightest = MAX(brightest, nibbles[index / 2] >> index % 2 * 4 & 15);
    }
    return stored > computed ? is_on_border || brightest > stored : brightest <= stored + 1;
}

// The game never takes back some sky light that it should, so stored sky light may be brighter.
static bool is_wrong(const sc_chunk *saved, neighbourhood where, light_difference light) {
    if (light.kind == SC_LIGHT_LAYER_SKY)
        return light.stored < light.computed;
    if (light.stored == light.computed)
        return false;
    return where == SURROUNDED ||
           !could_be_incomplete(saved, light.pos, light.stored, light.computed);
}

static bool has_difference(const findings *found) {
    return found->differing[SC_LIGHT_LAYER_BLOCK] || found->differing[SC_LIGHT_LAYER_SKY];
}

static bool is_dark(const uint8_t levels[SC_SECTION_BLOCKS]) {
    return levels[0] == 0 && memcmp(levels, levels + 1, SC_SECTION_BLOCKS - 1) == 0;
}

// Compares a chunk that has been lit from scratch with its stored light. Each kind of light is
// compared only as far as its first wrong block.
static void compare_light(const sc_chunk *chunk, uint8_t **const *stored, neighbourhood where,
                          findings *found) {
    sc_chunk saved = *chunk;
    uint8_t saved_levels[SC_SECTION_BLOCKS], computed_levels[SC_SECTION_BLOCKS];
    found->chunks++;
    for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS && stored[kind] && chunk->light[kind];
         kind++) {
        bool differs = false, is_stale = false;
        saved.light[kind] = stored[kind];
        for (int32_t section = 0; section < chunk->section_count && !differs; section++) {
            sc_chunk_read_light(&saved, kind, section, saved_levels);
            sc_chunk_read_light(chunk, kind, section, computed_levels);
            if (memcmp(saved_levels, computed_levels, sizeof computed_levels) == 0)
                continue;
            // A save leaves out an array that is dark, as well as one that only repeats the sky.
            if (!stored[kind][section + 1] && is_dark(computed_levels))
                continue;
            for (int i = 0; i < SC_SECTION_BLOCKS && !differs; i++) {
                light_difference light = {pos_in_section(chunk, section, i), kind, saved_levels[i],
                                          computed_levels[i]};
                if (kind == SC_LIGHT_LAYER_SKY && where == SURROUNDED &&
                    light.stored > light.computed)
                    is_stale = true;
                differs = is_wrong(&saved, where, light);
                if (differs && !has_difference(found))
                    found->first = light;
            }
        }
        found->differing[kind] += differs;
        found->stale += is_stale && !differs;
    }
}

static bool is_surrounded(const light_batch *self, int x, int z) {
    for (int i = 0; i < 9; i++)
        if (!self->chunks[x + i % 3 - 1][z + i / 3 - 1])
            return false;
    return true;
}

// Loads a batch, lights it and compares it. The dimension is taken to have a sky if any of these
// chunks stores sky light.
static bool check_batch(void *context, size_t index, int32_t worker, sc_error *error) {
    const light_check *all = context;
    sc_place corner = all->corners.items[index];
    g_autofree light_batch *self = g_new0(light_batch, 1);
    sc_light_engine light_engine = {.find = find_chunk, .context = self};
    const sc_chunk *first = NULL;
    self->corner = corner.pos;
    for (int i = 0; i < LOADED_SIDE * LOADED_SIDE; i++) {
        int x = i / LOADED_SIDE, z = i % LOADED_SIDE;
        sc_place place = {corner.dimension, {corner.pos.x + x - 1, corner.pos.z + z - 1}};
        sc_chunk *chunk = load_full_chunk(all, place, error);
        if (!chunk)
            continue;
        self->chunks[x][z] = chunk;
        if (!first)
            first = chunk;
        if (chunk->min_y != first->min_y || chunk->section_count != first->section_count)
            sc_fail(error, "%s: chunk (%d, %d) has another height than those near it",
                    all->source->path, chunk->pos.x, chunk->pos.z);
        for (int kind = 0; kind < SC_LIGHT_KINDS; kind++)
            self->stored[x][z][kind] = g_steal_pointer(&chunk->light[kind]);
        light_engine.has_sky |= self->stored[x][z][SC_LIGHT_LAYER_SKY] != NULL;
    }
    for (int i = 0; i < LOADED_SIDE * LOADED_SIDE && !sc_failed(error); i++)
        if (self->chunks[i / LOADED_SIDE][i % LOADED_SIDE])
            sc_light_chunk(&light_engine, self->chunks[i / LOADED_SIDE][i % LOADED_SIDE]);
    for (int i = 0; i < BATCH_SIDE * BATCH_SIDE && !sc_failed(error); i++) {
        int x = i / BATCH_SIDE + 1, z = i % BATCH_SIDE + 1;
        if (!self->stored[x][z][SC_LIGHT_LAYER_BLOCK] ||
            !sc_capture_wants(all->capture, corner.dimension, self->chunks[x][z]->pos))
            continue;
        neighbourhood where = is_surrounded(self, x, z) ? SURROUNDED : AT_EDGE;
        compare_light(self->chunks[x][z], self->stored[x][z], where, &all->found[index][where]);
    }
    for (int i = 0; i < LOADED_SIDE * LOADED_SIDE; i++)
        sc_chunk_free(self->chunks[i / LOADED_SIDE][i % LOADED_SIDE]);
    sc_light_engine_clear(&light_engine);
    return !sc_failed(error);
}

static int by_place(const void *a, const void *b, void *context) {
    return sc_place_compare(*(const sc_place *)a, *(const sc_place *)b);
}

// Lists once each batch that holds a chunk to be checked.
static void list_batches(light_check *all) {
    for (size_t i = 0; i < all->source->entries.count; i++) {
        sc_place place = all->source->entries.items[i].place;
        if (sc_capture_wants(all->capture, place.dimension, place.pos))
            SC_PUSH_IN(&all->arena, all->corners,
                       (sc_place){place.dimension,
                                  {place.pos.x & -BATCH_SIDE, place.pos.z & -BATCH_SIDE}});
    }
    SC_SORT(all->corners, by_place);
    size_t kept = 0;
    for (size_t i = 0; i < all->corners.count; i++)
        if (kept == 0 || sc_place_compare(all->corners.items[kept - 1], all->corners.items[i]) != 0)
            all->corners.items[kept++] = all->corners.items[i];
    all->corners.count = kept;
}

static void judge(const light_check *all, neighbourhood where) {
    sc_case *judged = sc_report_add(all->capture->report, SC_BY_VANILLA, "%s: light%s",
                                    all->capture->path, where == AT_EDGE ? " at the edge" : "");
    sc_tally blocks = {.unit = "chunks' block light"}, sky = {.unit = "chunks' sky light"};
    for (size_t i = 0; i < all->corners.count; i++) {
        const findings *found = &all->found[i][where];
        blocks.compared += found->chunks;
        blocks.differ += found->differing[SC_LIGHT_LAYER_BLOCK];
        sky.compared += found->chunks - found->stale;
        sky.differ += found->differing[SC_LIGHT_LAYER_SKY];
        sky.masked += found->stale;
        if (!has_difference(found))
            continue;
        sc_difference first = sc_difference_at(all->corners.items[i].dimension, found->first.pos);
        first.subject = found->first.kind == SC_LIGHT_LAYER_SKY ? "sky light" : "block light";
        first.expected = sc_case_text(judged, "%d", found->first.stored);
        first.actual = sc_case_text(judged, "%d", found->first.computed);
        sc_case_add_difference(judged, first);
    }
    SC_PUSH(judged->tallies, blocks);
    SC_PUSH(judged->tallies, sky);
    if (sky.masked)
        SC_PUSH(judged->notes, "a chunk is masked if its stored sky light is only ever brighter "
                               "than its blocks allow: the game leaves such light behind");
    if (where == AT_EDGE)
        SC_PUSH(judged->notes, "these chunks lack a full neighbour, so light that could have come "
                               "from another chunk is not held against them");
    sc_capture_finish_case(all->capture, judged);
}

static bool has_chunks(const light_check *all, neighbourhood where) {
    for (size_t i = 0; i < all->corners.count; i++)
        if (all->found[i][where].chunks)
            return true;
    return false;
}

void sc_check_saved_light(const sc_save *save) {
    const sc_capture *capture = save->capture;
    light_check all = {.capture = capture, .source = save->source};
    list_batches(&all);
    all.found = g_malloc0_n(all.corners.count + 1, sizeof *all.found);
    sc_run_tasks(sc_thread_count(capture->options->threads), all.corners.count, check_batch, &all,
                 capture->error);
    for (neighbourhood where = 0; where < NEIGHBOURHOODS && !sc_failed(capture->error); where++)
        if (has_chunks(&all, where))
            judge(&all, where);
    sc_arena_free(&all.arena);
    g_free(all.found);
}
