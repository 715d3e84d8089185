#include "sim/data/tags.h"

#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"

#include <string.h>

enum { MAX_TAG_DEPTH = 64 };

// The state of one depth-first expansion of a field into ids.
typedef struct {
    sc_packs *packs;
    const char *kind;
    char *tag_kind;
    GPtrArray *ids;
    GHashTable *seen;     // ids, and tags that have been expanded
    GPtrArray *expanding; // the chain of tags that led here
    sc_block_set *blocks; // if not NULL, it is filled in place of `ids`
} collector;

static void collect(collector *into, const sc_doc *doc, const cJSON *entry);

// A tag's files add up from the bottom pack to the top, starting at the last that says "replace".
static void collect_tag_files(collector *into, const char *tag, sc_error *error) {
    size_t count = sc_packs_count(into->packs), first = 0;
    sc_doc doc;
    for (size_t i = 0; i < count; i++)
        if (sc_packs_read_from(into->packs, i, into->tag_kind, tag, &doc, error) &&
            sc_doc_flag(&doc, doc.root, "replace"))
            first = i;
    for (size_t i = first; i < count; i++) {
        if (!sc_packs_read_from(into->packs, i, into->tag_kind, tag, &doc, error))
            continue;
        const cJSON *values = sc_doc_array(&doc, doc.root, "values"), *value;
        cJSON_ArrayForEach (value, values) {
            collect(into, &doc, value);
        }
    }
}

static void collect_tag(collector *into, const sc_doc *doc, const cJSON *entry, char *tag) {
    if (g_ptr_array_find_with_equal_func(into->expanding, tag, g_str_equal, NULL)) {
        sc_doc_fail(doc, entry, "the tag #%s includes itself", tag);
    } else if (into->expanding->len >= MAX_TAG_DEPTH) {
        sc_doc_fail(doc, entry, "tags nested deeper than %d", MAX_TAG_DEPTH);
    } else if (g_hash_table_add(into->seen, g_strconcat("#", tag, NULL))) {
        g_ptr_array_add(into->expanding, tag);
        collect_tag_files(into, tag, doc->error);
        g_ptr_array_remove_index(into->expanding, into->expanding->len - 1);
    }
}

static bool exists(const collector *into, const char *id, bool is_tag) {
    if (!is_tag && strcmp(into->kind, "block") == 0)
        return sc_block_find(id) >= 0;
    if (!is_tag && strcmp(into->kind, "item") == 0)
        return sc_item_find(id) >= 0;
    // The game keeps these in its code, so no pack has a file for them.
    static const char *const in_code[] = {"fluid",      "entity_type", "game_event",
                                          "mob_effect", "potion",      NULL};
    if (!is_tag && g_strv_contains(in_code, into->kind))
        return true;
    return sc_packs_has(into->packs, is_tag ? into->tag_kind : into->kind, id);
}

// Returns the first version that has a block or an item. For anything else it is the oldest.
static uint8_t first_game(const collector *into, const char *id) {
    int block = strcmp(into->kind, "block") == 0 ? sc_block_find(id) : -1,
        item = strcmp(into->kind, "item") == 0 ? sc_item_find(id) : -1;
    if (block >= 0)
        return sc_block_since[block];
    return item >= 0 ? sc_item_since[item] : 0;
}

// Adds one entry: an id, a #tag, or an object with an "id" that need not exist if "required" is
// false.
static void collect(collector *into, const sc_doc *doc, const cJSON *entry) {
    const char *text = sc_doc_text(doc, entry, cJSON_IsObject(entry) ? "id" : NULL);
    bool required = !sc_json_get(entry, "required") || sc_doc_bool(doc, entry, "required");
    bool is_tag = text[0] == '#';
    int block = into->blocks && !is_tag ? sc_block_find(text) : -1;
    const sc_game *game = doc->schema ? doc->schema : sc_packs_game(into->packs),
                  *first = &sc_games[block >= 0 ? sc_block_since[block] : first_game(into, text)];
    if (!sc_game_has(game, (int)first->id)) {
        if (required)
            sc_doc_fail(doc, entry, "Minecraft %s has no %s, which came in %s", game->name,
                        sc_short_name(text), first->name);
        return;
    }
    if (block >= 0) {
        into->blocks->bits[block / 64] |= 1ULL << block % 64;
        return;
    }
    g_autofree char *id = sc_identifier(is_tag ? text + 1 : text);
    if (sc_failed(doc->error))
        return;
    if (!exists(into, id, is_tag)) {
        if (required)
            sc_doc_fail(doc, entry, "unknown %s \"%s\"", is_tag ? into->tag_kind : into->kind,
                        text);
    } else if (is_tag) {
        collect_tag(into, doc, entry, id);
    } else if (g_hash_table_add(into->seen, g_strdup(id))) {
        g_ptr_array_add(into->ids, g_steal_pointer(&id));
    }
}

static GPtrArray *collect_all(sc_packs *packs, const char *kind, const sc_doc *doc,
                              const cJSON *field, sc_block_set *blocks) {
    g_autofree char *tag_kind = g_strconcat("tags/", kind, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) expanding = g_ptr_array_new();
    collector into = {packs, kind,      tag_kind, g_ptr_array_new_with_free_func(g_free),
                      seen,  expanding, blocks};
    if (!cJSON_IsArray(field))
        collect(&into, doc, field);
    for (const cJSON *entry = cJSON_IsArray(field) ? field->child : NULL; entry;
         entry = entry->next)
        collect(&into, doc, entry);
    return into.ids;
}

GPtrArray *sc_doc_id_set(sc_packs *packs, const char *kind, const sc_doc *doc, const cJSON *field) {
    return collect_all(packs, kind, doc, field, NULL);
}

sc_block_set sc_doc_block_set(sc_packs *packs, const sc_doc *doc, const cJSON *field) {
    sc_block_set set = {0};
    g_ptr_array_unref(collect_all(packs, "block", doc, field, &set));
    return set;
}

sc_item_set sc_doc_item_set(sc_packs *packs, const sc_doc *doc, const cJSON *field) {
    sc_item_set set = {0};
    g_autoptr(GPtrArray) ids = sc_doc_id_set(packs, "item", doc, field);
    for (guint i = 0; i < ids->len; i++) {
        int item = sc_item_find(ids->pdata[i]);
        set.bits[item / 64] |= 1ULL << item % 64;
    }
    return set;
}

sc_block_set sc_block_tag(sc_packs *packs, const char *tag, sc_error *error) {
    g_autofree char *reference = g_strconcat("#", tag, NULL);
    g_autoptr(cJSON) field = cJSON_CreateString(reference);
    return sc_doc_block_set(packs, &SC_DOC("the packs", field, error), field);
}

// Returns the short names of a tag's members, as a set that the caller frees.
static GHashTable *read_members(sc_packs *packs, const char *kind, const char *tag,
                                sc_error *error) {
    g_autofree char *reference = g_strconcat("#", tag, NULL);
    g_autoptr(cJSON) field = cJSON_CreateObject();
    cJSON_AddStringToObject(field, "id", reference);
    cJSON_AddFalseToObject(field, "required");
    g_autoptr(GPtrArray) ids =
        sc_doc_id_set(packs, kind, &SC_DOC("the packs", field, error), field);
    GHashTable *members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(members, g_strdup(sc_short_name(ids->pdata[i])));
    return members;
}

bool sc_is_in_tag(sc_packs *packs, const char *kind, const char *id, const char *tag,
                  sc_error *error) {
    g_autofree char *key = g_strconcat(kind, " ", sc_short_name(tag), NULL);
    GHashTable *members = g_hash_table_lookup(sc_packs_tag_cache(packs), key);
    if (!members) {
        members = read_members(packs, kind, tag, error);
        g_hash_table_insert(sc_packs_tag_cache(packs), g_steal_pointer(&key), members);
    }
    return g_hash_table_contains(members, sc_short_name(id));
}
