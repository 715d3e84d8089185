#include "goldens/compare/diff_map.h"

#include "corpus/images/map_colours.h"
#include "goldens/compare/comparison.h"
#include "sim/data/identifier.h"

// An overworld chunk has 24 sections, so a diff that is narrowed to one chunk keeps them all.
enum { MAX_KEPT_SECTIONS = 24 };

void sc_diff_map_add_chunk(sc_diff_map *diff_map, sc_place place, uint32_t aspects) {
    SC_PUSH_IN(&diff_map->arena, diff_map->entries,
               (sc_diff_map_entry){.place = place, .aspects = aspects});
}

void sc_diff_map_add_section(sc_diff_map *diff_map, sc_place place, int32_t y,
                             int32_t differing_blocks) {
    SC_PUSH_IN(&diff_map->arena, diff_map->entries,
               (sc_diff_map_entry){place, 1U << SC_LAYER_BLOCKS, y, differing_blocks});
}

static int by_place(const void *first, const void *second, void *context) {
    const sc_diff_map_entry *a = first, *b = second;
    int order = sc_place_compare(a->place, b->place);
    return order != 0 ? order : SC_COMPARE(a->section_y, b->section_y);
}

static int worst_first(const void *first, const void *second, void *context) {
    const sc_diff_map_entry *a = first, *b = second;
    int order = SC_COMPARE(b->differing_blocks, a->differing_blocks);
    return order != 0 ? order : by_place(a, b, NULL);
}

// The order in which sections are worth keeping. Every chunk gets one before any gets two.
static int by_rank_then_worst(const void *first, const void *second, void *context) {
    const sc_diff_map_section *a = first, *b = second;
    return a->rank != b->rank ? SC_COMPARE(a->rank, b->rank)
                              : worst_first(&a->entry, &b->entry, NULL);
}

static cJSON *place_json(sc_place place) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "dimension", place.dimension);
    cJSON_AddItemToObject(json, "chunk",
                          cJSON_CreateIntArray((int[]){place.pos.x, place.pos.z}, 2));
    return json;
}

// The palette that both sides of a section share in the JSON.
typedef struct {
    GHashTable *numbers; // From a state's name to its index plus one.
    cJSON *names, *colours;
    uint16_t *known; // A cache of the same by state id, with 0 for a state that has not been met.
} palette;

// Returns a state's index in the palette, after adding it if it is not there.
static int index_in(palette *states, const sc_chunk *chunk, sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, chunk, state);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(states->numbers, name->str));
    if (number)
        return (int)number - 1;
    number = g_hash_table_size(states->numbers) + 1;
    g_hash_table_insert(states->numbers, g_strdup(name->str), GUINT_TO_POINTER(number));
    g_autofree char *valid = g_utf8_make_valid(name->str, -1);
    cJSON_AddItemToArray(states->names, cJSON_CreateString(valid));
    g_string_truncate(name, strcspn(name->str, "["));
    cJSON_AddItemToArray(states->colours,
                         cJSON_CreateNumber(sc_block_colour(sc_short_name(name->str))));
    return (int)number - 1;
}

// Returns a section's blocks run-length encoded: a palette index, then a length, and so on.
static cJSON *runs_json(palette *states, const sc_chunk *chunk) {
    const sc_section *section = chunk->sections;
    cJSON *runs = cJSON_CreateArray();
    for (int32_t start = 0, end = 0; start < SC_SECTION_BLOCKS; start = end) {
        sc_state state = sc_section_get(section, start);
        while (end < SC_SECTION_BLOCKS && sc_section_get(section, end) == state)
            end++;
        if (state < SC_STATE_COUNT && !states->known[state])
            states->known[state] = (uint16_t)(index_in(states, chunk, state) + 1);
        int index =
            state < SC_STATE_COUNT ? states->known[state] - 1 : index_in(states, chunk, state);
        cJSON_AddItemToArray(runs, cJSON_CreateNumber(index));
        cJSON_AddItemToArray(runs, cJSON_CreateNumber(end - start));
    }
    return runs;
}

static cJSON *blocks_json(const sc_diff_map_section *kept) {
    cJSON *json = place_json(kept->entry.place);
    cJSON_AddNumberToObject(json, "y", kept->entry.section_y);
    g_autofree uint16_t *known = g_new0(uint16_t, SC_STATE_COUNT);
    palette states = {.numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .known = known};
    states.names = cJSON_AddArrayToObject(json, "palette");
    states.colours = cJSON_AddArrayToObject(json, "colours");
    cJSON_AddItemToObject(json, "expected", runs_json(&states, kept->expected));
    cJSON_AddItemToObject(json, "actual", runs_json(&states, kept->actual));
    g_hash_table_unref(states.numbers);
    return json;
}

// Returns a new chunk with only that section, which is air if `chunk` does not reach it. A chunk is
// used because it carries the names of foreign states.
static sc_chunk *copy_section(const sc_chunk *chunk, int32_t section_y) {
    sc_section section = {0};
    if (sc_chunk_contains_y(chunk, section_y * 16))
        section = chunk->sections[section_y - (chunk->min_y >> 4)];
    return sc_chunk_copy(&(sc_chunk){
        .section_count = 1, .sections = &section, .foreign_names = chunk->foreign_names});
}

static void copy_both_sides(sc_diff_map_section *kept, const sc_chunk *expected,
                            const sc_chunk *actual) {
    kept->expected = copy_section(expected, kept->entry.section_y);
    kept->actual = copy_section(actual, kept->entry.section_y);
}

static void free_copies(sc_diff_map_section *kept) {
    sc_chunk_free(kept->expected);
    sc_chunk_free(kept->actual);
}

static void keep_only_worst(sc_diff_map *diff_map) {
    SC_SORT(diff_map->sections, by_rank_then_worst);
    while (diff_map->sections.count > MAX_KEPT_SECTIONS)
        free_copies(&diff_map->sections.items[--diff_map->sections.count]);
}

void sc_diff_map_keep_blocks(sc_diff_map *diff_map, const sc_chunk *expected,
                             const sc_chunk *actual) {
    // The sections that were just added are the last entries, back to the chunk's own.
    size_t count = 0;
    while (diff_map->entries.items[diff_map->entries.count - count - 1].differing_blocks)
        count++;
    if (count == 0)
        return;
    sc_diff_map_entry *added = &diff_map->entries.items[diff_map->entries.count - count];
    if (!diff_map->first.expected) {
        diff_map->first.entry = *added;
        copy_both_sides(&diff_map->first, expected, actual);
    }
    // Blocks are copied only after the cut, since most sections do not survive it.
    sc_sort(added, count, sizeof *added, worst_first, NULL);
    for (size_t rank = 0; rank < count; rank++)
        SC_PUSH_IN(&diff_map->arena, diff_map->sections,
                   (sc_diff_map_section){added[rank], (int32_t)rank, NULL, NULL});
    keep_only_worst(diff_map);
    for (size_t i = 0; i < diff_map->sections.count; i++) {
        sc_diff_map_section *kept = &diff_map->sections.items[i];
        if (!kept->expected)
            copy_both_sides(kept, expected, actual);
    }
}

void sc_diff_map_merge(sc_diff_map *into, sc_diff_map *from) {
    for (size_t i = 0; i < from->entries.count; i++)
        SC_PUSH_IN(&into->arena, into->entries, from->entries.items[i]);
    for (; from->sections.count; from->sections.count--)
        SC_PUSH_IN(&into->arena, into->sections, from->sections.items[from->sections.count - 1]);
    keep_only_worst(into);
    if (from->first.expected &&
        (!into->first.expected || by_place(&from->first.entry, &into->first.entry, NULL) < 0)) {
        // Swapping lets the clearing of `from` free the one that is not kept.
        sc_diff_map_section later = into->first;
        into->first = from->first;
        from->first = later;
    }
    sc_diff_map_clear(from);
}

static cJSON *chunk_json(const sc_diff_map_entry *entries, size_t count) {
    cJSON *json = place_json(entries->place);
    uint32_t aspects = 0;
    for (size_t i = 0; i < count; i++)
        aspects |= entries[i].aspects;
    if (aspects == 0)
        return json;
    cJSON *layers = cJSON_AddArrayToObject(json, "layers");
    SC_EACH_BIT (aspect, aspects)
        cJSON_AddItemToArray(layers, cJSON_CreateString(sc_aspect_name((int)aspect)));
    cJSON *sections = cJSON_AddArrayToObject(json, "sections");
    for (size_t i = 0; i < count; i++) {
        if (entries[i].differing_blocks == 0)
            continue;
        cJSON *section = cJSON_CreateObject();
        cJSON_AddNumberToObject(section, "y", entries[i].section_y);
        cJSON_AddNumberToObject(section, "differ", entries[i].differing_blocks);
        cJSON_AddItemToArray(sections, section);
    }
    return json;
}

cJSON *sc_diff_map_json(sc_diff_map *diff_map) {
    const sc_diff_map_entry *entries = diff_map->entries.items;
    size_t count = diff_map->entries.count;
    uint32_t aspects = 0;
    for (size_t i = 0; i < count; i++)
        aspects |= entries[i].aspects;
    if (aspects == 0)
        return NULL;
    SC_SORT(diff_map->entries, by_place);
    cJSON *json = cJSON_CreateObject(), *chunks = cJSON_AddArrayToObject(json, "chunks");
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && sc_place_compare(entries[end].place, entries[start].place) == 0)
            end++;
        cJSON_AddItemToArray(chunks, chunk_json(&entries[start], end - start));
    }
    cJSON *sections = cJSON_AddArrayToObject(json, "sections");
    if (diff_map->first.expected)
        cJSON_AddItemToArray(sections, blocks_json(&diff_map->first));
    for (size_t i = 0; i < diff_map->sections.count; i++)
        if (by_place(&diff_map->sections.items[i].entry, &diff_map->first.entry, NULL) != 0)
            cJSON_AddItemToArray(sections, blocks_json(&diff_map->sections.items[i]));
    return json;
}

void sc_diff_map_clear(sc_diff_map *diff_map) {
    for (size_t i = 0; i < diff_map->sections.count; i++)
        free_copies(&diff_map->sections.items[i]);
    free_copies(&diff_map->first);
    sc_arena_free(&diff_map->arena);
    *diff_map = (sc_diff_map){0};
}
