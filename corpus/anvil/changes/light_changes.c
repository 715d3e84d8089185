#include "corpus/anvil/changes/light_changes.h"

#include "sim/data/light_traits.h"
#include "sim/light/light_engine.h"

// A foreign state has no entry in the block table.
static sc_state known(sc_state state) {
    return state < SC_STATE_COUNT ? state : SC_STAND_IN;
}

static bool section_may_differ(const sc_section *before, const sc_section *after) {
    int32_t count = before->blocks || after->blocks ? SC_SECTION_BLOCKS : 1;
    for (int32_t i = 0; i < count; i++) {
        sc_state old = sc_section_get(before, i), state = sc_section_get(after, i);
        if (old != state && sc_light_traits_differ(known(old), known(state)))
            return true;
    }
    return false;
}

bool sc_light_may_differ(const sc_chunk *before, const sc_chunk *after) {
    if (!before || !after)
        return before != after;
    for (int32_t i = 0; i < after->section_count; i++)
        if (section_may_differ(&before->sections[i], &after->sections[i]))
            return true;
    return false;
}

static sc_chunk *find_in_square(void *context, sc_chunk_pos pos) {
    const sc_chunk_square *square = context;
    int32_t x = pos.x - square->corner.x, z = pos.z - square->corner.z;
    if (x < 0 || z < 0 || x >= square->side || z >= square->side)
        return NULL;
    return square->chunks[z * square->side + x];
}

static void prepare(sc_chunk *chunk) {
    chunk->light[SC_LIGHT_LAYER_BLOCK] = chunk->light[SC_LIGHT_LAYER_SKY] = NULL;
    for (int32_t i = 0; i < chunk->section_count; i++) {
        sc_section *section = &chunk->sections[i];
        section->uniform = known(section->uniform);
        for (int32_t index = 0; section->blocks && index < SC_SECTION_BLOCKS; index++)
            section->blocks[index] = known(section->blocks[index]);
    }
}

void sc_light_square(sc_chunk_square square, bool has_sky) {
    sc_light_engine engine = {.find = find_in_square, .context = &square, .has_sky = has_sky};
    for (int32_t i = 0; i < square.side * square.side; i++)
        if (square.chunks[i])
            prepare(square.chunks[i]);
    for (int32_t i = 0; i < square.side * square.side; i++)
        if (square.chunks[i])
            sc_light_chunk(&engine, square.chunks[i]);
    sc_light_engine_clear(&engine);
}

// Fills `levels` with what a section should have.
static void find_levels(sc_light_kind kind, const sc_chunk *stored, const sc_chunk *before,
                        const sc_chunk *after, int32_t section, uint8_t *levels) {
    uint8_t old[SC_SECTION_BLOCKS], now[SC_SECTION_BLOCKS];
    sc_chunk_read_light(stored, kind, section, levels);
    sc_chunk_read_light(before, kind, section, old);
    sc_chunk_read_light(after, kind, section, now);
    for (int32_t i = 0; i < SC_SECTION_BLOCKS; i++)
        levels[i] = old[i] == now[i] ? levels[i] : now[i];
}

static uint8_t *packed(sc_arena *arena, const uint8_t *levels) {
    uint8_t *nibbles = sc_arena_alloc(arena, SC_LIGHT_BYTES);
    for (size_t i = 0; i < SC_LIGHT_BYTES; i++)
        nibbles[i] = (uint8_t)(levels[2 * i] | levels[2 * i + 1] << 4);
    return nibbles;
}

// A section with no sky light of its own takes it from above, so this works downward.
uint8_t **sc_light_with_changes(sc_arena *arena, sc_light_kind kind, const sc_chunk *stored,
                                const sc_chunk *before, const sc_chunk *after) {
    if (!after->light[kind])
        return stored->light[kind];
    size_t bytes = (size_t)(stored->section_count + 2) * sizeof(void *);
    sc_chunk original = *stored, result = *stored;
    if (!original.light[kind])
        original.light[kind] = sc_arena_alloc(arena, bytes);
    result.light[kind] = sc_arena_copy(arena, original.light[kind], bytes);
    bool has_changed = false;
    for (int32_t section = stored->section_count; section >= -1; section--) {
        uint8_t wanted[SC_SECTION_BLOCKS], found[SC_SECTION_BLOCKS];
        find_levels(kind, &original, before, after, section, wanted);
        sc_chunk_read_light(&result, kind, section, found);
        if (memcmp(wanted, found, sizeof wanted) == 0)
            continue;
        result.light[kind][section + 1] = packed(arena, wanted);
        has_changed = true;
    }
    return has_changed ? result.light[kind] : stored->light[kind];
}
