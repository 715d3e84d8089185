#include "goldens/suite/manifest.h"

#include "goldens/data.h"
#include "goldens/process/program.h"
#include "replay/session/session_lines.h"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    sc_manifest *manifest;
    const sc_doc *doc;
} reader;

static const char *text_or(const reader *in, const cJSON *object, const char *key,
                           const char *absent) {
    if (!sc_json_get(object, key))
        return absent;
    const char *text = sc_doc_text(in->doc, object, key);
    if (text[strspn(text, " \t\r\n")] == '\0')
        sc_doc_fail(in->doc, sc_json_get(object, key), "it is empty");
    return text;
}

static const char *path_of(const reader *in, const char *written) {
    if (!written || g_path_is_absolute(written) || strcmp(in->manifest->folder, ".") == 0)
        return written;
    g_autofree char *path = g_build_filename(in->manifest->folder, written, NULL);
    return sc_arena_text(&in->manifest->arena, path);
}

// One text stands for a list of one.
static const char **read_list(const reader *in, const cJSON *json, bool of_paths) {
    size_t count = cJSON_IsArray(json) ? (size_t)cJSON_GetArraySize(json) : json != NULL;
    const char **texts = SC_ARENA_NEW(&in->manifest->arena, const char *, count + 1);
    const cJSON *entry = cJSON_IsArray(json) ? json->child : json;
    for (size_t i = 0; i < count; i++, entry = entry->next) {
        const char *text = sc_doc_text(in->doc, entry, NULL);
        texts[i] = of_paths ? path_of(in, text) : text;
    }
    return texts;
}

static bool mentions(const char *const *words, const char *mark) {
    while (*words && !strstr(*words, mark))
        words++;
    return *words != NULL;
}

// With a shell's quoting, and nothing else of a shell.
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

static sc_supplier read_command(const reader *in, const cJSON *object) {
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
    return (sc_supplier){.words = words, .is_simctl = is_simctl};
}

static sc_supplier read_expected(const reader *in, const cJSON *json) {
    if (!cJSON_IsObject(json))
        return (sc_supplier){.path = json ? path_of(in, sc_doc_text(in->doc, json, NULL)) : NULL};
    sc_check_keys(in->doc, json, sc_json_get(json, "simctl") ? "simctl" : "run");
    return read_command(in, json);
}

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

static void read_comparison(const reader *in, const cJSON *json, sc_row *row) {
    row->actual = sc_json_get(json, "actual")
                      ? (sc_supplier){.path = path_of(in, text_or(in, json, "actual", NULL))}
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
    static const char *const kinds[] = {"check", "pinned", "simctl", "run", "actual"};
    const sc_doc *doc = in->doc;
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(kinds) - 1 && !sc_json_get(json, kinds[kind]))
        kind++;
    g_autofree char *keys =
        g_strconcat("name system tags seeds skip optional measures evidence dimension area ",
                    kinds[kind], kind < 2 ? "" : " expected golden layers common timeout", NULL);
    if (!sc_json_get(json, kinds[kind]))
        sc_doc_fail(doc, json, "a row needs one of check, simctl, run and actual");
    sc_check_keys(doc, json, keys);
    sc_doc_field(doc, json, "name");
    sc_row row = {.name = text_or(in, json, "name", ""),
                  .system = text_or(in, json, "system", "other"),
                  .tags = read_list(in, sc_json_get(json, "tags"), false),
                  .seeds = text_or(in, json, "seeds", NULL),
                  .skip = text_or(in, json, "skip", NULL),
                  .is_optional = sc_doc_flag(doc, json, "optional"),
                  .has_evidence = sc_json_get(json, "evidence") != NULL};
    if (row.has_evidence)
        row.evidence = (sc_evidence)sc_doc_choice(doc, json, "evidence", "evidence",
                                                  sc_evidence_names, SC_EVIDENCE_KINDS);
    if (sc_json_get(json, "measures"))
        row.measures = sc_doc_int(doc, json, "measures", 1, INT32_MAX);
    read_narrowing(in, json, &row);
    if (kind == 0)
        row.captures = read_list(in, sc_json_get(json, "check"), true);
    else if (kind == 1)
        row.pinned = sc_doc_object(doc, json, "pinned");
    else
        read_comparison(in, json, &row);
    if (row.captures && !row.captures[0])
        sc_doc_fail(doc, json, "it names no capture");
    return row;
}

static void check_apart(const reader *in, const cJSON *json, const sc_row *row) {
    for (size_t i = 0; i < in->manifest->rows.count; i++) {
        const sc_row *earlier = &in->manifest->rows.items[i];
        if (strcmp(earlier->name, row->name) == 0)
            sc_doc_fail(in->doc, json, "two rows are named \"%s\"", row->name);
        if (row->golden && g_strcmp0(earlier->golden, row->golden) == 0)
            sc_doc_fail(in->doc, json, "two rows have the golden %s", row->golden);
    }
}

static sc_manifest *load(cJSON *json, const char *path, const char *folder, sc_error *error) {
    g_autoptr(sc_manifest) manifest = g_new0(sc_manifest, 1);
    manifest->json = json;
    manifest->path = path;
    manifest->folder = sc_arena_text(&manifest->arena, folder);
    sc_doc doc = {path ? path : "the built-in suite", json, error};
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
        check_apart(&in, entry, &row);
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
    g_free(manifest->rows.items);
    g_free(manifest->unchosen_rows.items);
    sc_arena_free(&manifest->arena);
    g_free(manifest);
}

static void add_row_inputs(const sc_row *row, sc_output_rules *rules) {
    for (const char *const *path = row->captures; path && *path; path++)
        sc_output_rules_add_input(rules, *path);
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

static bool has_tag(const sc_row *row, const char *tag) {
    tag += *tag == '!';
    bool has = g_ascii_strcasecmp(row->system, tag) == 0;
    for (const char *const *own = row->tags; *own; own++)
        has |= g_ascii_strcasecmp(*own, tag) == 0;
    return has;
}

static bool has_name(const sc_row *row, const char *name) {
    return g_pattern_match_simple(name, row->name) || g_strcmp0(name, row->family) == 0;
}

static bool is_chosen(const sc_row *row, sc_texts texts,
                      bool (*fits)(const sc_row *, const char *)) {
    bool any_asked = false, is_asked = false;
    for (size_t i = 0; i < texts.count; i++) {
        bool is_refusal = fits == has_tag && texts.items[i][0] == '!';
        if (is_refusal && fits(row, texts.items[i]))
            return false;
        any_asked |= !is_refusal;
        is_asked |= fits(row, texts.items[i]);
    }
    return is_asked || !any_asked;
}

static void check_each_fits(const sc_manifest *manifest, sc_texts texts, const char *what,
                            bool (*fits)(const sc_row *, const char *), sc_error *error) {
    for (size_t i = 0; i < texts.count; i++) {
        bool any = false;
        for (size_t row = 0; row < manifest->rows.count; row++)
            any |= fits(&manifest->rows.items[row], texts.items[i]);
        if (!any)
            sc_fail(error, "no row has the %s \"%s\"; see `simctl check --list`", what,
                    texts.items[i]);
    }
}

bool sc_manifest_select(sc_manifest *manifest, sc_texts tags, sc_texts names, sc_error *error) {
    check_each_fits(manifest, tags, "tag", has_tag, error);
    check_each_fits(manifest, names, "name", has_name, error);
    size_t kept = 0;
    for (size_t i = 0; i < manifest->rows.count; i++) {
        sc_row row = manifest->rows.items[i];
        if (is_chosen(&row, tags, has_tag) && is_chosen(&row, names, has_name))
            manifest->rows.items[kept++] = row;
        else
            SC_PUSH(manifest->unchosen_rows, row);
    }
    manifest->rows.count = kept;
    if (kept == 0)
        sc_fail(error, "those tags and names together leave no row");
    return !sc_failed(error);
}
