// The lines of a scenario's output, and values as the game prints them.
#include "replay/scenario/subjects.h"

#include "sim/item/components.h"

static void add_line(sc_scenario *self, const char *text, const char *gap) {
    sc_scenario_output *output = self->output;
    self->output_bytes += (int64_t)(strlen(text) + sizeof(sc_printed_line));
    if (self->output_bytes > SC_MAX_SCENARIO_OUTPUT_BYTES)
        sc_fail(self->error, "it prints more than the limit of %d bytes",
                SC_MAX_SCENARIO_OUTPUT_BYTES);
    if (!sc_scenario_is_ok(self))
        return;
    SC_PUSH_IN(&output->arena, output->lines,
               (sc_printed_line){.text = sc_arena_text(&output->arena, text),
                                 .gap = gap ? sc_arena_text(&output->arena, gap) : NULL,
                                 .line = self->line_number,
                                 .tick = self->ticks,
                                 .is_watched = self->is_watching});
}

void sc_print_line(sc_scenario *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_line(self, text, NULL);
}

void sc_print_gap(sc_scenario *self, const char *start, const char *what) {
    add_line(self, start, what);
}

const char *sc_scenario_text(sc_scenario *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sc_arena_text(&self->scratch, text);
}

// Finds the fewest digits that read back as the positive value, and returns its power of ten.
static int shortest_digits(double value, bool is_float, char digits[G_ASCII_DTOSTR_BUF_SIZE]) {
    for (int decimals = is_float ? FLT_DIG - 1 : DBL_DIG - 1;; decimals++) {
        char format[16];
        g_snprintf(format, sizeof format, "%%.%de", decimals);
        double back =
            g_ascii_strtod(g_ascii_formatd(digits, G_ASCII_DTOSTR_BUF_SIZE, format, value), NULL);
        if (is_float ? (float)back == (float)value : back == value)
            break;
    }
    char *end = strchr(digits, 'e');
    int exponent = (int)g_ascii_strtoll(end + 1, NULL, 10);
    while (end[-1] == '0')
        end--;
    *end = '\0';
    memmove(digits + 1, digits + 2, strlen(digits + 1));
    return exponent;
}

// Java writes an exponent below 0.001 and from 10,000,000 on, and always a digit after the point.
static const char *number_text(sc_scenario *self, double value, bool is_float) {
    const char *sign = signbit(value) ? "-" : "";
    if (isnan(value))
        return "NaN";
    if (isinf(value) || value == 0)
        return sc_scenario_text(self, "%s%s", sign, value == 0 ? "0.0" : "Infinity");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    int exponent = shortest_digits(fabs(value), is_float, digits), count = (int)strlen(digits);
    if (exponent < -3 || exponent >= 7)
        return sc_scenario_text(self, "%s%c.%sE%d", sign, digits[0], count > 1 ? digits + 1 : "0",
                                exponent);
    if (exponent < 0)
        return sc_scenario_text(self, "%s0.%.*s%s", sign, -exponent - 1, "00", digits);
    if (count <= exponent + 1)
        return sc_scenario_text(self, "%s%s%.*s.0", sign, digits, exponent + 1 - count, "000000");
    return sc_scenario_text(self, "%s%.*s.%s", sign, exponent + 1, digits, digits + exponent + 1);
}

const char *sc_double_text(sc_scenario *self, double value) {
    return number_text(self, value, false);
}

const char *sc_float_text(sc_scenario *self, float value) {
    return number_text(self, value, true);
}

const char *sc_vec_text(sc_scenario *self, sc_vec value) {
    return sc_scenario_text(self, "%s,%s,%s", sc_double_text(self, value.x),
                            sc_double_text(self, value.y), sc_double_text(self, value.z));
}

const char *sc_state_text(sc_scenario *self, sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_state_append_name(name, state);
    return sc_arena_text(&self->scratch, name->str);
}

// The game quotes a string with the kind of quote that does not come first in it.
static void append_quoted(GString *out, const char *text) {
    char quote = text[strcspn(text, "\"'")] == '"' ? '\'' : '"';
    g_string_append_c(out, quote);
    for (; *text; text++) {
        if (*text == quote || *text == '\\' || *text == '\n')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text == '\n' ? 'n' : *text);
    }
    g_string_append_c(out, quote);
}

static bool needs_quotes(const char *key) {
    return !*key || !strchr(G_CSET_A_2_Z G_CSET_a_2_z "._", *key) ||
           key[strspn(key, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._+-")] ||
           g_ascii_strcasecmp(key, "true") == 0 || g_ascii_strcasecmp(key, "false") == 0;
}

static int by_key(const void *a, const void *b, void *context) {
    return strcmp((*(const sc_nbt *const *)a)->name, (*(const sc_nbt *const *)b)->name);
}

static void append_tag(sc_scenario *self, GString *out, const sc_nbt *tag, bool quotes_keys);

static void append_children(sc_scenario *self, GString *out, const sc_nbt *tag, bool quotes_keys) {
    bool is_list = tag->type == SC_NBT_LIST;
    SC_AUTO SC_LIST(const sc_nbt *) children = {0};
    SC_NBT_EACH (child, tag) {
        // A list of mixed types keeps each element in a compound, under the name "".
        const sc_nbt *wrapped = is_list && child->count == 1 ? sc_nbt_child(child, "") : NULL;
        SC_PUSH(children, wrapped && child->type == SC_NBT_COMPOUND ? wrapped : child);
    }
    SC_SORT(children, by_key);
    g_string_append_c(out, is_list ? '[' : '{');
    for (size_t i = 0; i < children.count; i++) {
        const char *key = children.items[i]->name;
        g_string_append(out, i > 0 ? "," : "");
        if (!is_list && quotes_keys && needs_quotes(key))
            append_quoted(out, key);
        else if (!is_list)
            g_string_append(out, key);
        append_tag(self, g_string_append(out, is_list ? "" : ":"), children.items[i], quotes_keys);
    }
    g_string_append_c(out, is_list ? ']' : '}');
}

static void append_tag(sc_scenario *self, GString *out, const sc_nbt *tag, bool quotes_keys) {
    static const char *const suffixes[SC_NBT_LONG_ARRAY + 1] = {
        [SC_NBT_BYTE] = "b",       [SC_NBT_SHORT] = "s",    [SC_NBT_INT] = "",
        [SC_NBT_LONG] = "L",       [SC_NBT_FLOAT] = "f",    [SC_NBT_DOUBLE] = "d",
        [SC_NBT_BYTE_ARRAY] = "B", [SC_NBT_INT_ARRAY] = "", [SC_NBT_LONG_ARRAY] = "L"};
    const char *suffix = suffixes[tag->type];
    if (tag->type == SC_NBT_STRING) {
        append_quoted(out, tag->text);
    } else if (!suffix) {
        append_children(self, out, tag, quotes_keys);
    } else if (sc_nbt_is_array(tag->type)) {
        g_string_append_printf(out, "[%s;", *suffix ? suffix : "I");
        for (size_t i = 0; i < tag->count; i++)
            g_string_append_printf(out, "%s%" G_GINT64_FORMAT "%s", i > 0 ? "," : "",
                                   sc_nbt_element(tag, i), suffix);
        g_string_append_c(out, ']');
    } else if (tag->type >= SC_NBT_FLOAT) {
        g_string_append(out, number_text(self, sc_nbt_number(tag), tag->type == SC_NBT_FLOAT));
        g_string_append(out, suffix);
    } else {
        g_string_append_printf(out, "%" G_GINT64_FORMAT "%s", tag->integer, suffix);
    }
}

const char *sc_snbt_text(sc_scenario *self, const sc_nbt *tag, bool quotes_keys) {
    g_autoptr(GString) out = g_string_new("");
    append_tag(self, out, tag, quotes_keys);
    return sc_arena_text(&self->scratch, out->str);
}

const char *sc_stack_text(sc_scenario *self, sc_stack stack, bool with_components) {
    sc_component_pool *pool = &self->server->components;
    if (!stack.count)
        return "empty";
    const sc_nbt *own = sc_nbt_child(sc_stack_to_nbt(pool, stack, &self->scratch), "components");
    int32_t wear = own && sc_max_damage(pool, stack) ? sc_stack_damage(pool, stack) : 0;
    return sc_scenario_text(self, "minecraft:%s*%d%s%s", sc_items[stack.item].name, stack.count,
                            wear ? sc_scenario_text(self, "/dmg=%d", wear) : "",
                            own && with_components ? sc_snbt_text(self, own, false) : "");
}

void sc_show_text(sc_scenario *self, const char *key, const char *value) {
    g_string_append_printf(self->text, " %s=%s", key, value);
}

void sc_show_int(sc_scenario *self, const char *key, int64_t value) {
    g_string_append_printf(self->text, " %s=%" G_GINT64_FORMAT, key, value);
}

void sc_show_flag(sc_scenario *self, const char *key, bool value) {
    sc_show_int(self, key, value);
}

void sc_show_float(sc_scenario *self, const char *key, float value) {
    sc_show_text(self, key, sc_float_text(self, value));
}

void sc_show_double(sc_scenario *self, const char *key, double value) {
    sc_show_text(self, key, sc_double_text(self, value));
}
