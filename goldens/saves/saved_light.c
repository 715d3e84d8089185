// A saved world's light, against that of its own blocks lit from scratch.
#include "goldens/saves/save.h"
#include "sim/base/workers.h"
#include "sim/data/identifier.h"
#include "sim/light/light_engine.h"

#include <simctl/version.h>

// The world is lit a tile at a time, with a ring of chunks around it.
enum { TILE = 16, SIDE = TILE + 2 };

// Light from a neighbour that is not full is unknown, so a chunk beside one is held to less.
typedef enum { SURROUNDED, AT_EDGE, SETTINGS } setting;

typedef struct {
    int64_t chunks, differing[SC_LIGHT_KINDS], stale;
    struct {
        sc_pos pos;
        sc_light_kind kind;
        int stored, computed;
    } first; // if any differs
} findings;

typedef struct {
    const sc_capture *capture;
    const sc_source *source;
    SC_LIST(sc_place) corners;
    findings (*found)[SETTINGS]; // for each tile
} survey;

typedef struct {
    sc_chunk_pos corner;
    sc_chunk *chunks[SIDE][SIDE];
    uint8_t **stored[SIDE][SIDE][SC_LIGHT_KINDS];
} tile;

static sc_chunk *find(void *context, sc_chunk_pos pos) {
    const tile *self = context;
    uint32_t x = (uint32_t)(pos.x - self->corner.x + 1), z = (uint32_t)(pos.z - self->corner.z + 1);
    return x < SIDE && z < SIDE ? self->chunks[x][z] : NULL;
}

// A block that the game does not have is taken to be a plain cube.
static sc_chunk *load(const survey *all, sc_place place, sc_error *error) {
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

static sc_pos cell_of(const sc_chunk *chunk, int32_t section, int index) {
    return (sc_pos){chunk->pos.x * 16 + (index & 15), chunk->min_y + section * 16 + (index >> 8),
                    chunk->pos.z * 16 + (index >> 4 & 15)};
}

// Light from another chunk may have come in, or not yet. It still falls by one from cell to cell.
static bool could_be_incomplete(const sc_chunk *saved, sc_pos pos, int stored, int computed) {
    int brightest = 0;
    bool is_on_border = false;
    SC_EACH_SIDE (side) {
        sc_pos from = sc_step(pos, side);
        const uint8_t *nibbles =
            saved->light[SC_LIGHT_OF_BLOCKS][(from.y >> 4) - saved->min_y / 16 + 1];
        int index = sc_block_index(from.x, from.y, from.z);
        if (!sc_chunk_pos_equal(sc_chunk_of(from), saved->pos))
            is_on_border = true;
        else if (nibbles)
            brightest = MAX(brightest, nibbles[index / 2] >> index % 2 * 4 & 15);
    }
    return stored > computed ? is_on_border || brightest > stored : brightest <= stored + 1;
}

// The game never takes back some sky light that it should, so what it stored may be brighter.
static void compare(const sc_chunk *chunk, uint8_t **const *stored, setting where,
                    findings *found) {
    sc_chunk saved = *chunk;
    uint8_t theirs[SC_SECTION_BLOCKS], ours[SC_SECTION_BLOCKS];
    found->chunks++;
    for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS && stored[kind] && chunk->light[kind];
         kind++) {
        bool differs = false, is_stale = false;
        saved.light[kind] = stored[kind];
        for (int32_t section = 0; section < chunk->section_count && !differs; section++) {
            sc_chunk_read_light(&saved, kind, section, theirs);
            sc_chunk_read_light(chunk, kind, section, ours);
            // A save leaves out an array that is dark, as well as one that only repeats the sky.
            if (memcmp(theirs, ours, sizeof ours) == 0 ||
                (!stored[kind][section + 1] && !ours[0] &&
                 !memcmp(ours, ours + 1, sizeof ours - 1)))
                continue;
            for (int i = 0; i < SC_SECTION_BLOCKS && !differs; i++) {
                sc_pos pos = cell_of(chunk, section, i);
                is_stale |= kind == SC_LIGHT_OF_SKY && where == SURROUNDED && theirs[i] > ours[i];
                differs = kind == SC_LIGHT_OF_SKY
                              ? theirs[i] < ours[i]
                              : theirs[i] != ours[i] &&
                                    (where == SURROUNDED ||
                                     !could_be_incomplete(&saved, pos, theirs[i], ours[i]));
                if (differs && !found->differing[0] && !found->differing[1])
                    found->first = (__typeof__(found->first)){pos, kind, theirs[i], ours[i]};
            }
        }
        found->differing[kind] += differs;
        found->stale += is_stale && !differs;
    }
}

static bool is_surrounded(const tile *self, int x, int z) {
    for (int i = 0; i < 9; i++)
        if (!self->chunks[x + i % 3 - 1][z + i / 3 - 1])
            return false;
    return true;
}

static bool light_tile(void *context, size_t index, int32_t worker, sc_error *error) {
    const survey *all = context;
    sc_place corner = all->corners.items[index];
    g_autofree tile *self = g_new0(tile, 1);
    sc_light_engine light_engine = {.find = find, .context = self};
    const sc_chunk *first = NULL;
    self->corner = corner.pos;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sc_chunk *chunk = self->chunks[i / SIDE][i % SIDE] =
            load(all,
                 (sc_place){corner.dimension,
                            {corner.pos.x + i / SIDE - 1, corner.pos.z + i % SIDE - 1}},
                 error);
        first = first ? first : chunk;
        if (chunk && (chunk->min_y != first->min_y || chunk->section_count != first->section_count))
            sc_fail(error, "%s: chunk (%d, %d) has another height than those near it",
                    all->source->path, chunk->pos.x, chunk->pos.z);
        for (int kind = 0; chunk && kind < SC_LIGHT_KINDS; kind++)
            self->stored[i / SIDE][i % SIDE][kind] = g_steal_pointer(&chunk->light[kind]);
        light_engine.has_sky |= self->stored[i / SIDE][i % SIDE][SC_LIGHT_OF_SKY] != NULL;
    }
    for (int i = 0; i < SIDE * SIDE && !sc_failed(error); i++)
        if (self->chunks[i / SIDE][i % SIDE])
            sc_light_chunk(&light_engine, self->chunks[i / SIDE][i % SIDE]);
    for (int i = 0; i < TILE * TILE && !sc_failed(error); i++) {
        int x = i / TILE + 1, z = i % TILE + 1;
        if (!self->stored[x][z][SC_LIGHT_OF_BLOCKS] ||
            !sc_capture_wants(all->capture, corner.dimension, self->chunks[x][z]->pos))
            continue;
        setting where = is_surrounded(self, x, z) ? SURROUNDED : AT_EDGE;
        compare(self->chunks[x][z], self->stored[x][z], where, &all->found[index][where]);
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        sc_chunk_free(self->chunks[i / SIDE][i % SIDE]);
    sc_light_engine_clear(&light_engine);
    return !sc_failed(error);
}

static int by_place(const void *a, const void *b, void *context) {
    return sc_place_compare(*(const sc_place *)a, *(const sc_place *)b);
}

static void list_tiles(survey *all) {
    for (size_t i = 0; i < all->source->entries.count; i++) {
        sc_place place = all->source->entries.items[i].place;
        if (sc_capture_wants(all->capture, place.dimension, place.pos))
            SC_PUSH(all->corners,
                    (sc_place){place.dimension, {place.pos.x & -TILE, place.pos.z & -TILE}});
    }
    SC_SORT(all->corners, by_place);
    size_t kept = 0;
    for (size_t i = 0; i < all->corners.count; i++)
        if (kept == 0 || sc_place_compare(all->corners.items[kept - 1], all->corners.items[i]) != 0)
            all->corners.items[kept++] = all->corners.items[i];
    all->corners.count = kept;
}

static void judge(const survey *all, setting where) {
    sc_case *judged = sc_report_add(all->capture->report, SC_BY_VANILLA, "%s: light%s",
                                    all->capture->path, where == AT_EDGE ? " at the edge" : "");
    sc_tally blocks = {.unit = "chunks' block light"}, sky = {.unit = "chunks' sky light"};
    for (size_t i = 0; i < all->corners.count; i++) {
        const findings *found = &all->found[i][where];
        blocks.compared += found->chunks;
        blocks.differ += found->differing[SC_LIGHT_OF_BLOCKS];
        sky.compared += found->chunks - found->stale;
        sky.differ += found->differing[SC_LIGHT_OF_SKY];
        sky.masked += found->stale;
        if (!found->differing[0] && !found->differing[1])
            continue;
        sc_difference first = sc_difference_at(all->corners.items[i].dimension, found->first.pos);
        first.subject = found->first.kind == SC_LIGHT_OF_SKY ? "sky light" : "block light";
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
    sc_capture_settle(all->capture, judged);
}

static bool has_chunks(const survey *all, setting where) {
    for (size_t i = 0; i < all->corners.count; i++)
        if (all->found[i][where].chunks)
            return true;
    return false;
}

void sc_check_saved_light(const sc_save *save) {
    const sc_capture *capture = save->capture;
    survey all = {.capture = capture, .source = save->source};
    list_tiles(&all);
    all.found = g_malloc0_n(all.corners.count + 1, sizeof *all.found);
    sc_run_tasks(sc_thread_count(capture->options->threads), all.corners.count, light_tile, &all,
                 capture->error);
    for (setting where = 0; where < SETTINGS && !sc_failed(capture->error); where++)
        if (has_chunks(&all, where))
            judge(&all, where);
    g_free(all.corners.items);
    g_free(all.found);
}
