#include "goldens/compare/diff_map.h"

#include "corpus/images/map_colours.h"
#include "goldens/compare/comparison.h"
#include "sim/data/identifier.h"

// As many as an overworld chunk has, so that narrowing to one chunk gives them all.
enum { MOST_PLATES = 24 };

void sc_diff_map_add_chunk(sc_diff_map *diff_map, sc_place place, uint32_t aspects) {
    SC_PUSH(diff_map->marks, (sc_diff_map_chunk){.place = place, .aspects = aspects});
}

void sc_diff_map_add_section(sc_diff_map *diff_map, sc_place place, int32_t y,
                             int32_t differing_blocks) {
    SC_PUSH(diff_map->marks,
            (sc_diff_map_chunk){place, 1U << SC_LAYER_BLOCKS, y, differing_blocks});
}

static int by_place(const void *first, const void *second, void *context) {
    const sc_diff_map_chunk *a = first, *b = second;
    int order = sc_place_compare(a->place, b->place);
    return order != 0 ? order : SC_COMPARE(a->section_y, b->section_y);
}

static int worst_first(const void *first, const void *second, void *context) {
    const sc_diff_map_chunk *a = first, *b = second;
    int order = SC_COMPARE(b->differing_blocks, a->differing_blocks);
    return order != 0 ? order : by_place(a, b, NULL);
}

// Every chunk gets one plate before any gets two.
static int most_wanted_first(const void *first, const void *second, void *context) {
    const sc_diff_map_section *a = first, *b = second;
    return a->rank != b->rank ? SC_COMPARE(a->rank, b->rank)
                              : worst_first(&a->mark, &b->mark, NULL);
}

static cJSON *place_json(sc_place place) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "dimension", place.dimension);
    cJSON_AddItemToObject(json, "chunk",
                          cJSON_CreateIntArray((int[]){place.pos.x, place.pos.z}, 2));
    return json;
}

typedef struct {
    GHashTable *numbers; // from 1, by name
    cJSON *names, *colours;
    uint16_t *known; // by state of this version: its number, or 0
} palette;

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

static cJSON *blocks_json(const sc_diff_map_section *plate) {
    cJSON *json = place_json(plate->mark.place);
    cJSON_AddNumberToObject(json, "y", plate->mark.section_y);
    g_autofree uint16_t *known = g_new0(uint16_t, SC_STATE_COUNT);
    palette states = {.numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .known = known};
    states.names = cJSON_AddArrayToObject(json, "palette");
    states.colours = cJSON_AddArrayToObject(json, "colours");
    cJSON_AddItemToObject(json, "expected", runs_json(&states, plate->expected));
    cJSON_AddItemToObject(json, "actual", runs_json(&states, plate->actual));
    g_hash_table_unref(states.numbers);
    return json;
}

static sc_chunk *copy_section(const sc_chunk *chunk, int32_t section_y) {
    sc_section section = {0};
    if (sc_chunk_holds_y(chunk, section_y * 16))
        section = chunk->sections[section_y - (chunk->min_y >> 4)];
    return sc_chunk_copy(&(sc_chunk){
        .section_count = 1, .sections = &section, .foreign_names = chunk->foreign_names});
}

static void fill_plate(sc_diff_map_section *plate, const sc_chunk *expected,
                       const sc_chunk *actual) {
    plate->expected = copy_section(expected, plate->mark.section_y);
    plate->actual = copy_section(actual, plate->mark.section_y);
}

static void clear_plate(sc_diff_map_section *plate) {
    sc_chunk_free(plate->expected);
    sc_chunk_free(plate->actual);
}

static void drop_unwanted_plates(sc_diff_map *diff_map) {
    SC_SORT(diff_map->plates, most_wanted_first);
    while (diff_map->plates.count > MOST_PLATES)
        clear_plate(&diff_map->plates.items[--diff_map->plates.count]);
}

void sc_diff_map_keep_blocks(sc_diff_map *diff_map, const sc_chunk *expected,
                             const sc_chunk *actual) {
    size_t count = 0;
    while (diff_map->marks.items[diff_map->marks.count - count - 1].differing_blocks)
        count++;
    if (count == 0)
        return;
    sc_diff_map_chunk *added = &diff_map->marks.items[diff_map->marks.count - count];
    if (!diff_map->first.expected) {
        diff_map->first.mark = *added;
        fill_plate(&diff_map->first, expected, actual);
    }
    sc_sort(added, count, sizeof *added, worst_first, NULL);
    for (size_t rank = 0; rank < count; rank++)
        SC_PUSH(diff_map->plates, (sc_diff_map_section){added[rank], (int32_t)rank, NULL, NULL});
    drop_unwanted_plates(diff_map);
    for (size_t i = 0; i < diff_map->plates.count; i++) {
        sc_diff_map_section *plate = &diff_map->plates.items[i];
        if (!plate->expected)
            fill_plate(plate, expected, actual);
    }
}

void sc_diff_map_merge(sc_diff_map *into, sc_diff_map *from) {
    for (size_t i = 0; i < from->marks.count; i++)
        SC_PUSH(into->marks, from->marks.items[i]);
    for (; from->plates.count; from->plates.count--)
        SC_PUSH(into->plates, from->plates.items[from->plates.count - 1]);
    drop_unwanted_plates(into);
    if (from->first.expected &&
        (!into->first.expected || by_place(&from->first.mark, &into->first.mark, NULL) < 0)) {
        sc_diff_map_section later = into->first;
        into->first = from->first;
        from->first = later;
    }
    sc_diff_map_clear(from);
}

static cJSON *chunk_json(const sc_diff_map_chunk *marks, size_t count) {
    cJSON *json = place_json(marks->place);
    uint32_t aspects = 0;
    for (size_t i = 0; i < count; i++)
        aspects |= marks[i].aspects;
    if (aspects == 0)
        return json;
    cJSON *layers = cJSON_AddArrayToObject(json, "layers");
    SC_EACH_BIT (aspect, aspects)
        cJSON_AddItemToArray(layers, cJSON_CreateString(sc_aspect_name((int)aspect)));
    cJSON *sections = cJSON_AddArrayToObject(json, "sections");
    for (size_t i = 0; i < count; i++) {
        if (marks[i].differing_blocks == 0)
            continue;
        cJSON *section = cJSON_CreateObject();
        cJSON_AddNumberToObject(section, "y", marks[i].section_y);
        cJSON_AddNumberToObject(section, "differ", marks[i].differing_blocks);
        cJSON_AddItemToArray(sections, section);
    }
    return json;
}

cJSON *sc_diff_map_json(sc_diff_map *diff_map) {
    const sc_diff_map_chunk *marks = diff_map->marks.items;
    size_t count = diff_map->marks.count;
    uint32_t aspects = 0;
    for (size_t i = 0; i < count; i++)
        aspects |= marks[i].aspects;
    if (aspects == 0)
        return NULL;
    SC_SORT(diff_map->marks, by_place);
    cJSON *json = cJSON_CreateObject(), *chunks = cJSON_AddArrayToObject(json, "chunks");
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && sc_place_compare(marks[end].place, marks[start].place) == 0)
            end++;
        cJSON_AddItemToArray(chunks, chunk_json(&marks[start], end - start));
    }
    cJSON *sections = cJSON_AddArrayToObject(json, "sections");
    if (diff_map->first.expected)
        cJSON_AddItemToArray(sections, blocks_json(&diff_map->first));
    for (size_t i = 0; i < diff_map->plates.count; i++)
        if (by_place(&diff_map->plates.items[i].mark, &diff_map->first.mark, NULL) != 0)
            cJSON_AddItemToArray(sections, blocks_json(&diff_map->plates.items[i]));
    return json;
}

void sc_diff_map_clear(sc_diff_map *diff_map) {
    for (size_t i = 0; i < diff_map->plates.count; i++)
        clear_plate(&diff_map->plates.items[i]);
    clear_plate(&diff_map->first);
    g_free(diff_map->plates.items);
    g_free(diff_map->marks.items);
    *diff_map = (sc_diff_map){0};
}
