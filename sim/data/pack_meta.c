#include "sim/data/pack_meta.h"

#include "sim/data/document.h"

#include <simctl/version.h>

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
    int64_t current = format_number(SC_PACK_FORMAT_MAJOR, SC_PACK_FORMAT_MINOR);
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
            g_strdup_printf("%s: its format range leaves out %d.%d, the format of " SC_GAME_VERSION,
                            doc->file, SC_PACK_FORMAT_MAJOR, SC_PACK_FORMAT_MINOR);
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
}

static void read_jar_version(sc_pack_meta *meta, const sc_doc *doc) {
    const cJSON *version = sc_json_get(doc->root, "world_version");
    if (!meta->warning && cJSON_IsNumber(version) && version->valueint != SC_DATA_VERSION)
        meta->warning = g_strdup_printf(
            "%s: this jar has data version %d, but simctl reproduces " SC_GAME_VERSION " (%d)",
            doc->file, version->valueint, SC_DATA_VERSION);
}

static void read_if_present(sc_pack_meta *meta, const sc_archive *archive, const char *path,
                            void (*read)(sc_pack_meta *, const sc_doc *), sc_error *error) {
    size_t index;
    if (!sc_archive_find(archive, path, &index))
        return;
    g_autofree char *file = g_strdup_printf("%s: %s", sc_archive_name(archive), path);
    g_autoptr(GString) text = sc_archive_read(archive, index, error);
    g_autoptr(cJSON) root = text ? sc_json_parse(text->str, text->len, file, 1, error) : NULL;
    if (root)
        read(meta, &(sc_doc){file, root, error});
}

bool sc_pack_meta_read(sc_pack_meta *meta, const sc_archive *archive, sc_error *error) {
    *meta =
        (sc_pack_meta){.overlays = g_ptr_array_new_with_free_func(g_free),
                       .filters = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref)};
    read_if_present(meta, archive, "pack.mcmeta", read_mcmeta, error);
    read_if_present(meta, archive, "version.json", read_jar_version, error);
    return !sc_failed(error);
}

void sc_pack_meta_clear(sc_pack_meta *meta) {
    g_ptr_array_unref(meta->overlays);
    g_ptr_array_unref(meta->filters);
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
