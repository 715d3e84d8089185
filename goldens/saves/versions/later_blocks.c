// The evidence must be something that a fault does not give. A faulty feature loses one kind of
// block, and leaves the other kinds of its version in place. A wrong seed changes the bedrock, and
// a lost step of decoration takes the older blocks with it.
#include "goldens/saves/versions/later_blocks.h"

#include "goldens/saves/tile_blocks.h"
#include "sim/data/game/presence.h"
#include "worldgen/ladder/ladder.h"

enum {
    // Land is judged in windows of 5 by 5 chunks.
    WINDOW_RINGS = 2,
    // A window must lack this many kinds of later block, and in this many of its chunks.
    FEWEST_KINDS = 2,
    FEWEST_CHUNKS = 4,
    // This layer above the floor of the world is part bedrock, in a pattern that the seed decides.
    PATTERNED_LAYER = 2
};

// Returns a number that is higher for a block that came in a later version, and 0 for an old one.
// The block table does not tell apart the blocks from before the oldest version that it holds, so
// the last of those to change the overworld, the plants of 1.21.5, are listed here.
static int lateness_of(sc_block block) {
    switch (block) {
    case SC_BLOCK_BUSH:
    case SC_BLOCK_CACTUS_FLOWER:
    case SC_BLOCK_FIREFLY_BUSH:
    case SC_BLOCK_LEAF_LITTER:
    case SC_BLOCK_SHORT_DRY_GRASS:
    case SC_BLOCK_TALL_DRY_GRASS:
    case SC_BLOCK_WILDFLOWERS: return 1;
    default: return sc_block_since[block] ? 1 + sc_block_since[block] : 0;
    }
}

// What the two sides of one chunk hold.
typedef struct {
    bool is_known, has_same_bedrock;
    sc_block_set saved, generated;
} chunk_contents;

typedef struct {
    const sc_saved_dimension *dimension;
    chunk_contents *chunks; // indexed like the dimension's entries
} survey;

static const sc_source_entry *entry_at(const survey *self, sc_chunk_pos pos) {
    return sc_source_find(self->dimension->save->source, (sc_place){self->dimension->name, pos});
}

static bool has_same_bedrock(const sc_chunk *saved, const sc_chunk *generated) {
    sc_state bedrock = sc_default_state(SC_BLOCK_BEDROCK);
    int32_t y = generated->min_y + PATTERNED_LAYER;
    for (int column = 0; column < SC_COLUMNS; column++)
        if ((sc_chunk_get(saved, column, y, column >> 4) == bedrock) !=
            (sc_chunk_get(generated, column, y, column >> 4) == bedrock))
            return false;
    return true;
}

static bool note_contents(void *context, const sc_chunk *generated, sc_error *error) {
    const survey *self = context;
    const sc_source_entry *entry = entry_at(self, generated->pos);
    g_autoptr(sc_chunk) saved = sc_source_chunk(self->dimension->save->source, entry, error);
    if (!saved)
        return false;
    self->chunks[entry - self->dimension->entries] =
        (chunk_contents){true, has_same_bedrock(saved, generated), sc_kinds_of_block_in(saved),
                         sc_kinds_of_block_in(generated)};
    return true;
}

static void survey_chunks(survey *self) {
    const sc_saved_dimension *dimension = self->dimension;
    const sc_capture *capture = dimension->save->capture;
    SC_AUTO SC_LIST(sc_chunk_pos) chunks = {0};
    for (size_t i = 0; i < dimension->count; i++)
        if (dimension->statuses[i] >= SC_STATUS_FEATURES)
            SC_PUSH(chunks, dimension->entries[i].place.pos);
    SC_AUTO sc_areas areas = sc_areas_covering(chunks.items, chunks.count);
    sc_job job = {.status = SC_STATUS_FEATURES,
                  .threads = capture->options->threads,
                  .sink = note_contents,
                  .context = self};
    if (areas.count)
        sc_run_ladder(dimension->generator,
                      &(sc_ladder_job){.job = job, .areas = areas.items, .area_count = areas.count},
                      capture->error);
}

// The decorated chunks around one.
typedef struct {
    const chunk_contents *chunks[(2 * WINDOW_RINGS + 1) * (2 * WINDOW_RINGS + 1)];
    int count;
} window;

static window window_around(const survey *self, sc_chunk_pos centre) {
    window found = {0};
    SC_EACH_CHUNK_AROUND (pos, centre, WINDOW_RINGS) {
        const sc_source_entry *entry = entry_at(self, pos);
        if (entry && self->chunks[entry - self->dimension->entries].is_known)
            found.chunks[found.count++] = &self->chunks[entry - self->dimension->entries];
    }
    return found;
}

static bool save_has(const window *land, sc_block block) {
    for (int i = 0; i < land->count; i++)
        if (sc_block_set_contains(&land->chunks[i]->saved, sc_default_state(block)))
            return true;
    return false;
}

// Returns a bit for each chunk of the window in which the block is generated.
static uint32_t chunks_generating(const window *land, sc_block block) {
    uint32_t chunks = 0;
    for (int i = 0; i < land->count; i++)
        if (sc_block_set_contains(&land->chunks[i]->generated, sc_default_state(block)))
            chunks |= 1U << i;
    return chunks;
}

static bool lacks_later_blocks(const window *land) {
    int latest_saved = 0, kinds = 0;
    uint32_t lacking = 0;
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        if (lateness_of((sc_block)block) > latest_saved && save_has(land, (sc_block)block))
            latest_saved = lateness_of((sc_block)block);
    for (int block = 0; block < SC_BLOCK_COUNT; block++) {
        uint32_t chunks = chunks_generating(land, (sc_block)block);
        if (!chunks || save_has(land, (sc_block)block))
            continue;
        if (lateness_of((sc_block)block) > latest_saved) {
            kinds++;
            lacking |= chunks;
        } else if (2 * __builtin_popcount(chunks) > land->count) {
            return false;
        }
    }
    return kinds >= FEWEST_KINDS && __builtin_popcount(lacking) >= FEWEST_CHUNKS;
}

sc_older_chunks sc_find_land_without_later_blocks(const sc_saved_dimension *dimension) {
    g_autofree chunk_contents *chunks = g_new0(chunk_contents, dimension->count);
    survey self = {dimension, chunks};
    sc_older_chunks found = {0};
    survey_chunks(&self);
    for (size_t i = 0; i < dimension->count; i++) {
        if (!chunks[i].is_known || !chunks[i].has_same_bedrock)
            continue;
        sc_chunk_pos pos = dimension->entries[i].place.pos;
        window land = window_around(&self, pos);
        // Much land has no later block to show its age, so the reach is the furthest.
        if (lacks_later_blocks(&land))
            SC_PUSH(found,
                    (sc_older_chunk){pos, SC_OLDER_CHUNK_REACH,
                                     "none of the blocks that later versions generate there"});
    }
    return found;
}
