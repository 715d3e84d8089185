// Reads a manifest. It is strict, so that a slip cannot make a row pass without measuring anything:
// an unknown key, an empty text or a comparison with nothing to compare with is an error. Only the
// first error is kept, so the readers go on after one, and the result is checked once at the end.
#include "goldens/suite/manifest.h"

#include "goldens/data.h"
#include "goldens/process/program.h"
#include "replay/session/session_lines.h"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    sc_manifest *manifest;
    const sc_doc *doc;
} reader;

// Returns the text under `key`, which must not be blank, or `absent` if there is no such key.
static const char *text_or(const reader *in, const cJSON *object, const char *key,
                           const char *absent) {
    if (!sc_json_get(object, key))
        return absent;
    const char *text = sc_doc_text(in->doc, object, key);
    if (text[strspn(text, " \t\r\n")] == '\0')
        sc_doc_fail(in->doc, sc_json_get(object, key), "it is empty");
    return text;
}

// Joins a relative path to the manifest's folder. NULL gives NULL.
static const char *path_of(const reader *in, const char *written) {
    if (!written || g_path_is_absolute(written) || strcmp(in->manifest->folder, ".") == 0)
        return written;
    g_autofree char *path = g_build_filename(in->manifest->folder, written, NULL);
    return sc_arena_text(&in->manifest->arena, path);
}

// Returns a list of texts that ends with NULL. A single text stands for a list of one, and a
// missing value for an empty list.
static const char **read_list(const reader *in, const cJSON *json, bool of_paths) {
    size_t count = json ? 1 : 0;
    if (cJSON_IsArray(json))
        count = (size_t)cJSON_GetArraySize(json);
    const char **texts = SC_ARENA_NEW(&in->manifest->arena, const char *, count + 1);
    const cJSON *entry = cJSON_IsArray(json) ? json->child : json;
    for (size_t i = 0; i < count; i++, entry = entry->next) {
        const char *text = sc_doc_text(in->doc, entry, NULL);
        texts[i] = of_paths ? path_of(in, text) : text;
    }
    return texts;
}

static bool mentions(const char *const *words, const char *placeholder) {
    while (*words && !strstr(*words, placeholder))
        words++;
    return *words != NULL;
}

// Splits a command into words with a shell's quoting. No shell runs it, so a word that looks like a
// pipe or a redirection is refused, and not passed on as an argument.
static const char **split_command(const reader *in, const cJSON *json) {
    g_auto(GStrv) parts = NULL;
    int count = 0;
    if (!g_shell_parse_argv(json->valuestring, &count, &parts, NULL))
        sc_doc_fail(in->doc, json, "the command is empty, or has an open quote");
    const char **words = SC_ARENA_NEW(&in->manifest->arena, const char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        if (g_regex_match_simple("^[0-9]?[|&;<>]", parts[i], 0, 0))
            sc_doc_fail(in->doc, json, "no shell runs it; for \"%s\", use sh -c", parts[i]);
        words[i] = sc_arena_text(&in->manifest->arena, parts[i]);
    }
    return words;
}

// Reads the command under an object's "simctl" or "run".
static sc_row_side read_command(const reader *in, const cJSON *object) {
    bool is_simctl = sc_json_get(object, "simctl") != NULL;
    const cJSON *json = sc_doc_field(in->doc, object, is_simctl ? "simctl" : "run");
    const char *const *words =
        cJSON_IsString(json) ? split_command(in, json) : read_list(in, json, false);
    if (!words[0])
        sc_doc_fail(in->doc, json, "the command has no words");
    else if (!is_simctl && !mentions(words, "{out}"))
        sc_doc_fail(in->doc, json, "the command needs {out}: the path of what it must leave");
    else if (is_simctl && strcmp(words[0], "gen") != 0 && strcmp(words[0], "replay") != 0)
        sc_doc_fail(in->doc, json, "expected gen or replay, and then its arguments");
    return (sc_row_side){.words = words, .is_simctl = is_simctl};
}

// Reads "expected", which is a path or an object with a command. `json` is NULL if the row has
// none.
static sc_row_side read_expected(const reader *in, const cJSON *json) {
    if (!cJSON_IsObject(json))
        return (sc_row_side){.path = json ? path_of(in, sc_doc_text(in->doc, json, NULL)) : NULL};
    sc_check_keys(in->doc, json, sc_json_get(json, "simctl") ? "simctl" : "run");
    return read_command(in, json);
}

// Reads the keys that narrow a comparison: "dimension", "common", "layers" and "area".
static void read_narrowing(const reader *in, const cJSON *json, sc_row *row) {
    const cJSON *layers = sc_json_get(json, "layers");
    row->dimension = text_or(in, json, "dimension", NULL);
    row->common_only = sc_doc_flag(in->doc, json, "common");
    for (const char **names = read_list(in, layers, false); *names; names++) {
        g_auto(GStrv) parts = g_strsplit(*names, ",", -1);
        for (char **name = parts; *name; name++) {
            int layer = 0;
            while (layer < SC_LAYERS && strcmp(g_strstrip(*name), sc_layer_names[layer]) != 0)
                layer++;
            if (layer == SC_LAYERS)
                sc_doc_fail(in->doc, layers, "unknown layer \"%s\"", *name);
            row->layers |= 1U << layer;
        }
    }
    if (!sc_json_get(json, "area"))
        return;
    int32_t at[4];
    sc_doc_ints(in->doc, json, "area", SC_MAX_CHUNK_COORDINATE, at, 4);
    sc_area area = {{MIN(at[0], at[2]), MIN(at[1], at[3])}, {MAX(at[0], at[2]), MAX(at[1], at[3])}};
    row->area = sc_arena_copy(&in->manifest->arena, &area, sizeof area);
}

// Reads the two sides of a row that has "simctl", "run" or "actual", and checks that they make
// sense together.
static void read_comparison(const reader *in, const cJSON *json, sc_row *row) {
    row->actual = sc_json_get(json, "actual")
                      ? (sc_row_side){.path = path_of(in, text_or(in, json, "actual", NULL))}
                      : read_command(in, json);
    row->expected = read_expected(in, sc_json_get(json, "expected"));
    row->golden = path_of(in, text_or(in, json, "golden", NULL));
    row->timeout_seconds = sc_json_get(json, "timeout")
                               ? sc_doc_int(in->doc, json, "timeout", 1, INT32_MAX)
                               : SC_USUAL_TIMEOUT_SECONDS;
    bool has_expected = row->expected.path || row->expected.words;
    if (row->golden && has_expected)
        sc_doc_fail(in->doc, json, "give \"expected\" or \"golden\", not both");
    if (row->golden && row->has_evidence && row->evidence != SC_BY_PREVIOUS_RUN)
        sc_doc_fail(in->doc, json,
                    "a golden is a previous run, which can be replaced; name a capture as "
                    "\"expected\"");
    if (has_expected && !row->has_evidence && !row->expected.is_simctl)
        sc_doc_fail(in->doc, json, "say what made \"expected\", with \"evidence\"");
    if (!row->golden && !has_expected &&
        (row->actual.is_simctl || row->actual.path || row->layers || row->common_only))
        sc_doc_fail(in->doc, json, "it needs \"expected\" or \"golden\" to compare with");
    if (!row->has_evidence)
        row->evidence = row->golden ? SC_BY_PREVIOUS_RUN : SC_BY_OTHER_IMPLEMENTATION;
    row->has_evidence = true;
}

static sc_row read_row(const reader *in, const cJSON *json) {
    // The first of these keys that a row has decides its kind, and so which other keys it may have.
    enum { CHECK, PINNED };
    static const char *const kinds[] = {
        [CHECK] = "check", [PINNED] = "pinned", "simctl", "run", "actual"};
    const sc_doc *doc = in->doc;
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(kinds) - 1 && !sc_json_get(json, kinds[kind]))
        kind++;
    bool is_comparison = kind != CHECK && kind != PINNED;
    g_autofree char *keys = g_strconcat(
        "name system tags seeds skip optional measures evidence pack game dimension area ",
        kinds[kind], is_comparison ? " expected golden layers common timeout" : "", NULL);
    if (!sc_json_get(json, kinds[kind]))
        sc_doc_fail(doc, json, "a row needs one of check, simctl, run and actual");
    sc_check_keys(doc, json, keys);
    sc_doc_field(doc, json, "name");
    sc_row row = {.name = text_or(in, json, "name", ""),
                  .system = text_or(in, json, "system", "other"),
                  .tags = read_list(in, sc_json_get(json, "tags"), false),
                  .seeds = text_or(in, json, "seeds", NULL),
                  .packs = read_list(in, sc_json_get(json, "pack"), true),
                  .game = sc_doc_game(doc, json),
                  .skip = text_or(in, json, "skip", NULL),
                  .is_optional = sc_doc_flag(doc, json, "optional"),
                  .has_evidence = sc_json_get(json, "evidence") != NULL};
    if (row.has_evidence)
        row.evidence = (sc_evidence)sc_doc_choice(doc, json, "evidence", "evidence",
                                                  sc_evidence_names, SC_EVIDENCE_KINDS);
    if (sc_json_get(json, "measures"))
        row.measures = sc_doc_int(doc, json, "measures", 1, INT32_MAX);
    read_narrowing(in, json, &row);
    if (kind == CHECK)
        row.captures = read_list(in, sc_json_get(json, "check"), true);
    else if (kind == PINNED)
        row.pinned = sc_doc_object(doc, json, "pinned");
    else
        read_comparison(in, json, &row);
    if (row.captures && !row.captures[0])
        sc_doc_fail(doc, json, "it names no capture");
    return row;
}

// Fails if an earlier row has the same name or the same golden.
static void check_unique(const reader *in, const cJSON *json, const sc_row *row) {
    for (size_t i = 0; i < in->manifest->rows.count; i++) {
        const sc_row *earlier = &in->manifest->rows.items[i];
        if (strcmp(earlier->name, row->name) == 0)
            sc_doc_fail(in->doc, json, "two rows are named \"%s\"", row->name);
        if (row->golden && g_strcmp0(earlier->golden, row->golden) == 0)
            sc_doc_fail(in->doc, json, "two rows have the golden %s", row->golden);
    }
}

// Builds a manifest, which takes over `json`. `path` is NULL for the built-in suite.
static sc_manifest *load(cJSON *json, const char *path, const char *folder, sc_error *error) {
    g_autoptr(sc_manifest) manifest = g_new0(sc_manifest, 1);
    SC_OWN(&manifest->arena, manifest->rows);
    SC_OWN(&manifest->arena, manifest->unchosen_rows);
    manifest->json = json;
    manifest->path = path;
    manifest->folder = sc_arena_text(&manifest->arena, folder);
    sc_doc doc = SC_DOC(path ? path : "the built-in suite", json, error);
    reader in = {manifest, &doc};
    if (!sc_json_get(json, "simctl_suite"))
        sc_doc_fail(&doc, json, "not a manifest: it must have \"simctl_suite\": %d",
                    MANIFEST_VERSION);
    int32_t version = sc_doc_int(&doc, json, "simctl_suite", 1, INT32_MAX);
    if (version > MANIFEST_VERSION)
        sc_doc_fail(&doc, json, "it has format version %d, and this simctl reads up to %d", version,
                    MANIFEST_VERSION);
    sc_check_keys(&doc, json, "simctl_suite pack allow rows");
    manifest->packs = read_list(&in, sc_json_get(json, "pack"), true);
    manifest->allow_path = path_of(&in, text_or(&in, json, "allow", NULL));
    const cJSON *rows = sc_doc_array(&doc, json, "rows"), *entry;
    cJSON_ArrayForEach (entry, rows) {
        sc_row row = read_row(&in, entry);
        check_unique(&in, entry, &row);
        SC_PUSH(manifest->rows, row);
    }
    if (manifest->rows.count == 0)
        sc_doc_fail(&doc, json, "it has no rows");
    return sc_failed(error) ? NULL : g_steal_pointer(&manifest);
}

sc_manifest *sc_manifest_read(const char *path, sc_error *error) {
    g_autoptr(GString) text = sc_read_text(path, error);
    cJSON *json = text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    return json ? load(json, path, folder, error) : NULL;
}

sc_manifest *sc_manifest_built_in(const char *captures_folder, sc_error *error) {
    return load(sc_golden_data("suite.json"), NULL, captures_folder, error);
}

void sc_manifest_free(sc_manifest *manifest) {
    if (!manifest)
        return;
    cJSON_Delete(manifest->json);
    sc_arena_free(&manifest->arena);
    g_free(manifest);
}

static void add_row_inputs(const sc_row *row, sc_output_rules *rules) {
    for (const char *const *path = row->captures; path && *path; path++)
        sc_output_rules_add_input(rules, *path);
    for (const char *const *pack = row->packs; *pack; pack++)
        sc_output_rules_add_input(rules, *pack);
    sc_output_rules_add_input(rules, row->actual.path);
    sc_output_rules_add_input(rules, row->expected.path);
    sc_output_rules_add_input(rules, row->golden);
}

void sc_manifest_add_inputs(const sc_manifest *manifest, sc_output_rules *rules) {
    sc_output_rules_add_input(rules, manifest->path);
    sc_output_rules_add_input(rules, manifest->allow_path);
    for (const char *const *pack = manifest->packs; *pack; pack++)
        sc_output_rules_add_input(rules, *pack);
    for (size_t i = 0; i < manifest->rows.count; i++)
        add_row_inputs(&manifest->rows.items[i], rules);
    for (size_t i = 0; i < manifest->unchosen_rows.count; i++)
        add_row_inputs(&manifest->unchosen_rows.items[i], rules);
}

bool sc_row_has_captures(const sc_row *row) {
    for (const char *const *path = row->captures; path && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_EXISTS))
            return true;
    return false;
}
