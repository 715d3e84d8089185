#include "goldens/saves/light/light_batch.h"

static sc_chunk *find_chunk(void *context, sc_chunk_pos pos) {
    const sc_light_batch *batch = context;
    uint32_t x = (uint32_t)(pos.x - batch->corner.x), z = (uint32_t)(pos.z - batch->corner.z);
    if (x >= SC_LOADED_SIDE || z >= SC_LOADED_SIDE)
        return NULL;
    return batch->chunks[sc_batch_index(batch, pos)].computed;
}

// A block that the game does not have is taken to be a plain cube.
static void replace_foreign_states(sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count * SC_SECTION_BLOCKS; i++) {
        sc_state *block = &sc_section_expand(&chunk->sections[i >> 12])[i & 4095];
        *block = *block < SC_STATE_COUNT ? *block : sc_default_state(SC_BLOCK_STONE);
    }
}

static bool is_needed(const sc_saved_dimension *dimension, sc_chunk_pos pos) {
    const sc_area *area = dimension->save->capture->options->area;
    return sc_saved_status(dimension, pos) >= SC_STATUS_INITIALIZE_LIGHT &&
           (!area || sc_area_distance(*area, pos) <= 1);
}

static void load_chunk(const sc_saved_dimension *dimension, sc_chunk_pos pos, bool is_in_ring,
                       sc_batch_chunk *into, sc_error *error) {
    const sc_save *save = dimension->save;
    const sc_source_entry *entry = sc_source_find(save->source, (sc_place){dimension->name, pos});
    sc_chunk *chunk = into->computed = sc_source_chunk(save->source, entry, error);
    if (!chunk)
        return;
    if (chunk->foreign_names.count)
        replace_foreign_states(chunk);
    into->stored = *chunk;
    memset((void *)chunk->light, 0, sizeof chunk->light);
    if (chunk->status < SC_STATUS_LIGHT)
        memset((void *)into->stored.light, 0, sizeof chunk->light);
    if (!is_in_ring && sc_is_lit(&into->stored) &&
        sc_capture_wants(save->capture, dimension->name, pos))
        into->stale = &dimension->stale_columns[entry - dimension->entries];
}

static bool check_heights(sc_light_batch *batch, const char *path, sc_error *error) {
    const sc_chunk *first = NULL;
    SC_EACH_BATCH_CHUNK (each, batch) {
        const sc_chunk *chunk = each->computed;
        first = first ? first : chunk;
        if (chunk && (chunk->min_y != first->min_y || chunk->section_count != first->section_count))
            return sc_fail(error, "%s: chunk (%d, %d) has another height than those near it", path,
                           chunk->pos.x, chunk->pos.z);
    }
    return true;
}

static bool is_filled_with(const uint8_t *nibbles, uint8_t pair) {
    return nibbles[0] == pair && memcmp(nibbles, nibbles + 1, SC_LIGHT_BYTES - 1) == 0;
}

// A NULL array is dark if it is of block light, and fully lit if it is of sky light.
static bool arrays_match(const uint8_t *a, const uint8_t *b, sc_light_kind kind) {
    if (a && b)
        return memcmp(a, b, SC_LIGHT_BYTES) == 0;
    return a == b || is_filled_with(a ? a : b, kind == SC_LIGHT_LAYER_SKY ? 0xFF : 0);
}

bool sc_section_light_matches(const sc_batch_chunk *chunk, sc_light_kind kind, int32_t section) {
    return arrays_match(chunk->stored.light[kind][section + 1],
                        chunk->computed->light[kind][section + 1], kind);
}

// Returns an array that repeats the bottom layer of another, which may be NULL for open sky.
static uint8_t *repeat_bottom_layer(const uint8_t *above, sc_arena *arena) {
    if (!above)
        return NULL;
    uint8_t *nibbles = sc_arena_alloc(arena, SC_LIGHT_BYTES);
    for (size_t at = 0; at < SC_LIGHT_BYTES; at += SC_COLUMNS / 2)
        memcpy(nibbles + at, above, SC_COLUMNS / 2);
    return nibbles;
}

// A save leaves out a sky light array that only repeats the layer above it, and also one that is
// dark. Which is meant shows in the computed light, or else in the blocks: the game works out an
// array for every section that has any.
static void fill_in_sky_light(sc_light_batch *batch, sc_batch_chunk *chunk) {
    uint8_t **stored = chunk->stored.light[SC_LIGHT_LAYER_SKY];
    for (int32_t index = chunk->stored.section_count; index > 0; index--) {
        const uint8_t *computed = chunk->computed->light[SC_LIGHT_LAYER_SKY][index];
        const sc_section *section = &chunk->stored.sections[index - 1];
        if (stored[index])
            continue;
        if (computed && is_filled_with(computed, 0)) {
            stored[index] = batch->dark;
            continue;
        }
        stored[index] = repeat_bottom_layer(stored[index + 1], &chunk->computed->arena);
        if ((section->blocks || section->uniform != SC_AIR) &&
            !sc_section_light_matches(chunk, SC_LIGHT_LAYER_SKY, index - 1))
            stored[index] = batch->dark;
    }
}

// The dimension is taken to have a sky if any of these chunks stores sky light.
static void light_chunks(sc_light_batch *batch) {
    batch->light_engine = (sc_light_engine){.find = find_chunk, .context = batch};
    SC_EACH_BATCH_CHUNK (chunk, batch)
        batch->light_engine.has_sky |= chunk->stored.light[SC_LIGHT_LAYER_SKY] != NULL;
    SC_EACH_BATCH_CHUNK (chunk, batch)
        if (chunk->computed)
            sc_light_chunk(&batch->light_engine, chunk->computed);
    SC_EACH_BATCH_CHUNK (chunk, batch)
        if (sc_has_light_to_compare(chunk, SC_LIGHT_LAYER_SKY))
            fill_in_sky_light(batch, chunk);
}

sc_light_batch *sc_light_batch_load(const sc_saved_dimension *dimension, sc_chunk_pos corner,
                                    sc_error *error) {
    g_autoptr(sc_light_batch) batch = g_new0(sc_light_batch, 1);
    sc_area inner = {corner, {corner.x + SC_BATCH_SIDE - 1, corner.z + SC_BATCH_SIDE - 1}};
    batch->corner = (sc_chunk_pos){corner.x - 1, corner.z - 1};
    for (int i = 0; i < SC_LOADED_SIDE * SC_LOADED_SIDE && !sc_failed(error); i++) {
        sc_chunk_pos pos = {batch->corner.x + i / SC_LOADED_SIDE,
                            batch->corner.z + i % SC_LOADED_SIDE};
        if (is_needed(dimension, pos))
            load_chunk(dimension, pos, !sc_area_contains(inner, pos), &batch->chunks[i], error);
    }
    if (sc_failed(error) || !check_heights(batch, dimension->save->source->path, error))
        return NULL;
    light_chunks(batch);
    return g_steal_pointer(&batch);
}

void sc_light_batch_free(sc_light_batch *batch) {
    SC_EACH_BATCH_CHUNK (chunk, batch)
        sc_chunk_free(chunk->computed);
    sc_light_engine_clear(&batch->light_engine);
    g_free(batch);
}
