#include "goldens/editable_session.h"

#include "corpus/files.h"
#include "replay/session/session.h"

typedef void path_change(cJSON *holder, const char *key, void *context);

void sc_json_put(cJSON *object, const char *key, cJSON *value) {
    if (sc_json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

static void each_path(sc_editable_session *script, path_change *change, void *context) {
    cJSON *world = cJSON_GetObjectItemCaseSensitive(script->header, "world");
    if (sc_json_words(world, "save"))
        change(world, "save", context);
    for (size_t i = 0; i < script->lines.count; i++)
        if (sc_json_words(script->lines.items[i].json, "build"))
            change(script->lines.items[i].json, "build", context);
}

static void make_absolute(cJSON *holder, const char *key, void *file) {
    g_autofree char *beside = sc_path_beside(file, sc_json_words(holder, key));
    g_autofree char *path = sc_absolute_path(beside);
    sc_json_put(holder, key, cJSON_CreateString(path));
}

sc_editable_session *sc_editable_session_read(const char *path, sc_error *error) {
    g_autoptr(sc_session) session = sc_session_read(path, error);
    g_autoptr(GString) text = session ? sc_read_text(path, error) : NULL;
    if (!text)
        return NULL;
    g_autoptr(sc_editable_session) script = g_new0(sc_editable_session, 1);
    g_autoptr(GString) line = g_string_new("");
    script->path = path;
    for (sc_lines lines = sc_lines_of(text->str, text->len); sc_next_line(&lines, line);) {
        cJSON *json = sc_json_parse(line->str, line->len, path, lines.number, error);
        if (script->header)
            SC_PUSH(script->lines, (sc_editable_session_line){json, lines.number});
        else
            script->header = json;
    }
    if (!script->header)
        sc_fail(error, "%s: it must be a file that can be read twice", path);
    if (sc_failed(error))
        return NULL;
    sc_json_put(script->header, "ticks", cJSON_CreateNumber(session->ticks));
    // The lines that imply the order may be dropped later.
    if (session->order == SC_ORDER_PATCH)
        sc_json_put(script->header, "order", cJSON_CreateString("patch"));
    each_path(script, make_absolute, (void *)path);
    return g_steal_pointer(&script);
}

sc_editable_session *sc_editable_session_copy(const sc_editable_session *script) {
    sc_editable_session *copy = g_new0(sc_editable_session, 1);
    copy->path = script->path;
    copy->header = cJSON_Duplicate(script->header, true);
    for (size_t i = 0; i < script->lines.count; i++)
        SC_PUSH(copy->lines,
                (sc_editable_session_line){cJSON_Duplicate(script->lines.items[i].json, true),
                                           script->lines.items[i].number});
    return copy;
}

void sc_editable_session_free(sc_editable_session *script) {
    if (!script)
        return;
    for (size_t i = 0; i < script->lines.count; i++)
        cJSON_Delete(script->lines.items[i].json);
    cJSON_Delete(script->header);
    g_free(script->lines.items);
    g_free(script);
}

static void make_relative(cJSON *holder, const char *key, void *file) {
    g_autofree char *path = sc_path_from(file, sc_json_words(holder, key));
    sc_json_put(holder, key, cJSON_CreateString(path));
}

static void append_line(GString *text, const cJSON *json) {
    g_autofree char *line = sc_json_print(json);
    g_string_append_c(g_string_append(text, line), '\n');
}

// With its paths as seen from a file at `path`; or absolute, if that is NULL.
static GString *text_of(const sc_editable_session *script, const char *path) {
    g_autoptr(sc_editable_session) copy = sc_editable_session_copy(script);
    GString *text = g_string_new("");
    if (path)
        each_path(copy, make_relative, (void *)path);
    append_line(text, copy->header);
    for (size_t i = 0; i < copy->lines.count; i++)
        append_line(text, copy->lines.items[i].json);
    return text;
}

bool sc_editable_session_write(const sc_editable_session *script, const char *path,
                               sc_error *error) {
    g_autoptr(GString) text = text_of(script, path);
    return sc_write_whole(path, text, error);
}

// A session is read from the folder that it is named in, even if that name is a symlink.
bool sc_editable_session_output(const sc_editable_session *script, sc_output *output,
                                sc_error *error) {
    g_autoptr(GString) text =
        text_of(script, sc_output_path(output) ? sc_output_name(output) : NULL);
    return sc_output_write(output, text->str, text->len, error);
}

static void add_input(cJSON *holder, const char *key, void *rules) {
    sc_output_rules_add_input(rules, sc_json_words(holder, key));
}

void sc_editable_session_add_inputs(sc_editable_session *script, sc_output_rules *rules) {
    sc_output_rules_add_input(rules, script->path);
    each_path(script, add_input, rules);
}

typedef struct {
    const char *session_path;
    GPtrArray *copied;
    sc_error *error;
} gathering;

static void gather(cJSON *holder, const char *key, void *context) {
    gathering *self = context;
    const char *path = sc_json_words(holder, key);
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

bool sc_editable_session_write_with_files(const sc_editable_session *script, const char *path,
                                          sc_error *error) {
    g_autoptr(sc_editable_session) copy = sc_editable_session_copy(script);
    g_autoptr(GPtrArray) copied = g_ptr_array_new_with_free_func(g_free);
    each_path(copy, gather, &(gathering){path, copied, error});
    return sc_make_folder_for(path, error) && sc_editable_session_write(copy, path, error);
}
