#include "sim/data/packs.h"

#include "sim/base/list.h"
#include "sim/data/game/pack_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/pack_meta.h"

#include <string.h>

typedef struct {
    sc_archive *archive;
    sc_pack_meta meta;
    const sc_game *schema;
    sc_pack_role role;
} pack;

struct sc_packs {
    const sc_game *game;
    SC_LIST(pack) stack;
    GHashTable *parsed; // from a file's name in messages to its cJSON
    GHashTable *tags;   // from a kind and a tag's name to the set of its members
    size_t first_listed;
    sc_arena arena;
};

sc_packs *sc_packs_create(const sc_game *game) {
    sc_packs *packs = g_new0(sc_packs, 1);
    packs->game = game;
    packs->parsed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cJSON_Delete);
    packs->tags =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return packs;
}

void sc_packs_free(sc_packs *packs) {
    if (!packs)
        return;
    for (size_t i = 0; i < packs->stack.count; i++) {
        sc_archive_free(packs->stack.items[i].archive);
        sc_pack_meta_clear(&packs->stack.items[i].meta);
    }
    sc_arena_free(&packs->arena);
    g_hash_table_unref(packs->parsed);
    g_hash_table_unref(packs->tags);
    g_free(packs);
}

const sc_game *sc_packs_game(const sc_packs *packs) {
    return packs->game;
}

static bool insert(sc_packs *packs, size_t index, pack added, sc_error *error) {
    sc_pack_meta_read(&added.meta, added.archive, packs->game, error);
    SC_PUSH_IN(&packs->arena, packs->stack, added);
    pack *slot = packs->stack.items + index;
    memmove(slot + 1, slot, (packs->stack.count - 1 - index) * sizeof added);
    *slot = added;
    return !sc_failed(error);
}

size_t sc_packs_find_role(const sc_packs *packs, sc_pack_role role) {
    size_t index = 0;
    while (index < packs->stack.count && packs->stack.items[index].role != role)
        index++;
    return index;
}

// A pack for world generation may replace the normal preset too, but it comes after vanilla's, and
// has no reason to replace what stone drops.
static bool is_vanillas(const sc_packs *packs, const sc_archive *archive) {
    size_t file;
    return sc_archive_find(archive, "data/minecraft/worldgen/world_preset/normal.json", &file) &&
           (sc_packs_find_role(packs, SC_VANILLA_PACK) == packs->stack.count ||
            sc_archive_find(archive, "data/minecraft/loot_table/blocks/stone.json", &file));
}

bool sc_packs_add(sc_packs *packs, sc_archive *archive, sc_error *error) {
    sc_pack_role role = is_vanillas(packs, archive) ? SC_VANILLA_PACK : SC_EXTRA_PACK;
    return insert(packs, packs->stack.count,
                  (pack){.archive = archive, .schema = packs->game, .role = role}, error);
}

bool sc_packs_add_base(sc_packs *packs, sc_archive *archive, const sc_game *schema,
                       sc_error *error) {
    return insert(packs, 0, (pack){.archive = archive, .schema = schema, .role = SC_BUILT_IN_PACK},
                  error);
}

bool sc_packs_add_saved(sc_packs *packs, sc_archive *archive, bool is_under_vanilla,
                        sc_error *error) {
    size_t index = packs->stack.count, vanilla = sc_packs_find_role(packs, SC_VANILLA_PACK);
    while (index > 0 && packs->stack.items[index - 1].role == SC_EXTRA_PACK)
        index--;
    return insert(packs, is_under_vanilla ? MIN(vanilla, index) : index,
                  (pack){.archive = archive, .schema = packs->game, .role = SC_SAVED_PACK}, error);
}

sc_pack_role sc_packs_role(const sc_packs *packs, size_t index) {
    return packs->stack.items[index].role;
}

bool sc_packs_add_rule_data(sc_packs *packs, sc_archive *archive, sc_error *error) {
    packs->first_listed = 1;
    return sc_packs_add_base(packs, archive, sc_default_game(), error);
}

size_t sc_packs_first_listed(const sc_packs *packs) {
    return packs->first_listed;
}

GHashTable *sc_packs_tag_cache(sc_packs *packs) {
    return packs->tags;
}

size_t sc_packs_count(const sc_packs *packs) {
    return packs->stack.count;
}

const sc_archive *sc_packs_archive(const sc_packs *packs, size_t index) {
    return packs->stack.items[index].archive;
}

const char *sc_packs_warning(const sc_packs *packs, size_t index) {
    return packs->stack.items[index].meta.warning;
}

static const char *extension_of(const char *kind) {
    if (strcmp(kind, "function") == 0)
        return ".mcfunction";
    if (strcmp(kind, "structure") == 0)
        return ".nbt";
    return ".json";
}

// Returns the folder in which a pack format keeps that kind of entry, or its tags.
static char *folder_of(const sc_game *schema, const char *kind) {
    GString *folder = g_string_new(kind);
    if (sc_game_has(schema, SC_SHORT_WORLDGEN_FOLDERS))
        g_string_replace(folder, "worldgen/configured_", "worldgen/", 1);
    return g_string_free(folder, false);
}

static char *path_of(const sc_game *schema, const char *kind, const char *id) {
    g_autofree char *name_space = sc_identifier(id), *folder = folder_of(schema, kind);
    char *name = strchr(name_space, ':');
    *name++ = '\0';
    return g_strconcat("data/", name_space, "/", folder, "/", name, extension_of(kind), NULL);
}

// A pack above may hide the file with its filter. Within the pack, the last overlay that has the
// file wins over the pack's own.
static bool find_in_pack(const sc_packs *packs, size_t index, const char *kind, const char *id,
                         size_t *file) {
    const pack *layer = &packs->stack.items[index];
    g_autofree char *path = path_of(layer->schema, kind, id);
    for (size_t above = index + 1; above < packs->stack.count; above++)
        if (sc_pack_meta_hides(&packs->stack.items[above].meta, path))
            return false;
    for (guint i = layer->meta.overlays->len; i-- > 0;) {
        g_autofree char *overlaid = g_strconcat(layer->meta.overlays->pdata[i], "/", path, NULL);
        if (sc_archive_find(layer->archive, overlaid, file))
            return true;
    }
    return sc_archive_find(layer->archive, path, file);
}

bool sc_packs_has(const sc_packs *packs, const char *kind, const char *id) {
    size_t file;
    for (size_t i = 0; i < packs->stack.count; i++)
        if (find_in_pack(packs, i, kind, id, &file))
            return true;
    return false;
}

// Returns the id in [OVERLAY/]data/NAMESPACE/KIND/NAME.json, or NULL for a path of another kind.
static char *id_of(const char *path, const char *kind) {
    const char *data = g_str_has_prefix(path, "data/") ? path : strstr(path, "/data/");
    const char *name_space = data ? strchr(data + 1, '/') + 1 : NULL;
    const char *slash = name_space ? strchr(name_space, '/') : NULL;
    if (!slash || !g_str_has_prefix(slash + 1, kind) || !g_str_has_suffix(path, ".json"))
        return NULL;
    const char *name = slash + 1 + strlen(kind);
    if (*name++ != '/')
        return NULL;
    return g_strdup_printf("%.*s:%.*s", (int)(slash - name_space), name_space,
                           (int)(strlen(name) - strlen(".json")), name);
}

GPtrArray *sc_packs_list(const sc_packs *packs, const char *kind) {
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < packs->stack.count; i++) {
        const sc_archive *archive = packs->stack.items[i].archive;
        g_autofree char *folder = folder_of(packs->stack.items[i].schema, kind);
        for (size_t file = 0; file < sc_archive_count(archive); file++) {
            g_autofree char *id = id_of(sc_archive_path(archive, file), folder);
            if (!id || g_hash_table_contains(seen, id) || !sc_packs_has(packs, kind, id))
                continue;
            g_hash_table_add(seen, id);
            g_ptr_array_add(ids, g_steal_pointer(&id));
        }
    }
    sc_sort_texts(ids);
    return ids;
}

bool sc_packs_read_from(sc_packs *packs, size_t index, const char *kind, const char *id,
                        sc_doc *doc, sc_error *error) {
    size_t file;
    if (!find_in_pack(packs, index, kind, id, &file))
        return false;
    const sc_archive *archive = packs->stack.items[index].archive;
    g_autofree char *name =
        g_strconcat(sc_archive_name(archive), ": ", sc_archive_path(archive, file), NULL);
    void *kept_name, *root;
    if (!g_hash_table_lookup_extended(packs->parsed, name, &kept_name, &root)) {
        g_autoptr(GString) text = sc_archive_read(archive, file, error);
        root = text ? sc_json_parse(text->str, text->len, name, 1, error) : NULL;
        if (!root)
            return false;
        kept_name = g_steal_pointer(&name);
        g_hash_table_insert(packs->parsed, kept_name, root);
    }
    *doc = (sc_doc){kept_name, root, error, packs->stack.items[index].schema};
    return true;
}

bool sc_packs_read(sc_packs *packs, const char *kind, const char *id, sc_doc *doc,
                   sc_error *error) {
    *doc = (sc_doc){.file = id, .error = error, .schema = packs->game};
    for (size_t i = packs->stack.count; i-- > 0 && !sc_failed(error);)
        if (sc_packs_read_from(packs, i, kind, id, doc, error))
            return true;
    g_autofree char *path = path_of(packs->game, kind, id);
    return sc_fail(error, "no pack has %s", path);
}

GString *sc_packs_read_bytes(const sc_packs *packs, const char *kind, const char *id,
                             sc_error *error) {
    size_t file;
    for (size_t i = packs->stack.count; i-- > 0;)
        if (find_in_pack(packs, i, kind, id, &file))
            return sc_archive_read(packs->stack.items[i].archive, file, error);
    g_autofree char *path = path_of(packs->game, kind, id);
    sc_fail(error, "no pack has %s", path);
    return NULL;
}

const cJSON *sc_packs_resolve(sc_packs *packs, const char *kind, const sc_doc *from,
                              const cJSON *field, sc_doc *doc) {
    *doc = *from;
    if (!cJSON_IsString(field))
        return field;
    if (!sc_packs_has(packs, kind, field->valuestring)) {
        sc_doc_fail(from, field, "no pack has the %s \"%s\"", kind, field->valuestring);
        return NULL;
    }
    return sc_packs_read(packs, kind, field->valuestring, doc, from->error) ? doc->root : NULL;
}
