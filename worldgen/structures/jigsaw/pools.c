#include "worldgen/structures/jigsaw/pools.h"

#include "sim/data/json_nbt.h"
#include "worldgen/structures/piece.h"

enum { DEEPEST_LIST = 16 };

struct sc_template_pools {
    struct sc_feature_loader *features;
    GHashTable *by_id; // a set of sc_template_pool, hashed by id; NULL until they are read
    sc_template_jigsaw feature_jigsaw; // shared by all feature elements
};

// In the order of sc_pool_element_kind.
static const char *const element_types[] = {"empty_pool_element", "single_pool_element",
                                            "legacy_single_pool_element", "list_pool_element",
                                            "feature_pool_element"};
static const char *const projections[] = {"terrain_matching", "rigid"};

sc_template_pools *sc_pools_create(struct sc_feature_loader *features) {
    sc_template_pools *pools = g_new0(sc_template_pools, 1);
    pools->features = features;
    return pools;
}

void sc_pools_free(sc_template_pools *pools) {
    g_clear_pointer(&pools->by_id, g_hash_table_unref);
    g_free(pools);
}

// A key is the address of an interned identifier. A pool is its own key, as that is its first
// member.
static guint hash_id(const void *key) {
    return g_direct_hash(*(const char *const *)key);
}

static gboolean ids_equal(const void *a, const void *b) {
    return *(const char *const *)a == *(const char *const *)b;
}

static sc_template_pool *add_pool(const sc_structure_reader *reader, const char *id) {
    sc_template_pool *pool = SC_ARENA_NEW(reader->arena, sc_template_pool, 1);
    pool->id = id;
    g_hash_table_add(reader->pools->by_id, pool);
    return pool;
}

sc_template_pool *sc_pool_find(const sc_template_pools *pools, const char *id) {
    return g_hash_table_lookup(pools->by_id, &id);
}

bool sc_doc_ignores_water(const sc_doc *doc, const cJSON *json, const char *key) {
    static const char *const settings[] = {"apply_waterlogging", "ignore_waterlogging"};
    return sc_json_get(json, key) &&
           sc_doc_choice(doc, json, key, "liquid setting", settings, 2) == 1;
}

static void read_single(const sc_structure_reader *reader, sc_pool_element *element,
                        const sc_piece_record *saved) {
    const sc_doc *doc = reader->doc;
    const char *location = sc_doc_text(doc, reader->json, "location");
    const cJSON *processors = sc_doc_field(doc, reader->json, "processors");
    element->template = sc_template_named(reader->templates, location);
    element->processors = sc_doc_processors(reader->templates, doc, processors);
    sc_record_text(saved, "location", sc_templates_intern(reader->templates, location));
    sc_nbt_set(saved->compound, "processors", sc_nbt_of_json(reader->arena, processors));
    if (!sc_json_get(reader->json, "override_liquid_settings"))
        return;
    bool ignores = sc_doc_ignores_water(doc, reader->json, "override_liquid_settings");
    element->water = ignores ? SC_WATER_IGNORED : SC_WATER_APPLIED;
    sc_record_text(saved, "override_liquid_settings",
                   ignores ? "ignore_waterlogging" : "apply_waterlogging");
}

static sc_nbt *read_element(sc_structure_reader reader, sc_pool_element *element,
                            const sc_pool_element *list, int depth);

static void read_list(sc_structure_reader reader, sc_pool_element *list,
                      const sc_piece_record *saved, int depth) {
    const cJSON *parts = sc_doc_array(reader.doc, reader.json, "elements");
    sc_nbt *saved_parts =
        sc_nbt_set(saved->compound, "elements", sc_nbt_new(reader.arena, SC_NBT_LIST));
    list->parts = SC_ARENA_NEW(reader.arena, sc_pool_element, (size_t)cJSON_GetArraySize(parts));
    if (depth == DEEPEST_LIST) {
        sc_doc_fail(reader.doc, parts, "lists of elements are more than %d deep", DEEPEST_LIST);
        return;
    }
    bool has_box = false;
    cJSON_ArrayForEach (reader.json, parts) {
        sc_pool_element *part = &list->parts[list->part_count++];
        sc_nbt_append(saved_parts, read_element(reader, part, list, depth + 1));
        has_box |= part->kind != SC_ELEMENT_EMPTY;
    }
    if (!has_box)
        sc_doc_fail(reader.doc, parts, "a list needs an element that is not empty");
}

// Reads an element, and returns the form in which a piece saves it. `list` is the list element that
// it is a part of, or NULL. The parts of a list take the list's projection.
static sc_nbt *read_element(sc_structure_reader reader, sc_pool_element *element,
                            const sc_pool_element *list, int depth) {
    const sc_doc *doc = reader.doc;
    sc_piece_record saved = {reader.arena, sc_nbt_new(reader.arena, SC_NBT_COMPOUND)};
    element->saved = saved.compound;
    int kind = sc_doc_choice(doc, reader.json, "element_type", "pool element", element_types, 5);
    if (sc_failed(doc->error))
        return saved.compound;
    element->kind = (sc_pool_element_kind)kind;
    sc_nbt_set(saved.compound, "element_type", sc_nbt_new_id(reader.arena, element_types[kind]));
    if (kind == SC_ELEMENT_EMPTY)
        return saved.compound;
    element->is_rigid =
        list ? list->is_rigid
             : sc_doc_choice(doc, reader.json, "projection", "projection", projections, 2) == 1;
    sc_record_text(&saved, "projection", projections[element->is_rigid]);
    if (kind == SC_ELEMENT_LIST) {
        read_list(reader, element, &saved, depth);
    } else if (kind == SC_ELEMENT_FEATURE) {
        const cJSON *feature = sc_doc_field(doc, reader.json, "feature");
        element->feature_jigsaw = &reader.pools->feature_jigsaw;
        element->feature =
            sc_doc_placed_feature(reader.pools->features, doc, reader.json, "feature");
        sc_nbt_set(saved.compound, "feature", sc_nbt_of_json(reader.arena, feature));
    } else {
        read_single(&reader, element, &saved);
    }
    return saved.compound;
}

static void read_pool(sc_structure_reader reader, sc_template_pool *pool) {
    enum { MAX_WEIGHT = 150 };
    const sc_doc *doc = reader.doc;
    const char *fallback = sc_doc_text(doc, doc->root, "fallback");
    pool->fallback = sc_pool_find(reader.pools, sc_templates_intern(reader.templates, fallback));
    if (!pool->fallback)
        sc_doc_fail(doc, sc_json_get(doc->root, "fallback"), "no pack has the template pool \"%s\"",
                    fallback);
    const cJSON *entries = sc_doc_array(doc, doc->root, "elements"), *entry;
    pool->elements =
        SC_ARENA_NEW(reader.arena, sc_pool_element, (size_t)cJSON_GetArraySize(entries));
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    cJSON_ArrayForEach (entry, entries) {
        sc_pool_element *element = &pool->elements[pool->element_count];
        element->index = pool->element_count++;
        reader.json = sc_doc_object(doc, entry, "element");
        read_element(reader, element, NULL, 0);
        for (int32_t weight = sc_doc_int(doc, entry, "weight", 1, MAX_WEIGHT); weight > 0; weight--)
            g_ptr_array_add(choices, element);
    }
    pool->choices = sc_arena_copy(reader.arena, choices->pdata, choices->len * sizeof(void *));
    pool->choice_count = (int32_t)choices->len;
}

void sc_pools_read(const sc_structure_reader *reader) {
    sc_template_pools *pools = reader->pools;
    if (pools->by_id)
        return;
    const char *empty = sc_templates_intern(reader->templates, "empty");
    pools->by_id = g_hash_table_new(hash_id, ids_equal);
    pools->feature_jigsaw =
        (sc_template_jigsaw){.front = SC_DOWN,
                             .top = SC_SOUTH,
                             .target = empty,
                             .pool = empty,
                             .name = sc_templates_intern(reader->templates, "bottom"),
                             .rolls = true};
    sc_template_pool *none = add_pool(reader, empty);
    none->fallback = none;
    none->is_the_empty_pool = true;
    // Every pool exists before any is read, since a fallback may name a later one.
    g_autoptr(GPtrArray) ids = sc_packs_list(reader->packs, "worldgen/template_pool");
    for (guint i = 0; i < ids->len; i++) {
        const char *id = sc_templates_intern(reader->templates, ids->pdata[i]);
        if (id != empty)
            add_pool(reader, id);
    }
    sc_doc doc;
    sc_structure_reader own = *reader;
    own.doc = &doc;
    for (guint i = 0; i < ids->len && !sc_failed(reader->doc->error); i++)
        if (sc_packs_read(reader->packs, "worldgen/template_pool", ids->pdata[i], &doc,
                          reader->doc->error))
            read_pool(own,
                      sc_pool_find(pools, sc_templates_intern(reader->templates, ids->pdata[i])));
}

sc_block_box sc_element_box(const sc_pool_element *element, const sc_pose *pose) {
    if (element->template)
        return sc_template_box(sc_template_of(element->template), pose);
    sc_block_box box = {pose->origin, pose->origin};
    for (int32_t i = 0; i < element->part_count; i++)
        box = sc_block_box_union(box, sc_element_box(&element->parts[i], pose));
    return box;
}

const sc_template_jigsaw *sc_element_jigsaws(const sc_pool_element *element, sc_pos origin,
                                             int32_t *count) {
    // A list has the jigsaws of its first part.
    if (element->parts)
        return sc_element_jigsaws(element->parts, origin, count);
    const sc_template_palette *palette =
        element->template ? sc_template_palette_at(sc_template_of(element->template), origin)
                          : NULL;
    if (palette) {
        *count = (int32_t)palette->jigsaws.count;
        return palette->jigsaws.items;
    }
    *count = element->feature_jigsaw ? 1 : 0;
    return element->feature_jigsaw;
}

int32_t sc_pool_tallest(sc_template_pool *pool) {
    if (pool->tallest)
        return pool->tallest - 1;
    int32_t tallest = 0;
    for (int32_t i = 0; i < pool->element_count; i++) {
        int32_t height = sc_block_box_size(sc_element_box(&pool->elements[i], &(sc_pose){0})).y;
        if (pool->elements[i].kind != SC_ELEMENT_EMPTY)
            tallest = MAX(tallest, height);
    }
    pool->tallest = tallest + 1;
    return tallest;
}
