#include "corpus/corpus_files/shards.h"

#include "corpus/corpus_files/provenance.h"
#include "sim/data/document.h"

bool sc_check_shard(sc_shard shard, int64_t count, const char *things, sc_error *error) {
    if (shard.count <= count)
        return true;
    return sc_fail(error, "%d shards are more than the number of %s, which is %" G_GINT64_FORMAT,
                   shard.count, things, count);
}

// Bisects repeatedly. Each step splits the shards into two halves, cuts the longer side of the area
// in the same proportion, and goes on with the half that holds this shard. Merging checks each part
// against this function, so a change would make it refuse parts that were made earlier.
sc_area sc_shard_tile(sc_area area, sc_shard shard) {
    while (shard.count > 1) {
        sc_area low = area, high = area;
        bool cuts_x = area.max.x - area.min.x >= area.max.z - area.min.z;
        int32_t *low_end = cuts_x ? &low.max.x : &low.max.z;
        int32_t *high_start = cuts_x ? &high.min.x : &high.min.z;
        int64_t length = *low_end - *high_start + 1, low_shards = shard.count / 2;
        // Adding half of the divisor rounds to the nearest chunk.
        int64_t low_length = (length * low_shards + low_shards) / shard.count;
        *high_start += (int32_t)CLAMP(low_length, 1, length - 1);
        *low_end = *high_start - 1;
        // Neither half may get more shards than it has chunks.
        low_shards = CLAMP(low_shards, shard.count - sc_area_chunks(high), sc_area_chunks(low));
        if (shard.index <= low_shards) {
            area = low;
            shard.count = (int32_t)low_shards;
        } else {
            area = high;
            shard.index -= (int32_t)low_shards;
            shard.count -= (int32_t)low_shards;
        }
    }
    return area;
}

cJSON *sc_shard_add_json(cJSON *part, sc_shard shard) {
    cJSON *shard_json = cJSON_AddObjectToObject(part, "shard");
    cJSON_AddNumberToObject(shard_json, "index", shard.index);
    cJSON_AddNumberToObject(shard_json, "count", shard.count);
    return shard_json;
}

static sc_shard shard_of(const cJSON *part, const char *path, sc_error *error) {
    sc_doc doc = SC_DOC(path, part, error);
    const cJSON *shard_json = sc_json_get(part, "shard");
    if (!shard_json)
        sc_fail(error, "%s: it was not made with --shard", path);
    int32_t count = sc_doc_int(&doc, shard_json, "count", 1, SC_MAX_SHARDS);
    return (sc_shard){sc_doc_int(&doc, shard_json, "index", 1, count), count};
}

size_t *sc_order_shards(const cJSON *const *parts, const char *const *paths, size_t count,
                        sc_error *error) {
    int32_t shards = shard_of(parts[0], paths[0], error).count;
    g_autofree size_t *order = g_new(size_t, (size_t)shards);
    // `count` is no valid position, so it stands for a shard that has not been seen.
    for (int32_t i = 0; i < shards; i++)
        order[i] = count;
    for (size_t i = 0; i < count && !sc_failed(error); i++) {
        sc_shard shard = shard_of(parts[i], paths[i], error);
        if (sc_failed(error) || shard.count != shards)
            sc_fail(error, "%s is one of %d shards, but %s is one of %d", paths[i], shard.count,
                    paths[0], shards);
        else if (order[shard.index - 1] < count)
            sc_fail(error, "%s and %s overlap: both are shard %d/%d", paths[order[shard.index - 1]],
                    paths[i], shard.index, shards);
        else
            order[shard.index - 1] = i;
    }
    for (int32_t i = 0; i < shards && !sc_failed(error); i++)
        if (order[i] == count)
            sc_fail(error, "there is a gap: shard %d/%d is missing; %zu of the %d were given",
                    i + 1, shards, count, shards);
    return sc_failed(error) ? NULL : g_steal_pointer(&order);
}

static void check_alike(const cJSON *first, const cJSON *other, const char *const paths[2],
                        sc_error *error) {
    g_autoptr(cJSON) notes = cJSON_CreateArray();
    sc_provenance_compare(first, other, notes);
    if (sc_is_of_bedrock(first) != sc_is_of_bedrock(other))
        cJSON_AddItemToArray(notes, cJSON_CreateString("only one has Bedrock's digests"));
    if (notes->child)
        sc_fail(error, "%s (expected) and %s (actual) are of different jobs: %s", paths[0],
                paths[1], notes->child->valuestring);
}

// Checks that a part holds exactly the chunks of its tile of the job's area.
static void check_tile(const sc_source *part, sc_error *error) {
    sc_doc doc = SC_DOC(part->path, part->provenance, error);
    int32_t at[4];
    sc_doc_ints(&doc, sc_doc_object(&doc, doc.root, "options"), "area", SC_MAX_STORED_CHUNK, at, 4);
    sc_area area = {{at[0], at[1]}, {MAX(at[0], at[2]), MAX(at[1], at[3])}};
    sc_shard shard = shard_of(doc.root, part->path, error);
    if (sc_failed(error) || !sc_check_shard(shard, sc_area_chunks(area), "chunks", error))
        return;
    sc_area tile = sc_shard_tile(area, shard);
    bool fits = (int64_t)part->entries.count == sc_area_chunks(tile);
    for (size_t i = 0; i < part->entries.count; i++)
        fits &= sc_area_contains(tile, part->entries.items[i].place.pos);
    if (!fits)
        sc_fail(error, "%s: shard %d/%d must hold just the chunks %d,%d:%d,%d", part->path,
                shard.index, shard.count, tile.min.x, tile.min.z, tile.max.x, tile.max.z);
}

static const cJSON *dimensions_of(const cJSON *part) {
    const cJSON *dimensions = sc_json_get(sc_json_get(part, "shard"), "dimensions");
    return cJSON_IsObject(dimensions) ? dimensions : NULL;
}

// Checks every part before anything is written, and returns their provenances. Only one part is
// open at a time, because an open digest file is held in memory whole.
static GPtrArray *read_provenances(const char *const *paths, size_t count,
                                   const sc_outputs *outputs, sc_error *error) {
    GPtrArray *provenances = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (size_t i = 0; i < count && !sc_failed(error); i++) {
        g_autoptr(sc_source) part = sc_source_open(paths[i], error);
        if (!part)
            break;
        shard_of(part->provenance, paths[i], error);
        check_tile(part, error);
        if (outputs->bedrock)
            sc_source_require_edition(part, true, error);
        if (!part->read_chunk && outputs->world)
            sc_fail(error, "%s: holds only digests, which cannot become a save", paths[i]);
        if (outputs->world && !dimensions_of(part->provenance))
            sc_fail(error, "%s: it lacks the world's settings, which a save needs; make it again",
                    paths[i]);
        if (!part->read_chunk && outputs->file && !outputs->digests_only)
            sc_fail(error, "%s: holds only digests, so add --digests-only", paths[i]);
        g_ptr_array_add(provenances, g_steal_pointer(&part->provenance));
        check_alike(provenances->pdata[0], provenances->pdata[i],
                    (const char *[]){paths[0], paths[i]}, error);
    }
    return provenances;
}

// The first part has the world spawn for the sake of a save. A corpus has it only if it has the
// bonus chest.
static void pass_on_spawn(cJSON *whole, sc_store *store, sc_error *error) {
    if (!sc_json_get(whole, "spawn") || sc_json_get(sc_json_get(whole, "options"), "bonus_chest"))
        return;
    int32_t at[3];
    sc_doc_ints(&SC_DOC("the first part", whole, error), whole, "spawn", SC_MAX_BLOCK_COORDINATE,
                at, 3);
    sc_store_set_spawn(store, (sc_pos){at[0], at[1], at[2]});
    cJSON_DeleteItemFromObject(whole, "spawn");
}

cJSON *sc_merge_tiles(const char *const *paths, size_t count, const sc_outputs *outputs,
                      GPtrArray *extra_packs, int32_t threads, sc_world_digest *total,
                      sc_error *error) {
    g_autoptr(GPtrArray) provenances = read_provenances(paths, count, outputs, error);
    const cJSON *const *parts = (const cJSON *const *)provenances->pdata;
    g_autofree size_t *order =
        sc_failed(error) ? NULL : sc_order_shards(parts, paths, count, error);
    g_autoptr(sc_store) store = order ? sc_store_create(outputs, error) : NULL;
    if (!store)
        return NULL;
    g_autoptr(cJSON) whole = cJSON_Duplicate(parts[order[0]], true);
    cJSON_DeleteItemFromObject(whole, "shard");
    pass_on_spawn(whole, store, error);
    for (size_t i = 0; i < count && !sc_failed(error); i++) {
        g_autoptr(sc_source) part = sc_source_open(paths[order[i]], error);
        sc_provenance_copy_caveats(whole, parts[order[i]]);
        if (part)
            sc_store_add_source(store, part, threads, error);
    }
    sc_store_extras extras = {.provenance = whole,
                              .dimensions = dimensions_of(parts[order[0]]),
                              .base.extra_packs = extra_packs};
    if (sc_failed(error) || !sc_store_finish(store, extras, total, error))
        return NULL;
    return g_steal_pointer(&whole);
}
