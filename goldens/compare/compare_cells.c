#include "goldens/compare/compare_cells.h"

#include "sim/world/heightmap.h"

static int32_t lowest_section(sc_chunk_pair chunks) {
    return MIN(chunks.expected->min_y, chunks.actual->min_y) >> 4;
}

// Returns the y of the first section above both chunks.
static int32_t end_section(sc_chunk_pair chunks) {
    return MAX(sc_chunk_end_y(chunks.expected), sc_chunk_end_y(chunks.actual)) >> 4;
}

static int32_t section_index(const sc_chunk *chunk, int32_t section_y) {
    return section_y - (chunk->min_y >> 4);
}

static const sc_section *section_or_air(const sc_chunk *chunk, int32_t section_y) {
    static const sc_section air = {0};
    return sc_chunk_contains_y(chunk, section_y * 16)
               ? &chunk->sections[section_index(chunk, section_y)]
               : &air;
}

// Returns a difference that is located at a block, given by its section and its index there.
static sc_difference at_block(sc_chunk_pair chunks, int32_t section_y, int32_t index) {
    sc_chunk_pos chunk = chunks.expected->pos;
    return sc_difference_at(chunks.dimension,
                            (sc_pos){chunk.x * 16 + (index & 15), section_y * 16 + (index >> 8),
                                     chunk.z * 16 + (index >> 4 & 15)});
}

static char *state_name(const sc_chunk *chunk, sc_state state) {
    GString *name = g_string_sized_new(127);
    sc_chunk_append_state_name(name, chunk, state);
    return g_string_free(name, false);
}

// Ids from SC_STATE_COUNT up are foreign states, which are not in the block table. Each chunk
// numbers those for itself, so they have to be compared by name.
static bool same_state(sc_chunk_pair chunks, sc_state expected, sc_state actual) {
    if (expected < SC_STATE_COUNT || actual < SC_STATE_COUNT)
        return expected == actual;
    return strcmp(chunks.expected->foreign_names.items[expected - SC_STATE_COUNT],
                  chunks.actual->foreign_names.items[actual - SC_STATE_COUNT]) == 0;
}

static bool same_ids(const sc_section *a, const sc_section *b) {
    if (a->blocks && b->blocks)
        return memcmp(a->blocks, b->blocks, SC_SECTION_BLOCKS * sizeof(sc_state)) == 0;
    return !a->blocks && !b->blocks && a->uniform == b->uniform;
}

// Adds a chunk's pairs of differing states to the comparison. Within a chunk they are counted by
// id, so that each pair's names are built only once. A key of `by_id` has the expected id in its
// high 16 bits and the actual id in its low 16.
static void count_named_pairs(sc_comparison *comparison, sc_chunk_pair chunks, GHashTable *by_id) {
    GHashTableIter pairs;
    g_hash_table_iter_init(&pairs, by_id);
    for (void *ids, *count; g_hash_table_iter_next(&pairs, &ids, &count);) {
        g_autofree char *expected =
            state_name(chunks.expected, (sc_state)(GPOINTER_TO_UINT(ids) >> 16));
        g_autofree char *actual = state_name(chunks.actual, (sc_state)GPOINTER_TO_UINT(ids));
        sc_count_pair(comparison, expected, actual, GPOINTER_TO_UINT(count));
    }
}

static void describe_block(sc_comparison *comparison, sc_chunk_pair chunks, sc_difference where) {
    sc_pos pos = where.pos;
    g_autofree char *expected =
        state_name(chunks.expected, sc_chunk_get(chunks.expected, pos.x, pos.y, pos.z));
    g_autofree char *actual =
        state_name(chunks.actual, sc_chunk_get(chunks.actual, pos.x, pos.y, pos.z));
    where.expected = expected;
    where.actual = actual;
    sc_describe_first(comparison, SC_LAYER_BLOCKS, where);
}

// Returns whether the 16 blocks from index `first` are sure to have the same ids.
static bool same_row(const sc_section *a, const sc_section *b, int32_t first) {
    if (!a->blocks || !b->blocks)
        return false;
    uint64_t own[4], theirs[4];
    memcpy(own, a->blocks + first, sizeof own);
    memcpy(theirs, b->blocks + first, sizeof theirs);
    return ((own[0] ^ theirs[0]) | (own[1] ^ theirs[1]) | (own[2] ^ theirs[2]) |
            (own[3] ^ theirs[3])) == 0;
}

static void add_to_pair(GHashTable *by_id, guint ids, guint count) {
    void *key = GUINT_TO_POINTER(ids);
    if (count)
        g_hash_table_insert(
            by_id, key,
            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(by_id, key)) + count));
}

// Returns how many blocks of a section differ. The same pair of states tends to come many times in
// a row, so a run of them is added to the table at once.
static int32_t compare_section(sc_comparison *comparison, sc_chunk_pair chunks, int32_t y,
                               GHashTable *by_id) {
    const sc_section *a = section_or_air(chunks.expected, y), *b = section_or_air(chunks.actual, y);
    // Equal ids mean equal states only if they cannot be those of foreign states.
    bool can_trust_ids = chunks.expected->foreign_names.count == 0;
    if (can_trust_ids && same_ids(a, b))
        return 0;
    int32_t differing = 0;
    guint last_ids = 0, repeats = 0;
    for (int32_t row = 0; row < SC_SECTION_BLOCKS; row += 16) {
        if (can_trust_ids && same_row(a, b, row))
            continue;
        for (int32_t i = row; i < row + 16; i++) {
            sc_state expected = sc_section_get(a, i), actual = sc_section_get(b, i);
            if (same_state(chunks, expected, actual))
                continue;
            differing++;
            guint ids = (guint)expected << 16 | actual;
            if (ids != last_ids) {
                add_to_pair(by_id, last_ids, repeats);
                last_ids = ids;
                repeats = 0;
            }
            repeats++;
            if (sc_count_difference(comparison, SC_LAYER_BLOCKS))
                describe_block(comparison, chunks, at_block(chunks, y, i));
        }
    }
    add_to_pair(by_id, last_ids, repeats);
    return differing;
}

void sc_compare_blocks(sc_comparison *comparison, sc_chunk_pair chunks) {
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
    sc_place place = {chunks.dimension, chunks.expected->pos};
    sc_diff_map_add_chunk(&comparison->diff_map, place, 0);
    for (int32_t y = lowest_section(chunks); y < end_section(chunks); y++) {
        comparison->tallies[SC_LAYER_BLOCKS].compared += SC_SECTION_BLOCKS;
        int32_t differing = compare_section(comparison, chunks, y, by_id);
        if (differing)
            sc_diff_map_add_section(&comparison->diff_map, place, y, differing);
    }
    sc_diff_map_keep_blocks(&comparison->diff_map, chunks.expected, chunks.actual);
    count_named_pairs(comparison, chunks, by_id);
}

// Counts a section's cells as compared if both chunks have it, and as masked otherwise. Returns
// whether both have it.
static bool count_section(sc_tally *tally, sc_chunk_pair chunks, int32_t section_y, int cells) {
    bool in_both = sc_chunk_contains_y(chunks.expected, section_y * 16) &&
                   sc_chunk_contains_y(chunks.actual, section_y * 16);
    if (in_both)
        tally->compared += cells;
    else
        tally->masked += cells;
    return in_both;
}

// An array equals itself shifted by one exactly if all its elements are equal.
static bool is_all_one_biome(const sc_section *section) {
    return memcmp(section->biomes, section->biomes + 1,
                  sizeof section->biomes - sizeof *section->biomes) == 0;
}

static bool same_single_biome(sc_chunk_pair chunks, int32_t section_y) {
    const sc_section *a = section_or_air(chunks.expected, section_y),
                     *b = section_or_air(chunks.actual, section_y);
    return is_all_one_biome(a) && is_all_one_biome(b) &&
           strcmp(chunks.expected->biome_names[a->biomes[0]],
                  chunks.actual->biome_names[b->biomes[0]]) == 0;
}

void sc_compare_biomes(sc_comparison *comparison, sc_chunk_pair chunks) {
    for (int32_t y = lowest_section(chunks); y < end_section(chunks); y++) {
        if (!count_section(&comparison->tallies[SC_LAYER_BIOMES], chunks, y, SC_SECTION_BIOMES) ||
            same_single_biome(chunks, y))
            continue;
        for (int32_t i = 0; i < SC_SECTION_BIOMES; i++) {
            const char *expected =
                chunks.expected->biome_names[section_or_air(chunks.expected, y)->biomes[i]];
            const char *actual =
                chunks.actual->biome_names[section_or_air(chunks.actual, y)->biomes[i]];
            if (strcmp(expected, actual) == 0 || !sc_count_difference(comparison, SC_LAYER_BIOMES))
                continue;
            // A biome cell is 4 blocks on a side, and is reported at its lowest corner.
            sc_difference where =
                at_block(chunks, y, sc_block_index((i & 3) * 4, (i >> 4) * 4, (i >> 2 & 3) * 4));
            where.expected = expected;
            where.actual = actual;
            sc_describe_first(comparison, SC_LAYER_BIOMES, where);
        }
    }
}

static void describe_numbers(sc_comparison *comparison, sc_layer layer, sc_difference where,
                             int expected, int actual) {
    g_autofree char *expected_text = g_strdup_printf("%d", expected);
    g_autofree char *actual_text = g_strdup_printf("%d", actual);
    where.expected = expected_text;
    where.actual = actual_text;
    sc_describe_first(comparison, layer, where);
}

// The loop has no branch, so that the compiler can vectorise it.
static uint16_t count_unequal(const uint8_t *a, const uint8_t *b) {
    uint16_t count = 0;
    for (int i = 0; i < SC_SECTION_BLOCKS; i++)
        count += a[i] != b[i];
    return count;
}

// Returns whether the stored arrays alone show that a section's light is equal, which saves
// unpacking them. Where no sky light is stored it comes from the next stored array above, so the
// search goes upward while both sides lack one. Light arrays start one section below the blocks,
// which is the reason for the + 1.
static bool stored_alike(sc_chunk_pair chunks, sc_light_kind kind, int32_t section_y) {
    int32_t a = section_index(chunks.expected, section_y) + 1,
            b = section_index(chunks.actual, section_y) + 1;
    for (; a <= chunks.expected->section_count + 1 && b <= chunks.actual->section_count + 1;
         a++, b++) {
        const uint8_t *expected = chunks.expected->light[kind][a],
                      *actual = chunks.actual->light[kind][b];
        if (expected || actual || kind == SC_LIGHT_LAYER_BLOCK)
            return expected == actual ||
                   (expected && actual && memcmp(expected, actual, SC_LIGHT_BYTES) == 0);
    }
    return sc_chunk_end_y(chunks.expected) == sc_chunk_end_y(chunks.actual);
}

void sc_compare_light(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer) {
    uint8_t expected[SC_SECTION_BLOCKS], actual[SC_SECTION_BLOCKS];
    for (int32_t y = lowest_section(chunks); y < end_section(chunks); y++) {
        if (!count_section(&comparison->tallies[layer], chunks, y, SC_SECTION_BLOCKS) ||
            stored_alike(chunks, sc_light_of_layer(layer), y))
            continue;
        sc_chunk_read_light(chunks.expected, sc_light_of_layer(layer),
                            section_index(chunks.expected, y), expected);
        sc_chunk_read_light(chunks.actual, sc_light_of_layer(layer),
                            section_index(chunks.actual, y), actual);
        if (memcmp(expected, actual, sizeof expected) == 0)
            continue;
        // After the first difference has been described, the rest only need counting.
        if (comparison->tallies[layer].differ) {
            comparison->tallies[layer].differ += count_unequal(expected, actual);
            continue;
        }
        for (int32_t i = 0; i < SC_SECTION_BLOCKS; i++)
            if (expected[i] != actual[i] && sc_count_difference(comparison, layer))
                describe_numbers(comparison, layer, at_block(chunks, y, i), expected[i], actual[i]);
    }
}

static void note_missing_heightmap(sc_comparison *comparison, sc_chunk_pair chunks, int kind) {
    sc_tally *tally = &comparison->tallies[SC_LAYER_HEIGHTMAPS];
    if (tally->differ == 0)
        sc_describe_first(comparison, SC_LAYER_HEIGHTMAPS,
                          (sc_difference){.has_chunk = true,
                                          .dimension = chunks.dimension,
                                          .chunk = chunks.expected->pos,
                                          .subject = sc_heightmap_names[kind],
                                          .expected = "present",
                                          .actual = "missing"});
    tally->compared += SC_COLUMNS;
    tally->differ += SC_COLUMNS;
}

void sc_compare_heightmaps(sc_comparison *comparison, sc_chunk_pair chunks) {
    sc_tally *tally = &comparison->tallies[SC_LAYER_HEIGHTMAPS];
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        const int16_t *expected = chunks.expected->heightmaps[kind],
                      *actual = chunks.actual->heightmaps[kind];
        // A full chunk has every kind but the two that only generation uses (_WG). Before that,
        // which kinds a chunk has depends on when it was saved.
        bool is_required = kind != SC_WORLD_SURFACE_WG && kind != SC_OCEAN_FLOOR_WG &&
                           MIN(chunks.expected->status, chunks.actual->status) == SC_STATUS_FULL;
        if (expected && !actual && is_required) {
            note_missing_heightmap(comparison, chunks, kind);
            continue;
        }
        if (!expected || !actual) {
            if (expected || actual)
                tally->masked += SC_COLUMNS;
            continue;
        }
        tally->compared += SC_COLUMNS;
        for (int32_t i = 0; i < SC_COLUMNS; i++) {
            if (expected[i] == actual[i] || !sc_count_difference(comparison, SC_LAYER_HEIGHTMAPS))
                continue;
            // The difference is reported at the expected height in that column.
            sc_difference where =
                at_block(chunks, expected[i] >> 4, sc_block_index(i, expected[i], i >> 4));
            where.subject = sc_heightmap_names[kind];
            describe_numbers(comparison, SC_LAYER_HEIGHTMAPS, where, expected[i], actual[i]);
        }
    }
}

int64_t sc_count_different_biomes(const sc_chunk *expected, const sc_chunk *actual) {
    sc_comparison comparison = {0};
    sc_compare_biomes(&comparison, (sc_chunk_pair){"", expected, actual});
    int64_t differ = comparison.tallies[SC_LAYER_BIOMES].differ;
    sc_comparison_clear(&comparison);
    return differ;
}
