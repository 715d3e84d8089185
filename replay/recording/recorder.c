// This runs in every tick, so its cost must follow what changed and not the size of the world. A
// chunk is hashed whole when it is first seen. After that, only the layers that may have changed
// are hashed, and a digest is recorded only if it differs from the last one. Blocks are recorded as
// net changes: one that is set and then set back within a tick does not appear.
#include "replay/recording/recorder.h"

#include "corpus/corpus_files/timeline.h"
#include "replay/recording/live_digests.h"
#include "sim/level/lighting.h"
#include "sim/world/stand_ins.h"

typedef struct {
    sc_chunk_pos pos;
    sc_digest *digest; // as last recorded
} known_chunk;

// A range of the level's list of writes, all of which are in one section.
typedef struct {
    sc_pos section;
    size_t first, end;
} write_run;

struct sc_recorder {
    GString *timeline;
    size_t hashed_bytes; // how much of the timeline `chain` covers
    sc_hash chain;
    sc_hasher *hasher;
    GHashTable *dimensions; // for each dimension's name, a table of its known_chunk
    GHashTable *known;      // the table of the dimension that is being recorded
    sc_tick_record record;
    sc_live_digests *digests;
    SC_LIST(write_run) runs;
    GString *names[SC_STATE_COUNT]; // each is made when it is first needed
    sc_arena arena;
};

static void free_known(void *item) {
    g_free(((known_chunk *)item)->digest);
    g_free(item);
}

static void free_table(void *table) {
    g_hash_table_unref(table);
}

sc_recorder *sc_recorder_create(void) {
    sc_recorder *recorder = g_new0(sc_recorder, 1);
    recorder->timeline = g_string_new("");
    recorder->hasher = sc_hasher_create(SC_SHA256);
    recorder->digests = sc_live_digests_create();
    recorder->dimensions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_table);
    SC_OWN(&recorder->arena, recorder->runs);
    return recorder;
}

void sc_recorder_free(sc_recorder *recorder) {
    if (!recorder)
        return;
    sc_live_digests_free(recorder->digests);
    sc_arena_free(&recorder->arena);
    for (size_t i = 0; i < SC_STATE_COUNT; i++)
        if (recorder->names[i])
            g_string_free(recorder->names[i], true);
    g_string_free(recorder->timeline, true);
    sc_hasher_free(recorder->hasher);
    g_hash_table_unref(recorder->dimensions);
    sc_tick_record_clear(&recorder->record);
    g_free(recorder);
}

void sc_recorder_change_server(sc_recorder *recorder) {
    sc_live_digests_free(recorder->digests);
    recorder->digests = sc_live_digests_create();
}

const GString *sc_recorder_timeline(const sc_recorder *recorder) {
    return recorder->timeline;
}

sc_hash sc_recorder_digest(sc_recorder *recorder) {
    while (recorder->hashed_bytes < recorder->timeline->len) {
        const char *line = recorder->timeline->str + recorder->hashed_bytes;
        size_t length = strcspn(line, "\n") + 1;
        sc_hasher_add(recorder->hasher, recorder->chain.bytes, SC_HASH_BYTES);
        sc_hasher_add(recorder->hasher, line, length);
        recorder->chain = sc_hasher_finish(recorder->hasher);
        recorder->hashed_bytes += length;
    }
    return recorder->chain;
}

static void record_layer(sc_recorder *recorder, const known_chunk *known, sc_layer layer,
                         int32_t section, sc_hash now) {
    sc_hash *last = sc_digest_hash_to_edit(known->digest, layer, section);
    if (sc_hash_equal(last, &now))
        return;
    *last = now;
    SC_PUSH(recorder->record.digests,
            (sc_digest_change){
                known->pos, layer,
                layer < SC_SECTION_LAYERS ? known->digest->first_section + section : 0, now});
}

static void record_light(sc_recorder *recorder, const sc_chunk *chunk, int32_t first, int32_t end) {
    const known_chunk *known = g_hash_table_lookup(recorder->known, &chunk->pos);
    sc_layer last = chunk->light[SC_LIGHT_LAYER_SKY] ? SC_LAYER_SKY_LIGHT : SC_LAYER_BLOCK_LIGHT;
    for (sc_layer layer = SC_LAYER_BLOCK_LIGHT; layer <= last; layer++)
        for (int32_t section = MAX(first, 0); section < MIN(end, chunk->section_count); section++)
            record_layer(recorder, known, layer, section,
                         sc_live_section_digest(recorder->digests, chunk, layer, section));
}

static void record_chunk(sc_recorder *recorder, sc_level *level, sc_live_chunk *live) {
    known_chunk *known = g_hash_table_lookup(recorder->known, &live->pos);
    if (known) {
        for (sc_layer layer = SC_SECTION_LAYERS; layer <= SC_LAYER_ENTITIES; layer++)
            record_layer(recorder, known, layer, 0,
                         sc_live_chunk_digest(recorder->digests, level, live, layer));
        // A chunk that was unloaded and has loaded again had its light computed afresh.
        if (live->is_fresh)
            record_light(recorder, live->chunk, 0, live->chunk->section_count);
        return;
    }
    sc_level_pack(level, live, sc_recorded_ticks_from(level), false);
    known = g_new(known_chunk, 1);
    *known = (known_chunk){live->chunk->pos, sc_digest_chunk(live->chunk, NULL)};
    g_hash_table_insert(recorder->known, &known->pos, known);
    SC_PUSH(recorder->record.digests,
            (sc_digest_change){known->pos, SC_WHOLE_CHUNK, 0, known->digest->whole});
}

static int by_section(const void *first, const void *second, void *context) {
    sc_pos a = ((const write_run *)first)->section, b = ((const write_run *)second)->section;
    int order = sc_chunk_pos_compare((sc_chunk_pos){a.x, a.z}, (sc_chunk_pos){b.x, b.z});
    return order != 0 ? order : SC_COMPARE(a.y, b.y);
}

static const char *name_of(sc_recorder *recorder, const sc_chunk *chunk, sc_state state) {
    if (state >= SC_STATE_COUNT)
        return chunk->foreign_names.items[state - SC_STATE_COUNT];
    if (!recorder->names[state]) {
        recorder->names[state] = g_string_new("");
        sc_state_append_name(recorder->names[state], state);
    }
    return recorder->names[state]->str;
}

// Records one section's net changes, in the order of its block indices. `runs` are all its writes,
// oldest first. They are walked backward, which leaves each block's earliest write, and that write
// knows the state from before the tick.
static void record_section(sc_recorder *recorder, sc_level *level, const write_run *runs,
                           size_t count) {
    uint64_t written[SC_SECTION_BLOCKS / 64] = {0};
    const sc_write *earliest[SC_SECTION_BLOCKS];
    for (size_t run = count; run-- > 0;) {
        for (size_t i = runs[run].end; i-- > runs[run].first;) {
            const sc_write *write = &level->changes.writes.items[i];
            int32_t index = sc_block_index(write->pos.x, write->pos.y, write->pos.z);
            written[index / 64] |= 1ULL << index % 64;
            earliest[index] = write;
        }
    }
    const sc_chunk *chunk =
        sc_level_chunk(level, (sc_chunk_pos){runs->section.x, runs->section.z})->chunk;
    int32_t section = runs->section.y - chunk->min_y / 16;
    size_t before = recorder->record.blocks.count;
    for (size_t word = 0; word < G_N_ELEMENTS(written); word++) {
        SC_EACH_BIT (bit, written[word]) {
            const sc_write *write = earliest[word * 64 + bit];
            sc_state now =
                sc_section_true_state(&chunk->sections[section], (int32_t)(word * 64 + bit));
            if (now != write->old)
                SC_PUSH(recorder->record.blocks,
                        (sc_block_change){write->pos, name_of(recorder, chunk, write->old),
                                          name_of(recorder, chunk, now)});
        }
    }
    if (recorder->record.blocks.count > before)
        record_layer(recorder, g_hash_table_lookup(recorder->known, &chunk->pos), SC_LAYER_BLOCKS,
                     section,
                     sc_live_section_digest(recorder->digests, chunk, SC_LAYER_BLOCKS, section));
}

// Groups the writes by section. Consecutive writes are mostly in one section, so it is cheaper to
// sort runs of them than single writes. The sort is stable, which keeps each section's in order.
static void record_blocks(sc_recorder *recorder, sc_level *level) {
    recorder->runs.count = 0;
    write_run *run = NULL;
    for (size_t i = 0; i < level->changes.writes.count; i++) {
        sc_pos pos = level->changes.writes.items[i].pos,
               section = {pos.x >> 4, pos.y >> 4, pos.z >> 4};
        if (!run || !sc_pos_equal(run->section, section)) {
            SC_PUSH(recorder->runs, (write_run){section, i, i});
            run = &recorder->runs.items[recorder->runs.count - 1];
        }
        run->end++;
    }
    SC_SORT(recorder->runs, by_section);
    const write_run *runs = recorder->runs.items;
    for (size_t first = 0, end = 0; first < recorder->runs.count; first = end) {
        while (end < recorder->runs.count && sc_pos_equal(runs[end].section, runs[first].section))
            end++;
        record_section(recorder, level, runs + first, end - first);
    }
}

static void record_level(sc_recorder *recorder, sc_level *level) {
    recorder->known = g_hash_table_lookup(recorder->dimensions, level->dimension);
    if (!recorder->known) {
        recorder->known = sc_chunk_table_create(free_known);
        g_hash_table_insert(recorder->dimensions, g_strdup(level->dimension), recorder->known);
    }
    recorder->record.tick = (int32_t)sc_ticks_run(level);
    recorder->record.dimension = level->dimension;
    recorder->record.digests.count = recorder->record.blocks.count = 0;
    sc_update_light(level);
    for (size_t i = 0; i < level->changes.dirty_chunks.count; i++)
        record_chunk(recorder, level, level->changes.dirty_chunks.items[i]);
    record_blocks(recorder, level);
    // A chunk's arrays of light start one section under its blocks.
    for (size_t i = 0; i < level->light->engine.changed.count; i++) {
        const sc_chunk *chunk = level->light->engine.changed.items[i];
        record_light(recorder, chunk, chunk->relit.first - 1, chunk->relit.end - 1);
    }
    sc_timeline_append(recorder->timeline, &recorder->record);
}

static int by_name(const void *a, const void *b, void *context) {
    return strcmp((*(sc_level *const *)a)->dimension, (*(sc_level *const *)b)->dimension);
}

void sc_record_tick(sc_recorder *recorder, const sc_server *server) {
    SC_AUTO SC_LIST(sc_level *) changed = {0};
    SC_EACH_LEVEL (level, server) {
        if (level->changes.dirty_chunks.count > 0)
            SC_PUSH(changed, level);
    }
    SC_SORT(changed, by_name);
    for (size_t i = 0; i < changed.count; i++)
        record_level(recorder, changed.items[i]);
}
