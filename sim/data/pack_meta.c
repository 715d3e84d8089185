#include "sim/data/pack_meta.h"

#include "sim/data/document.h"
#include "sim/data/identifier.h"

#include <string.h>

// Packs a major and a minor version into one number that compares correctly.
static int64_t format_number(int32_t major, int32_t minor) {
    return (int64_t)major << 32 | minor;
}

// Reads one end of a range of pack formats. Without a minor version, as in `107` or `[107]`, a
// lower end means the first minor version and an upper end the last.
static int64_t read_format(const sc_doc *doc, const cJSON *node, bool is_upper_end) {
    const cJSON *major = cJSON_IsArray(node) ? node->child : node;
    const cJSON *minor = cJSON_IsArray(node) && major ? major->next : NULL;
    int32_t open_minor = is_upper_end ? INT32_MAX : 0;
    return format_number(sc_doc_int(doc, major ? major : node, NULL, 0, INT32_MAX),
                         minor ? sc_doc_int(doc, minor, NULL, 0, INT32_MAX) : open_minor);
}

// Reads "min_format" and "max_format" from `holder`, or else uses `older`: the range as packs spelt
// it before there were minor versions, which is a number, a pair or an object.
static bool covers_this_version(const sc_doc *doc, const cJSON *holder, const cJSON *older) {
    const cJSON *low = older, *high = older;
    if (sc_json_get(holder, "min_format") || !older) {
        low = sc_doc_field(doc, holder, "min_format");
        high = sc_doc_field(doc, holder, "max_format");
    } else if (cJSON_IsObject(older)) {
        low = sc_doc_field(doc, older, "min_inclusive");
        high = sc_doc_field(doc, older, "max_inclusive");
    } else if (cJSON_GetArraySize(older) == 2) {
        low = older->child;
        high = low->next;
    }
    int64_t first = read_format(doc, low, false), last = read_format(doc, high, true);
    if (first > last)
        sc_doc_fail(doc, holder, "the format range ends before it starts");
    int64_t current = format_number(doc->schema->pack_major, doc->schema->pack_minor);
    return first <= current && current <= last;
}

static void add_filter(sc_pack_meta *meta, const sc_doc *doc, const cJSON *rule, const char *key) {
    const char *pattern = sc_json_get(rule, key) ? sc_doc_text(doc, rule, key) : "";
    GRegex *regex = g_regex_new(pattern, 0, 0, NULL);
    if (regex)
        g_ptr_array_add(meta->filters, regex);
    else
        sc_doc_fail(doc, sc_json_get(rule, key), "not a regular expression");
}

static void read_mcmeta(sc_pack_meta *meta, const sc_doc *doc) {
    const cJSON *pack = sc_doc_object(doc, doc->root, "pack"), *item;
    const cJSON *older = sc_json_get(pack, "supported_formats");
    if (!covers_this_version(doc, pack, older ? older : sc_json_get(pack, "pack_format")))
        meta->warning =
            g_strdup_printf("%s: its format range leaves out %d.%d, the format of %s", doc->file,
                            doc->schema->pack_major, doc->schema->pack_minor, doc->schema->name);
    const cJSON *overlays = sc_json_get(doc->root, "overlays");
    const cJSON *entries = overlays ? sc_doc_array(doc, overlays, "entries") : NULL;
    cJSON_ArrayForEach (item, entries) {
        const char *directory = sc_doc_text(doc, item, "directory");
        if (covers_this_version(doc, item, sc_json_get(item, "formats")))
            g_ptr_array_add(meta->overlays, g_strdup(directory));
    }
    const cJSON *filter = sc_json_get(doc->root, "filter");
    const cJSON *rules = filter ? sc_doc_array(doc, filter, "block") : NULL;
    cJSON_ArrayForEach (item, rules) {
        add_filter(meta, doc, item, "namespace");
        add_filter(meta, doc, item, "path");
    }
    const cJSON *features = sc_json_get(sc_json_get(doc->root, "features"), "enabled");
    cJSON_ArrayForEach (item, features) {
        if (cJSON_IsString(item))
            g_ptr_array_add(meta->features, sc_identifier(item->valuestring));
    }
}

// Returns a JSON file at the top of the pack, or NULL if there is none. `file` is set to its
// name in messages, which the caller frees.
static cJSON *read_if_present(const sc_archive *archive, const char *path, char **file,
                              sc_error *error) {
    size_t index;
    if (!sc_archive_find(archive, path, &index))
        return NULL;
    *file = g_strdup_printf("%s: %s", sc_archive_name(archive), path);
    g_autoptr(GString) text = sc_archive_read(archive, index, error);
    return text ? sc_json_parse(text->str, text->len, *file, 1, error) : NULL;
}

const sc_game *sc_jar_game(const sc_archive *archive, sc_error *error) {
    g_autofree char *file = NULL;
    g_autoptr(cJSON) root = read_if_present(archive, "version.json", &file, error);
    const cJSON *version = sc_json_get(root, "world_version"), *id = sc_json_get(root, "id");
    if (!cJSON_IsNumber(version))
        return NULL;
    const sc_game *game = sc_game_of_data_version(version->valueint);
    if (!game)
        sc_fail_unsupported(
            error, "%s is of Minecraft %s (data version %d), but simctl simulates " SC_GAME_NAMES,
            sc_archive_name(archive), cJSON_IsString(id) ? id->valuestring : "of another version",
            version->valueint);
    return game;
}

bool sc_pack_meta_read(sc_pack_meta *meta, const sc_archive *archive, const sc_game *game,
                       sc_error *error) {
    *meta = (sc_pack_meta){.overlays = g_ptr_array_new_with_free_func(g_free),
                           .filters = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref),
                           .features = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *file = NULL;
    g_autoptr(cJSON) root = read_if_present(archive, "pack.mcmeta", &file, error);
    if (root)
        read_mcmeta(meta, &(sc_doc){file, root, error, game});
    return !sc_failed(error);
}

void sc_pack_meta_clear(sc_pack_meta *meta) {
    g_ptr_array_unref(meta->overlays);
    g_ptr_array_unref(meta->filters);
    g_ptr_array_unref(meta->features);
    g_free(meta->warning);
}

bool sc_pack_meta_hides(const sc_pack_meta *meta, const char *path) {
    if (meta->filters->len == 0)
        return false;
    g_auto(GStrv) parts = g_strsplit(path, "/", 3);
    if (g_strv_length(parts) < 3)
        return false;
    for (guint i = 0; i < meta->filters->len; i += 2)
        if (g_regex_match(meta->filters->pdata[i], parts[1], 0, NULL) &&
            g_regex_match(meta->filters->pdata[i + 1], parts[2], 0, NULL))
            return true;
    return false;
}
