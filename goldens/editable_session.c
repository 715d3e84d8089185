#include "goldens/editable_session.h"

#include "corpus/files.h"
#include "replay/session/session.h"

// Is called for a field of `holder` that holds a path, and may replace it.
typedef void path_visitor(cJSON *holder, const char *key, void *context);

void sc_json_put(cJSON *object, const char *key, cJSON *value) {
    if (sc_json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

// Visits each path that a session refers to: the header's save, and each line's build.
static void each_path(sc_editable_session *session, path_visitor *visit, void *context) {
    cJSON *world = cJSON_GetObjectItemCaseSensitive(session->header, "world");
    if (sc_json_get_text(world, "save"))
        visit(world, "save", context);
    for (size_t i = 0; i < session->lines.count; i++)
        if (sc_json_get_text(session->lines.items[i].json, "build"))
            visit(session->lines.items[i].json, "build", context);
}

static void make_absolute(cJSON *holder, const char *key, void *context) {
    const char *const *file = context;
    g_autofree char *beside = sc_path_beside(*file, sc_json_get_text(holder, key));
    g_autofree char *path = sc_absolute_path(beside);
    sc_json_put(holder, key, cJSON_CreateString(path));
}

// The file is read twice: by the replay's reader, which validates it, and then as plain JSON. A
// pipe is empty the second time.
sc_editable_session *sc_editable_session_read(const char *path, sc_error *error) {
    g_autoptr(sc_session) parsed = sc_session_read(path, error);
    g_autoptr(GString) text = parsed ? sc_read_text(path, error) : NULL;
    if (!text)
        return NULL;
    g_autoptr(sc_editable_session) session = g_new0(sc_editable_session, 1);
    g_autoptr(GString) line = g_string_new("");
    session->path = path;
    for (sc_lines lines = sc_lines_of(text->str, text->len); sc_next_line(&lines, line);) {
        cJSON *json = sc_json_parse(line->str, line->len, path, lines.number, error);
        if (session->header)
            SC_PUSH_IN(&session->arena, session->lines,
                       (sc_editable_session_line){json, lines.number});
        else
            session->header = json;
    }
    if (!session->header)
        sc_fail(error, "%s: it must be a file that can be read twice", path);
    if (sc_failed(error))
        return NULL;
    sc_json_put(session->header, "ticks", cJSON_CreateNumber(parsed->ticks));
    // Some lines imply the patch order. They may be dropped later, so the header must state it.
    if (parsed->order == SC_ORDER_PATCH)
        sc_json_put(session->header, "order", cJSON_CreateString("patch"));
    each_path(session, make_absolute, &path);
    return g_steal_pointer(&session);
}

sc_editable_session *sc_editable_session_copy(const sc_editable_session *session) {
    sc_editable_session *copy = g_new0(sc_editable_session, 1);
    copy->path = session->path;
    copy->header = cJSON_Duplicate(session->header, true);
    for (size_t i = 0; i < session->lines.count; i++)
        SC_PUSH_IN(&copy->arena, copy->lines,
                   (sc_editable_session_line){cJSON_Duplicate(session->lines.items[i].json, true),
                                              session->lines.items[i].number});
    return copy;
}

void sc_editable_session_free(sc_editable_session *session) {
    if (!session)
        return;
    for (size_t i = 0; i < session->lines.count; i++)
        cJSON_Delete(session->lines.items[i].json);
    cJSON_Delete(session->header);
    sc_arena_free(&session->arena);
    g_free(session);
}

static void make_relative(cJSON *holder, const char *key, void *context) {
    const char *const *file = context;
    g_autofree char *path = sc_path_from(*file, sc_json_get_text(holder, key));
    sc_json_put(holder, key, cJSON_CreateString(path));
}

static void append_line(GString *text, const cJSON *json) {
    g_autofree char *line = sc_json_print(json);
    g_string_append_c(g_string_append(text, line), '\n');
}

// Returns the text of the session, with its paths relative to a file at `path`. If that is NULL,
// they stay absolute.
static GString *text_of(const sc_editable_session *session, const char *path) {
    g_autoptr(sc_editable_session) copy = sc_editable_session_copy(session);
    GString *text = g_string_new("");
    if (path)
        each_path(copy, make_relative, &path);
    append_line(text, copy->header);
    for (size_t i = 0; i < copy->lines.count; i++)
        append_line(text, copy->lines.items[i].json);
    return text;
}

bool sc_editable_session_write(const sc_editable_session *session, const char *path,
                               sc_error *error) {
    g_autoptr(GString) text = text_of(session, path);
    return sc_write_file_atomically(path, text, error);
}

// A session's paths are resolved from the folder that it is named in, even if that name is a
// symlink. So they are made relative to the output's name, and not to where it leads.
bool sc_editable_session_output(const sc_editable_session *session, sc_output *output,
                                sc_error *error) {
    g_autoptr(GString) text =
        text_of(session, sc_output_path(output) ? sc_output_name(output) : NULL);
    return sc_output_write(output, text->str, text->len, error);
}

static void add_input(cJSON *holder, const char *key, void *rules) {
    sc_output_rules_add_input(rules, sc_json_get_text(holder, key));
}

void sc_editable_session_add_inputs(sc_editable_session *session, sc_output_rules *rules) {
    sc_output_rules_add_input(rules, session->path);
    each_path(session, add_input, rules);
}

typedef struct {
    const char *session_path;
    GPtrArray *copied; // the paths that have been copied so far
    sc_error *error;
} file_copier;

// Each distinct file gets a numbered folder, since two may have the same name.
static void copy_file(cJSON *holder, const char *key, void *context) {
    file_copier *self = context;
    const char *path = sc_json_get_text(holder, key);
    guint index = self->copied->len;
    bool is_new = !g_ptr_array_find_with_equal_func(self->copied, path, g_str_equal, &index);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *copy = g_strdup_printf("%s.files/%u/%s", self->session_path, index + 1, name);
    if (is_new) {
        g_ptr_array_add(self->copied, g_strdup(path));
        sc_copy_tree(path, copy, self->error);
    }
    sc_json_put(holder, key, cJSON_CreateString(copy));
}

bool sc_editable_session_write_with_files(const sc_editable_session *session, const char *path,
                                          sc_error *error) {
    g_autoptr(sc_editable_session) copy = sc_editable_session_copy(session);
    g_autoptr(GPtrArray) copied = g_ptr_array_new_with_free_func(g_free);
    each_path(copy, copy_file, &(file_copier){path, copied, error});
    return sc_make_folder_for(path, error) && sc_editable_session_write(copy, path, error);
}
