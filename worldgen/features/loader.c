// Loads configured and placed features from the packs, and looks up feature types.
//
// Each id is compiled once, so two references to one placed feature are the same pointer. The
// feature sorter relies on that.
#include "sim/data/identifier.h"
#include "worldgen/features/placed_feature.h"
#include "worldgen/features/plants/plants.h"
#include "worldgen/features/types.h"

enum { MAX_NESTING = 64 };

#define TABLE_ROW(name) sc_##name##_feature_types,

const sc_feature_type *sc_feature_type_find(const char *name) {
    static const sc_feature_type *const tables[] = {SC_EACH_FEATURE_TABLE(TABLE_ROW)
                                                        sc_plant_feature_types};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const sc_feature_type *type = tables[i]; type->name; type++)
            if (sc_names_vanilla(name, type->name))
                return type;
    return NULL;
}

void sc_feature_loader_open(sc_feature_loader *loader) {
    loader->configured = g_hash_table_new(g_str_hash, g_str_equal);
    loader->placed = g_hash_table_new(g_str_hash, g_str_equal);
    loader->providers = g_hash_table_new(g_str_hash, g_str_equal);
}

void sc_feature_loader_close(sc_feature_loader *loader) {
    g_clear_pointer(&loader->configured, g_hash_table_unref);
    g_clear_pointer(&loader->placed, g_hash_table_unref);
    g_clear_pointer(&loader->providers, g_hash_table_unref);
}

static const cJSON *settings_of(const sc_doc *doc, const cJSON *feature) {
    return sc_doc_has_change(doc, SC_FEATURES_WITHOUT_CONFIG)
               ? feature
               : sc_doc_object(doc, feature, "config");
}

static void *read_configured(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                             const char *id) {
    const char *name = sc_doc_text(doc, json, "type");
    sc_configured_feature *made = SC_NEW_CONFIG(loader, sc_configured_feature);
    made->type = sc_feature_type_find(name);
    if (!made->type)
        sc_doc_fail(doc, sc_json_get(json, "type"), "unknown feature type \"%s\"", name);
    else if (sc_doc_require_type(doc, sc_json_get(json, "type"), "feature type") &&
             made->type->read)
        made->config = made->type->read(loader, doc, settings_of(doc, json));
    return made;
}

static void *read_placed(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                         const char *id) {
    sc_placed_feature *made = SC_NEW_CONFIG(loader, sc_placed_feature);
    made->id = id;
    made->feature = sc_doc_configured_feature(loader, doc, json, "feature");
    sc_read_placement_modifiers(loader, doc, json, made);
    return made;
}

// An entry enters `known` only once it is complete, so a cycle shows itself as nesting that is too
// deep.
void *sc_load_entry(sc_feature_loader *loader, const sc_doc *from, const cJSON *field,
                    const char *kind, GHashTable *known, sc_entry_reader *read) {
    g_autofree char *id = cJSON_IsString(field) ? sc_identifier(field->valuestring) : NULL;
    void *made = id ? g_hash_table_lookup(known, id) : NULL;
    if (made)
        return made;
    if (loader->depth >= MAX_NESTING)
        sc_doc_fail(from, field, "features refer to each other in a circle, or nest over %d deep",
                    MAX_NESTING);
    sc_doc doc;
    const cJSON *json =
        sc_failed(from->error) ? NULL : sc_packs_resolve(loader->packs, kind, from, field, &doc);
    if (sc_failed(from->error))
        return NULL;
    char *kept = id ? sc_arena_text(loader->arena, id) : NULL;
    loader->depth++;
    made = read(loader, &doc, json, kept);
    loader->depth--;
    if (sc_failed(from->error))
        return NULL;
    if (kept)
        g_hash_table_insert(known, kept, made);
    return made;
}

const sc_configured_feature *sc_doc_configured_feature(sc_feature_loader *loader, const sc_doc *doc,
                                                       const cJSON *object, const char *key) {
    return sc_load_entry(loader, doc, sc_doc_field(doc, object, key), "worldgen/configured_feature",
                         loader->configured, read_configured);
}

const sc_placed_feature *sc_doc_placed_feature(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key) {
    return sc_load_entry(loader, doc, sc_doc_field(doc, object, key), "worldgen/placed_feature",
                         loader->placed, read_placed);
}

sc_placed_features sc_doc_placed_features(sc_feature_loader *loader, const sc_doc *doc,
                                          const cJSON *field) {
    static const char kind[] = "worldgen/placed_feature";
    g_autoptr(GPtrArray) ids =
        cJSON_IsString(field) ? sc_doc_id_set(loader->packs, kind, doc, field) : NULL;
    if (cJSON_IsObject(field)) {
        const sc_placed_feature *only = sc_doc_placed_feature(loader, doc, field, NULL);
        return (sc_placed_features){sc_arena_copy(loader->arena, &only, sizeof(void *)), 1};
    }
    const cJSON *entries = ids ? NULL : sc_doc_array(doc, field, NULL), *entry;
    sc_placed_features list = {SC_ARENA_NEW(loader->arena, const sc_placed_feature *,
                                            ids ? ids->len : (size_t)cJSON_GetArraySize(entries)),
                               0};
    // Only one of these two loops has anything to do.
    cJSON_ArrayForEach (entry, entries)
        list.items[list.count++] = sc_doc_placed_feature(loader, doc, entry, NULL);
    for (guint i = 0; ids && i < ids->len; i++) {
        g_autoptr(cJSON) name = cJSON_CreateString(ids->pdata[i]);
        list.items[list.count++] = sc_doc_placed_feature(loader, doc, name, NULL);
    }
    return list;
}
