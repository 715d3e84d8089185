#include "goldens/bisect/cause.h"

#include "corpus/files.h"
#include "goldens/editable_session.h"
#include "replay/session/session.h"

static const char *text_of(const cJSON *json, const char *key) {
    const char *text = sc_json_words(json, key);
    return text ? text : "?";
}

static void append_work(GString *out, const cJSON *work) {
    const cJSON *at = sc_json_get(work, "at");
    g_autofree char *did = g_strdelimit(g_strdup(text_of(work, "did")), "_", ' ');
    g_string_append_printf(out, "the %s", did);
    if (sc_json_get(work, "line"))
        g_string_append_printf(out, " on line %d", sc_json_whole(work, "line"));
    if (sc_json_get(work, "type"))
        g_string_append_printf(out, " %s", text_of(work, "type"));
    if (cJSON_GetArraySize(at) == 3)
        g_string_append_printf(out, " at (%d, %d, %d)", at->child->valueint,
                               at->child->next->valueint, at->child->next->next->valueint);
    if (sc_json_get(work, "source"))
        g_string_append_printf(out, " from %s", text_of(work, "source"));
}

static char *describe_write(const cJSON *line) {
    GString *out = g_string_new("");
    if (sc_json_get(line, "cause"))
        append_work(out, sc_json_get(line, "cause"));
    else
        g_string_append_printf(out, "the phase %s", text_of(line, "phase"));
    if (sc_json_get(line, "delay"))
        g_string_append_printf(out, " scheduled a tick with delay %d",
                               sc_json_whole(line, "delay"));
    else
        g_string_append_printf(out, " changed %s to %s", text_of(line, "from"),
                               text_of(line, "block"));
    return g_string_free(out, false);
}

static bool is_at(const cJSON *line, sc_pos pos) {
    g_autoptr(cJSON) at = cJSON_CreateIntArray((int[]){pos.x, pos.y, pos.z}, 3);
    return cJSON_Compare(sc_json_get(line, "at"), at, true);
}

// The last write is the one that stood. A block entity or an entity is not traced, so for those the
// last work on that block is all that can be told.
char *sc_cause_in_trace(const char *trace_path, const sc_difference *where) {
    sc_error unread = {0};
    g_autoptr(GString) text = sc_read_text(trace_path, &unread);
    if (!text || !where->has_pos)
        return NULL;
    const char *wanted = strcmp(where->subject, "ticks") == 0 ? "schedule" : "change";
    g_autoptr(GString) line = g_string_new("");
    char *cause = NULL;
    for (sc_lines lines = sc_lines_of(text->str, text->len); sc_next_line(&lines, line);) {
        g_autoptr(cJSON) json = sc_json_parse(line->str, line->len, trace_path, 1, &unread);
        if (!is_at(json, where->pos) || strcmp(text_of(json, "did"), wanted) != 0)
            continue;
        g_free(cause);
        cause = describe_write(json);
    }
    return cause ? cause
                 : g_strdup(*wanted == 's' ? "nothing scheduled a tick there in that tick"
                                           : "nothing changed that block in that tick");
}

static cJSON *ask_history(const sc_side *side, const sc_difference *where, sc_status status,
                          const char *path, sc_error *error) {
    if (!side->program || side->job.kind != SC_JOB_GEN)
        return NULL;
    g_autoptr(GPtrArray) words = sc_words(side->program, "show", "block", "--format=json", NULL);
    sc_words_add_all(words, side->job.show_words);
    sc_words_add(words, "--at=%d,%d,%d", where->pos.x, where->pos.y, where->pos.z);
    sc_words_add(words, "--dimension=%s", where->dimension);
    sc_words_add(words, "--status=%s", sc_status_name(MAX(status, SC_STATUS_FEATURES)));
    sc_launch launch = {side->job.folder, path, "/dev/null", side->job.timeout_seconds};
    sc_error unread = {0};
    g_autoptr(GString) text = sc_exited_with(sc_run_program(sc_words_of(words), launch, error), 0)
                                  ? sc_read_text(path, &unread)
                                  : NULL;
    if (!text)
        sc_remove_tree(path);
    return text ? sc_json_parse(text->str, text->len, path, 1, &unread) : NULL;
}

static bool is_same_write(const cJSON *a, const cJSON *b) {
    const cJSON *chunk = sc_json_get(a, "chunk");
    return a && b && strcmp(text_of(a, "name"), text_of(b, "name")) == 0 &&
           strcmp(text_of(a, "state"), text_of(b, "state")) == 0 &&
           (!chunk || cJSON_Compare(chunk, sc_json_get(b, "chunk"), true));
}

static char *describe_entry(const cJSON *entry, const char *before) {
    const cJSON *chunk = sc_json_get(entry, "chunk");
    if (cJSON_GetArraySize(chunk) != 2)
        return g_strdup_printf("%sthe %s step left %s", before, text_of(entry, "name"),
                               text_of(entry, "state"));
    return g_strdup_printf("%sthe %s %s of chunk (%d, %d) wrote %s", before, text_of(entry, "kind"),
                           text_of(entry, "name"), chunk->child->valueint,
                           chunk->child->next->valueint, text_of(entry, "state"));
}

void sc_causes_in_generation(const sc_side sides[2], const sc_difference *where, sc_status status,
                             const char *folder, char *causes[2], sc_error *error) {
    cJSON *accounts[2];
    const cJSON *histories[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s.block.json", folder, i ? "actual" : "expected");
        accounts[i] = ask_history(&sides[i], where, status, path, error);
        histories[i] = sc_json_get(accounts[i], "history");
    }
    int shared = 0;
    while (is_same_write(cJSON_GetArrayItem(histories[0], shared),
                         cJSON_GetArrayItem(histories[1], shared)))
        shared++;
    for (int i = 0; i < 2; i++) {
        int count = cJSON_GetArraySize(histories[i]);
        bool has_own = histories[1 - i] && shared < count;
        if (count > 0)
            causes[i] =
                describe_entry(cJSON_GetArrayItem(histories[i], has_own ? shared : count - 1),
                               has_own || !histories[1 - i] ? "" : "nothing wrote it since ");
    }
    cJSON_Delete(accounts[0]);
    cJSON_Delete(accounts[1]);
}
