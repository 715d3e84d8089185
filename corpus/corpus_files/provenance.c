#include "corpus/corpus_files/provenance.h"

#include "corpus/source.h"

#include <simctl/version.h>

static cJSON *describe_pack(const sc_packs *packs, size_t index) {
    const sc_archive *archive = sc_packs_archive(packs, index);
    // Only the last part of the path, so that the file is the same on every machine.
    g_autofree char *name = g_filename_display_basename(sc_archive_name(archive));
    sc_hash digest = sc_archive_digest(archive);
    cJSON *pack = cJSON_CreateObject();
    cJSON_AddStringToObject(pack, "name", name);
    cJSON_AddStringToObject(pack, "digest", sc_hash_hex(&digest).text);
    if (sc_packs_warning(packs, index))
        cJSON_AddStringToObject(pack, "warning", sc_packs_warning(packs, index));
    return pack;
}

cJSON *sc_provenance_create(const char *kind, int64_t seed, const sc_packs *packs,
                            bool is_built_in) {
    // The seed is written as text, because a JSON number cannot hold 64 bits exactly.
    g_autofree char *seed_text = g_strdup_printf("%" G_GINT64_FORMAT, seed);
    cJSON *provenance = cJSON_CreateObject();
    cJSON_AddStringToObject(provenance, "kind", kind);
    cJSON_AddNumberToObject(provenance, "format", SC_FORMAT_VERSION);
    cJSON_AddStringToObject(provenance, "simctl", SC_VERSION);
    cJSON_AddStringToObject(provenance, "game", sc_packs_game(packs)->name);
    cJSON_AddStringToObject(provenance, "seed", seed_text);
    cJSON *listed = cJSON_AddArrayToObject(provenance, "packs");
    for (size_t i = sc_packs_first_listed(packs); i < sc_packs_count(packs); i++)
        cJSON_AddItemToArray(listed, describe_pack(packs, i));
    cJSON_AddBoolToObject(provenance, "built_in_pack", is_built_in);
    cJSON_AddArrayToObject(provenance, "caveats");
    return provenance;
}

bool sc_is_of_bedrock(const cJSON *provenance) {
    const char *edition = cJSON_GetStringValue(sc_json_get(provenance, "edition"));
    return edition && g_ascii_strcasecmp(edition, "bedrock") == 0;
}

void sc_provenance_add_caveat(cJSON *provenance, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *caveat = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(cJSON_GetObjectItem(provenance, "caveats"), cJSON_CreateString(caveat));
}

static void copy_missing(cJSON *provenance, const cJSON *other, const char *key) {
    cJSON *own = cJSON_GetObjectItem(provenance, key);
    const cJSON *theirs = cJSON_IsArray(own) ? sc_json_get(other, key) : NULL, *caveat;
    cJSON_ArrayForEach (caveat, theirs) {
        const cJSON *known = own->child;
        while (known && !cJSON_Compare(known, caveat, true))
            known = known->next;
        if (!known)
            cJSON_AddItemToArray(own, cJSON_Duplicate(caveat, true));
    }
}

void sc_provenance_copy_caveats(cJSON *provenance, const cJSON *other) {
    copy_missing(provenance, other, "caveats");
    copy_missing(provenance, other, "no_counterpart");
}

static void compare_field(const char *name, const cJSON *expected, const cJSON *actual,
                          cJSON *notes) {
    if (!expected || !actual || cJSON_Compare(expected, actual, true))
        return;
    g_autofree char *before = sc_json_print(expected);
    g_autofree char *after = sc_json_print(actual);
    g_autofree char *note = g_strdup_printf("%s differs: expected was made with %s, actual with %s",
                                            name, before, after);
    cJSON_AddItemToArray(notes, cJSON_CreateString(note));
}

// Packs are compared by digest alone, so renaming the file of one makes no difference.
static bool same_packs(const cJSON *expected, const cJSON *actual) {
    bool same = cJSON_GetArraySize(expected) == cJSON_GetArraySize(actual);
    for (int i = 0; same && i < cJSON_GetArraySize(expected); i++)
        same = cJSON_Compare(sc_json_get(cJSON_GetArrayItem(expected, i), "digest"),
                             sc_json_get(cJSON_GetArrayItem(actual, i), "digest"), true);
    return same;
}

const sc_game *sc_provenance_game(const cJSON *provenance, sc_error *error) {
    const char *name = cJSON_GetStringValue(sc_json_get(provenance, "game"));
    return name ? sc_game_named(name, error) : sc_default_game();
}

bool sc_provenance_has_same_world(const cJSON *a, const cJSON *b) {
    return cJSON_Compare(sc_json_get(a, "game"), sc_json_get(b, "game"), true) &&
           same_packs(sc_json_get(a, "packs"), sc_json_get(b, "packs"));
}

void sc_provenance_compare(const cJSON *expected, const cJSON *actual, cJSON *notes) {
    static const char *const keys[] = {"seed", "game", "simctl", "packs", "mappings"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const cJSON *before = sc_json_get(expected, keys[i]), *after = sc_json_get(actual, keys[i]);
        if (!cJSON_IsArray(before) || !same_packs(before, after))
            compare_field(keys[i], before, after, notes);
    }
    const cJSON *options = sc_json_get(expected, "options"), *option;
    cJSON_ArrayForEach (option, options) {
        if (option->string)
            compare_field(option->string, option,
                          sc_json_get(sc_json_get(actual, "options"), option->string), notes);
    }
}
