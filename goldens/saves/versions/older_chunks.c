#include "goldens/saves/versions/older_chunks.h"

#include "goldens/report_text.h"
#include "worldgen/ladder/requests.h"

// Before a chunk can be finished, the first ring around it must be decorated, the second carved,
// and the third given biomes. The version that generated the chunk did all that too.
enum { STARTED_RINGS = 3 };

// The game bends new terrain towards an old chunk that has blending data, out to the furthest
// reach. simctl does not model that.
//
// Unverified: no captured save has a mark of an upgrade.
static int32_t reach_of_mark(const char *mark) {
    return strcmp(mark, "blending_data") == 0 ? SC_OLDER_CHUNK_REACH : STARTED_RINGS;
}

sc_older_chunks sc_find_marked_chunks(const sc_saved_dimension *dimension, const sc_game *game,
                                      const sc_chunk_origin *origins) {
    sc_older_chunks found = {0};
    for (size_t i = 0; i < dimension->count; i++) {
        sc_chunk_pos pos = dimension->entries[i].place.pos;
        sc_chunk_origin origin = origins[i];
        if (origin.upgrade_mark)
            SC_PUSH(found,
                    (sc_older_chunk){pos, reach_of_mark(origin.upgrade_mark), origin.upgrade_mark});
        else if (origin.status >= SC_STATUS_NOISE && origin.data_version < game->data_version)
            SC_PUSH(found, (sc_older_chunk){pos, STARTED_RINGS, "an older DataVersion"});
    }
    return found;
}

// Returns whether the chunk was to be checked until now.
static bool take_out(const sc_saved_dimension *dimension, sc_chunk_pos pos) {
    if (sc_saved_status(dimension, pos) == SC_NOT_SAVED)
        return false;
    const sc_source_entry *entry =
        sc_source_find(dimension->save->source, (sc_place){dimension->name, pos});
    dimension->statuses[entry - dimension->entries] = SC_NOT_SAVED;
    return sc_capture_wants(dimension->save->capture, dimension->name, pos);
}

static int by_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

// The JSON lists all the areas, and the notes the first few.
static void name_chunks(sc_case *judged, const sc_chunk_pos *chunks, size_t count) {
    SC_AUTO sc_areas areas = sc_areas_covering(chunks, count);
    judged->details = cJSON_CreateObject();
    cJSON *listed = cJSON_AddArrayToObject(judged->details, "areas");
    for (size_t i = 0; i < areas.count; i++) {
        sc_area area = areas.items[i];
        const int corners[] = {area.min.x, area.min.z, area.max.x, area.max.z};
        cJSON_AddItemToArray(listed, cJSON_CreateIntArray(corners, G_N_ELEMENTS(corners)));
        if (i < SC_MAX_DIFFERENCES)
            SC_PUSH(judged->notes, sc_case_text(judged, "set apart: %d,%d:%d,%d", area.min.x,
                                                area.min.z, area.max.x, area.max.z));
    }
}

void sc_set_apart(const sc_saved_dimension *dimension, const sc_older_chunks *older,
                  const char *subject) {
    SC_AUTO SC_LIST(sc_chunk_pos) taken = {0};
    const sc_older_chunk *first = NULL;
    for (size_t i = 0; i < older->count; i++) {
        SC_EACH_CHUNK_AROUND (pos, older->items[i].pos, older->items[i].reach)
            if (take_out(dimension, pos))
                SC_PUSH(taken, pos);
        if (!first && taken.count > 0)
            first = &older->items[i];
    }
    if (!first)
        return;
    SC_SORT(taken, by_position);
    sc_case *judged = sc_add_saved_case(dimension, subject);
    judged->reason = sc_case_text(
        judged,
        "%s chunks are set apart, since an older version of the game generated them or chunks "
        "near them: chunk (%d, %d) has %s",
        sc_format_count((int64_t)taken.count).text, first->pos.x, first->pos.z, first->sign);
    SC_PUSH(judged->tallies, (sc_tally){"chunks set apart", .masked = (int64_t)taken.count});
    name_chunks(judged, taken.items, taken.count);
}
