#include "sim/data/document.h"

#include "sim/base/random.h"
#include "sim/data/identifier.h"
#include "sim/data/modified_utf8.h"

#include <errno.h>
#include <string.h>

// cJSON holds numbers as doubles, which round whole numbers from 2^53 up, and most seeds are that
// large. If the text has such a "seed", this parses it again with the number in quotes.
static cJSON *with_exact_seeds(cJSON *json, const char *text, const char *end) {
    static const char key[] = "\"seed\"";
    g_autoptr(GString) quoted = NULL;
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), key, strlen(key)));) {
        bool is_escaped = at[-1] == '\\';
        at += strlen(key);
        while (g_ascii_isspace(*at))
            at++;
        if (is_escaped || *at != ':')
            continue;
        char *past = NULL;
        errno = 0;
        at++;
        int64_t seed = g_ascii_strtoll(at, &past, 10);
        if (errno || fabs((double)seed) < 0x1p53 || strchr(".eE", *past))
            continue;
        if (!quoted)
            quoted = g_string_new("");
        g_string_append_len(quoted, text, at - text);
        g_string_append_printf(quoted, "\"%" G_GINT64_FORMAT "\"", seed);
        text = past;
    }
    if (!quoted)
        return json;
    cJSON_Delete(json);
    g_string_append_len(quoted, text, end - text);
    return cJSON_ParseWithLength(quoted->str, quoted->len);
}

// cJSON would end a string at the escape for U+0000. This returns a copy of the text with each such
// escape replaced by SC_MODIFIED_NUL, or NULL if the text has none.
static GString *with_nuls_kept(const char *text, size_t size) {
    static const char escape[] = "\\u0000";
    const char *end = text + size;
    if (!memmem(text, size, escape, strlen(escape)))
        return NULL;
    GString *kept = g_string_sized_new(size);
    while (text < end) {
        size_t left = (size_t)(end - text), length = *text == '\\' ? MIN(left, 2) : 1;
        if (left >= strlen(escape) && memcmp(text, escape, strlen(escape)) == 0) {
            g_string_append(kept, SC_MODIFIED_NUL);
            length = strlen(escape);
        } else {
            g_string_append_len(kept, text, (gssize)length);
        }
        text += length;
    }
    return kept;
}

cJSON *sc_json_parse(const char *text, size_t size, const char *file, int first_line,
                     sc_error *error) {
    g_autoptr(GString) kept = with_nuls_kept(text, size);
    if (kept) {
        text = kept->str;
        size = kept->len;
    }
    const char *end = text;
    cJSON *json = cJSON_ParseWithLengthOpts(text, size, &end, false);
    while (json && end < text + size && g_ascii_isspace(*end))
        end++;
    if (json && end == text + size)
        return cJSON_IsObject(json) ? with_exact_seeds(json, text, end) : json;
    cJSON_Delete(json);
    int line = first_line, column = 1;
    for (const char *at = text; at < end; at++) {
        if (*at == '\n') {
            line++;
            column = 1;
        } else {
            column++;
        }
    }
    sc_fail(error, "%s:%d: not valid JSON at column %d%s", file, line, column,
            memchr(text, '\0', size) ? " (it holds zero bytes: save it as UTF-8)" : "");
    return NULL;
}

char *sc_json_print(const cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    if (!printed)
        return NULL;
    GString *copy = g_string_new(printed);
    cJSON_free(printed);
    g_string_replace(copy, SC_MODIFIED_NUL, "\\u0000", 0);
    return g_string_free(copy, false);
}

char *sc_json_print_utf8(const cJSON *json) {
    g_autofree char *text = sc_json_print(json);
    return g_utf8_make_valid(text, -1);
}

// Appends the path to a node, such as `pools[0].entries`. Nodes do not know their parents, so the
// path is searched for, which is done only on failure.
static bool find_place(const cJSON *from, const cJSON *node, GString *place) {
    if (from == node)
        return true;
    size_t length = place->len;
    int index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (cJSON_IsArray(from))
            g_string_append_printf(place, "[%d]", index);
        else
            g_string_append_printf(place, "%s%s", length ? "." : "", child->string);
        if (find_place(child, node, place))
            return true;
        g_string_truncate(place, length);
    }
    return false;
}

G_GNUC_PRINTF(4, 0)
static void record(const sc_doc *doc, const cJSON *node, sc_error_kind kind, const char *format,
                   va_list arguments) {
    enum { LONGEST_PLACE = 300 };
    if (sc_failed(doc->error))
        return;
    g_autoptr(GString) place = g_string_new("");
    find_place(doc->root, node, place);
    if (place->len > LONGEST_PLACE)
        g_string_prepend(g_string_erase(place, 0, (gssize)place->len - LONGEST_PLACE), "...");
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    sc_fail(doc->error, "%s: %s%s%s", doc->file, place->str, place->len ? ": " : "", cause);
    doc->error->kind = kind;
}

bool sc_doc_fail(const sc_doc *doc, const cJSON *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(doc, node, SC_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool sc_doc_unsupported(const sc_doc *doc, const cJSON *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(doc, node, SC_UNSUPPORTED, format, arguments);
    va_end(arguments);
    return false;
}

const cJSON *sc_json_get(const cJSON *object, const char *key) {
    if (!key)
        return object;
    return cJSON_IsObject(object) ? cJSON_GetObjectItem(object, key) : NULL;
}

const cJSON *sc_doc_field(const sc_doc *doc, const cJSON *object, const char *key) {
    const cJSON *field = sc_json_get(object, key);
    if (field)
        return field;
    if (cJSON_IsObject(object))
        sc_doc_fail(doc, object, "\"%s\" is missing", key);
    else
        sc_doc_fail(doc, object, "expected an object with \"%s\"", key ? key : "a value");
    return NULL;
}

static const cJSON *typed_field(const sc_doc *doc, const cJSON *object, const char *key, int types,
                                const char *expected) {
    const cJSON *field = sc_doc_field(doc, object, key);
    if (!field || (field->type & types))
        return field;
    sc_doc_fail(doc, field, "expected %s", expected);
    return NULL;
}

const cJSON *sc_doc_object(const sc_doc *doc, const cJSON *object, const char *key) {
    return typed_field(doc, object, key, cJSON_Object, "an object");
}

const cJSON *sc_doc_array(const sc_doc *doc, const cJSON *object, const char *key) {
    return typed_field(doc, object, key, cJSON_Array, "a list");
}

const char *sc_doc_text(const sc_doc *doc, const cJSON *object, const char *key) {
    const cJSON *field = typed_field(doc, object, key, cJSON_String, "text");
    return field ? field->valuestring : "";
}

double sc_doc_number(const sc_doc *doc, const cJSON *object, const char *key) {
    const cJSON *field = typed_field(doc, object, key, cJSON_Number, "a number");
    return field ? field->valuedouble : 0;
}

float sc_doc_float(const sc_doc *doc, const cJSON *object, const char *key) {
    return (float)sc_doc_number(doc, object, key);
}

int32_t sc_doc_int(const sc_doc *doc, const cJSON *object, const char *key, int32_t low,
                   int32_t high) {
    double value = sc_doc_number(doc, object, key);
    if (value >= low && value <= high && value == floor(value))
        return (int32_t)value;
    sc_doc_fail(doc, sc_json_get(object, key), "expected a whole number from %d to %d, not %.15g",
                low, high, value);
    return CLAMP(0, low, high);
}

bool sc_doc_bool(const sc_doc *doc, const cJSON *object, const char *key) {
    return cJSON_IsTrue(typed_field(doc, object, key, cJSON_True | cJSON_False, "true or false"));
}

bool sc_doc_flag(const sc_doc *doc, const cJSON *object, const char *key) {
    return sc_json_get(object, key) && sc_doc_bool(doc, object, key);
}

void sc_doc_ints(const sc_doc *doc, const cJSON *object, const char *key, int32_t limit,
                 int32_t *values, int count) {
    const cJSON *array = sc_doc_array(doc, object, key);
    if (cJSON_GetArraySize(array) != count)
        sc_doc_fail(doc, array, "expected a list of %d numbers", count);
    for (int i = 0; i < count; i++)
        values[i] = sc_doc_int(doc, cJSON_GetArrayItem(array, i), NULL, -limit, limit);
}

int sc_doc_choice(const sc_doc *doc, const cJSON *object, const char *key, const char *what,
                  const char *const *short_names, int count) {
    const char *text = sc_doc_text(doc, object, key);
    int index = sc_find_name(text, short_names, count);
    if (index < 0)
        sc_doc_fail(doc, sc_json_get(object, key), "unknown %s \"%s\"%s", what, text,
                    sc_guess_name(text, short_names, count).hint);
    return MAX(index, 0);
}

int64_t sc_doc_seed(const sc_doc *doc, const cJSON *object, const char *key) {
    const cJSON *field = typed_field(doc, object, key, cJSON_String | cJSON_Number, "a seed");
    if (!field)
        return 0;
    if (cJSON_IsString(field))
        return sc_parse_seed(field->valuestring);
    if (fabs(field->valuedouble) < 0x1p53 && field->valuedouble == floor(field->valuedouble))
        return (int64_t)field->valuedouble;
    sc_doc_fail(doc, field, "not a whole number of 64 bits, written in full; put a text in quotes");
    return 0;
}

const sc_game *sc_doc_game(const sc_doc *doc, const cJSON *object) {
    const cJSON *field = sc_json_get(object, "game");
    sc_error unknown = {0};
    const sc_game *game = field ? sc_game_named(sc_doc_text(doc, field, NULL), &unknown) : NULL;
    if (sc_failed(&unknown))
        sc_doc_fail(doc, field, "%s", unknown.message);
    return game;
}

cJSON *sc_json_add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
