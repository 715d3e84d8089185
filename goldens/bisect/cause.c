#include "goldens/bisect/cause.h"

#include "corpus/files.h"
#include "goldens/editable_session.h"
#include "replay/session/session.h"

static const char *text_of(const cJSON *json, const char *key) {
    const char *text = sc_json_get_text(json, key);
    return text ? text : "?";
}

// Describes the `cause` of a trace line: the input, tick or event that was being run.
static void append_cause(GString *out, const cJSON *cause) {
    const cJSON *at = sc_json_get(cause, "at");
    g_autofree char *did = g_strdelimit(g_strdup(text_of(cause, "did")), "_", ' ');
    g_string_append_printf(out, "the %s", did);
    if (sc_json_get(cause, "line"))
        g_string_append_printf(out, " on line %d", sc_json_get_int(cause, "line"));
    if (sc_json_get(cause, "type"))
        g_string_append_printf(out, " %s", text_of(cause, "type"));
    if (cJSON_GetArraySize(at) == 3)
        g_string_append_printf(out, " at (%d, %d, %d)", at->child->valueint,
                               at->child->next->valueint, at->child->next->next->valueint);
    if (sc_json_get(cause, "source"))
        g_string_append_printf(out, " from %s", text_of(cause, "source"));
}

// Describes a trace line that either schedules a tick or changes a block.
static char *describe_write(const cJSON *line) {
    GString *out = g_string_new("");
    if (sc_json_get(line, "cause"))
        append_cause(out, sc_json_get(line, "cause"));
    else
        g_string_append_printf(out, "the phase %s", text_of(line, "phase"));
    if (sc_json_get(line, "delay"))
        g_string_append_printf(out, " scheduled a tick with delay %d",
                               sc_json_get_int(line, "delay"));
    else
        g_string_append_printf(out, " changed %s to %s", text_of(line, "from"),
                               text_of(line, "block"));
    return g_string_free(out, false);
}

static bool is_at(const cJSON *line, sc_pos pos) {
    g_autoptr(cJSON) at = cJSON_CreateIntArray((int[]){pos.x, pos.y, pos.z}, 3);
    return cJSON_Compare(sc_json_get(line, "at"), at, true);
}

// The cause is the last matching line of the trace, since that is the write that stood. Block
// entities and entities are not traced, so for those the last change to the block is all that can
// be told.
char *sc_cause_in_trace(const char *trace_path, const sc_difference *where) {
    sc_error unread = {0};
    g_autoptr(GString) text = sc_read_text(trace_path, &unread);
    if (!text || !where->has_pos)
        return NULL;
    bool is_of_ticks = strcmp(where->subject, "ticks") == 0;
    const char *wanted = is_of_ticks ? "schedule" : "change";
    g_autoptr(GString) line = g_string_new("");
    char *cause = NULL;
    for (sc_lines lines = sc_lines_of(text->str, text->len); sc_next_line(&lines, line);) {
        g_autoptr(cJSON) json = sc_json_parse(line->str, line->len, trace_path, 1, &unread);
        if (!is_at(json, where->pos) || strcmp(text_of(json, "did"), wanted) != 0)
            continue;
        g_free(cause);
        cause = describe_write(json);
    }
    if (cause)
        return cause;
    return g_strdup(is_of_ticks ? "nothing scheduled a tick there in that tick"
                                : "nothing changed that block in that tick");
}

// Runs `simctl show block` with its output going to `path`. Returns that output, or NULL if the
// side cannot give it.
static cJSON *ask_history(const sc_side *side, const sc_difference *where, sc_status status,
                          const char *path, sc_error *error) {
    if (!side->program || side->job.kind != SC_JOB_GEN)
        return NULL;
    g_autoptr(GPtrArray) argv =
        sc_argv_create(side->program, "show", "block", "--format=json", NULL);
    sc_argv_add_all(argv, side->job.show_argv);
    sc_argv_add(argv, "--at=%d,%d,%d", where->pos.x, where->pos.y, where->pos.z);
    sc_argv_add(argv, "--dimension=%s", where->dimension);
    sc_argv_add(argv, "--status=%s", sc_status_name(MAX(status, SC_STATUS_FEATURES)));
    sc_launch_options launch = {side->job.folder, path, "/dev/null", side->job.timeout_seconds};
    sc_error unread = {0};
    bool has_answered = sc_exited_with(sc_run_program(sc_argv_items(argv), launch, error), 0);
    g_autoptr(GString) text = has_answered ? sc_read_text(path, &unread) : NULL;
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

// Describes an entry of a block's history. Those of features and structures name the chunk that
// placed them, and those of the terrain's steps do not.
static char *describe_entry(const cJSON *entry, const char *prefix) {
    const cJSON *chunk = sc_json_get(entry, "chunk");
    if (cJSON_GetArraySize(chunk) != 2)
        return g_strdup_printf("%sthe %s step left %s", prefix, text_of(entry, "name"),
                               text_of(entry, "state"));
    return g_strdup_printf("%sthe %s %s of chunk (%d, %d) wrote %s", prefix, text_of(entry, "kind"),
                           text_of(entry, "name"), chunk->child->valueint,
                           chunk->child->next->valueint, text_of(entry, "state"));
}

void sc_causes_in_generation(const sc_side sides[2], const sc_difference *where, sc_status status,
                             const char *folder, char *causes[2], sc_error *error) {
    cJSON *answers[2];
    const cJSON *histories[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s.block.json", folder, i ? "actual" : "expected");
        answers[i] = ask_history(&sides[i], where, status, path, error);
        histories[i] = sc_json_get(answers[i], "history");
    }
    int shared = 0;
    while (is_same_write(cJSON_GetArrayItem(histories[0], shared),
                         cJSON_GetArrayItem(histories[1], shared)))
        shared++;
    for (int i = 0; i < 2; i++) {
        int count = cJSON_GetArraySize(histories[i]);
        if (count == 0)
            continue;
        // With nothing to compare with, or no write of its own, a side names its last write.
        const cJSON *last = cJSON_GetArrayItem(histories[i], count - 1);
        if (!histories[1 - i])
            causes[i] = describe_entry(last, "");
        else if (shared < count)
            causes[i] = describe_entry(cJSON_GetArrayItem(histories[i], shared), "");
        else
            causes[i] = describe_entry(last, "nothing wrote it since ");
    }
    cJSON_Delete(answers[0]);
    cJSON_Delete(answers[1]);
}
