#include "corpus/rings.h"

#include "corpus/anvil/region.h"
#include "worldgen/ladder/requests.h"

static void add_areas(cJSON *list, const sc_chunk_pos *chunks, size_t count) {
    SC_AUTO sc_areas areas = sc_areas_covering(chunks, count);
    for (size_t i = 0; i < areas.count; i++) {
        sc_area area = areas.items[i];
        const int corners[] = {area.min.x, area.min.z, area.max.x, area.max.z};
        cJSON_AddItemToArray(list, cJSON_CreateIntArray(corners, G_N_ELEMENTS(corners)));
    }
}

void sc_describe_rings(cJSON *provenance, sc_places *rings) {
    cJSON *dimensions = cJSON_AddObjectToObject(provenance, "rings");
    SC_SORT(*rings, sc_by_place);
    for (size_t i = 0; i < rings->count;) {
        const char *dimension = rings->items[i].dimension;
        SC_AUTO SC_LIST(sc_chunk_pos) chunks = {0};
        for (; i < rings->count && strcmp(rings->items[i].dimension, dimension) == 0; i++)
            if (i == 0 || sc_place_compare(rings->items[i - 1], rings->items[i]) != 0)
                SC_PUSH(chunks, rings->items[i].pos);
        add_areas(cJSON_AddArrayToObject(dimensions, dimension), chunks.items, chunks.count);
    }
}

// Returns the index of the first entry that does not come before the place.
static size_t first_from(const sc_source *source, sc_place place) {
    size_t low = 0, high = source->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sc_place_compare(source->entries.items[middle].place, place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Marks the entries in one area of the list. `budget` is how many more columns and entries may be
// looked at. It is ample for areas that do not overlap, and bounds the time for any others.
static void mark_area(const sc_source *source, const char *dimension, const cJSON *corners,
                      bool *is_ring, size_t *budget) {
    int32_t at[4];
    for (int i = 0; i < 4; i++) {
        const cJSON *number = cJSON_GetArrayItem(corners, i);
        if (!cJSON_IsNumber(number))
            return;
        at[i] = CLAMP(number->valueint, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK);
    }
    for (int32_t x = at[0]; x <= at[2] && *budget > 0; x++, --*budget) {
        size_t end = first_from(source, (sc_place){dimension, {x, at[3] + 1}});
        for (size_t i = first_from(source, (sc_place){dimension, {x, at[1]}}); i<end && * budget> 1;
             i++, --*budget)
            is_ring[i] = true;
    }
}

void sc_set_rings_apart(sc_source *source) {
    g_autoptr(cJSON) rings = cJSON_DetachItemFromObjectCaseSensitive(source->provenance, "rings");
    source->has_rings = cJSON_IsObject(rings);
    if (!source->has_rings)
        return;
    g_autofree bool *is_ring = g_new0(bool, source->entries.count + 1);
    size_t budget = 2 * source->entries.count + SC_MAX_STORED_CHUNK, kept = 0;
    const cJSON *dimension, *area;
    cJSON_ArrayForEach (dimension, rings) {
        cJSON_ArrayForEach (area, dimension) {
            mark_area(source, dimension->string, area, is_ring, &budget);
        }
    }
    for (size_t i = 0; i < source->entries.count; i++) {
        sc_source_entry entry = source->entries.items[i];
        if (is_ring[i] && (!source->files || !sc_region_has_date(&entry.terrain)))
            SC_PUSH_IN(&source->arena, source->rings, entry);
        else
            source->entries.items[kept++] = entry;
    }
    source->entries.count = kept;
}

void sc_take_in_rings(sc_source *source) {
    for (size_t i = 0; i < source->rings.count; i++)
        SC_PUSH(source->entries, source->rings.items[i]);
    sc_source_sort(source);
}
