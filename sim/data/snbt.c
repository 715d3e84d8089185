// A recursive-descent parser. Its functions always return a value; after an error they stop
// consuming input as soon as they can, and the caller looks at the error.
#include "sim/data/snbt.h"

#include "sim/base/list.h"
#include "sim/data/mixed_lists.h"

typedef struct {
    const char *next;
    sc_arena *arena;
    sc_error *error;
    size_t tags;
} reader;

static char peek(reader *in) {
    while (g_ascii_isspace(*in->next))
        in->next++;
    return *in->next;
}

static bool take(reader *in, char wanted) {
    bool is_there = peek(in) == wanted;
    if (is_there)
        in->next++;
    return is_there;
}

// Returns how many hexadecimal digits follow that letter in an escape.
static size_t escape_digits(char letter) {
    switch (letter) {
    case 'x': return 2;
    case 'u': return 4;
    case 'U': return 8;
    default: return 0;
    }
}

static void read_escape(reader *in, GString *text) {
    static const char letters[] = "btnfrs\\'\"", meanings[] = "\b\t\n\f\r \\'\"";
    const char *known = *in->next ? strchr(letters, *in->next) : NULL;
    size_t digits = escape_digits(*in->next);
    if (known) {
        g_string_append_c(text, meanings[known - letters]);
    } else if (digits && strspn(in->next + 1, "0123456789abcdefABCDEF") >= digits) {
        g_autofree char *number = g_strndup(in->next + 1, digits);
        gunichar point = (gunichar)g_ascii_strtoull(number, NULL, 16);
        if (point > 0x10FFFF)
            sc_fail(in->error, "U+%s is past the last character of Unicode", number);
        else if (point == 0)
            g_string_append(text, SC_MODIFIED_NUL);
        else
            g_string_append_unichar(text, point);
    } else {
        sc_fail(in->error, "unknown escape after \\");
        return;
    }
    in->next += 1 + digits;
}

static const char *read_text(reader *in) {
    g_autoptr(GString) text = g_string_new("");
    char quote = peek(in);
    if (quote == '"' || quote == '\'') {
        for (in->next++; *in->next && *in->next != quote && !sc_failed(in->error);) {
            if (*in->next++ == '\\')
                read_escape(in, text);
            else
                g_string_append_c(text, in->next[-1]);
        }
        if (!take(in, quote))
            sc_fail(in->error, "the closing %c is missing", quote);
    } else {
        while (g_ascii_isalnum(*in->next) || (*in->next && strchr("_-.+", *in->next)))
            g_string_append_c(text, *in->next++);
        if (text->len == 0)
            sc_fail(in->error, "expected a name or a value");
    }
    // Two escapes may be the halves of one character, and must then equal that character.
    if (!sc_is_plain_ascii(text->str, text->len)) {
        g_autofree char *written = g_strdup(text->str);
        sc_modified_utf8_decode(g_string_truncate(text, 0), written, strlen(written));
    }
    if (sc_modified_utf8_length(text->str) > SC_MAX_NBT_TEXT_BYTES)
        sc_fail(in->error, "a text is longer than 65,535 bytes");
    return sc_arena_text(in->arena, text->str);
}

// Returns the number or boolean that an unquoted word spells, or NULL if it is neither.
static sc_nbt *number_of(reader *in, const char *word) {
    // The suffixes are in the order of the tag types, from byte to double.
    static const char suffixes[] = "bsilfd";
    if (g_ascii_strcasecmp(word, "true") == 0 || g_ascii_strcasecmp(word, "false") == 0)
        return sc_nbt_new_integer(in->arena, SC_NBT_BYTE, g_ascii_tolower(*word) == 't');
    const char *suffix = *word ? strchr(suffixes, g_ascii_tolower(word[strlen(word) - 1])) : NULL;
    g_autofree char *digits = g_strndup(word, suffix ? strlen(word) - 1 : strlen(word));
    sc_nbt_type type = SC_NBT_INT;
    if (suffix)
        type = (sc_nbt_type)(SC_NBT_BYTE + (suffix - suffixes));
    else if (strpbrk(digits, ".eE"))
        type = SC_NBT_DOUBLE;
    char *end;
    double real = g_ascii_strtod(digits, &end);
    if (!*digits || *end || digits[strspn(digits, "0123456789+-.eE")])
        return NULL;
    if (type >= SC_NBT_FLOAT)
        return sc_nbt_new_number(in->arena, type, real);
    gint64 whole = 0, highest = (gint64)(UINT64_MAX >> (65 - 8 * sc_nbt_width(type)));
    if (!g_ascii_string_to_signed(digits, 10, -highest - 1, highest, &whole, NULL))
        sc_fail(in->error, "%s does not fit its type", word);
    return sc_nbt_new_integer(in->arena, type, whole);
}

static sc_nbt *read_value(reader *in, int depth);

static sc_nbt *read_children(reader *in, sc_nbt_type type, int depth) {
    char closer = type == SC_NBT_LIST ? ']' : '}';
    sc_nbt *parent = sc_nbt_new(in->arena, type), **link = &parent->first;
    while (!sc_failed(in->error) && !take(in, closer)) {
        const char *name = type == SC_NBT_LIST ? "" : read_text(in);
        if (type == SC_NBT_COMPOUND && !sc_failed(in->error) && !take(in, ':'))
            sc_fail(in->error, "expected : after %s", name);
        if (sc_failed(in->error))
            break;
        *link = read_value(in, depth + 1);
        (*link)->name = name;
        link = &(*link)->next;
        parent->count++;
        if (!sc_failed(in->error) && !take(in, ',') && peek(in) != closer)
            sc_fail(in->error, "expected , or %c", closer);
    }
    if (type == SC_NBT_LIST && !sc_failed(in->error))
        sc_nbt_wrap_if_mixed(in->arena, parent);
    return parent;
}

// Reads the rest of `[B; ...]`, `[I; ...]` or `[L; ...]`, from its letter on.
static sc_nbt *read_array(reader *in, int depth) {
    sc_nbt_type type = SC_NBT_LONG_ARRAY;
    if (*in->next == 'B')
        type = SC_NBT_BYTE_ARRAY;
    else if (*in->next == 'I')
        type = SC_NBT_INT_ARRAY;
    in->next += 2;
    SC_AUTO SC_LIST(int64_t) values = {0};
    SC_NBT_EACH (element, read_children(in, SC_NBT_LIST, depth)) {
        if (element->type > SC_NBT_LONG)
            sc_fail(in->error, "an array holds only whole numbers");
        SC_PUSH(values, element->integer);
    }
    return sc_nbt_new_array(in->arena, type, values.items, values.count);
}

static sc_nbt *read_value(reader *in, int depth) {
    if (depth > SC_NBT_MAX_DEPTH || ++in->tags > SC_NBT_MAX_TAGS)
        sc_fail(in->error, "nested deeper than 512, or more than 4,194,304 tags");
    if (take(in, '{'))
        return read_children(in, SC_NBT_COMPOUND, depth);
    if (take(in, '['))
        return peek(in) && strchr("BIL", *in->next) && in->next[1] == ';'
                   ? read_array(in, depth)
                   : read_children(in, SC_NBT_LIST, depth);
    bool is_quoted = *in->next == '"' || *in->next == '\'';
    const char *word = read_text(in);
    sc_nbt *number = is_quoted ? NULL : number_of(in, word);
    return number ? number : sc_nbt_new_text(in->arena, word);
}

sc_nbt *sc_snbt_read(sc_arena *arena, const char **text, sc_error *error) {
    reader in = {*text, arena, error, 0};
    sc_nbt *value = read_value(&in, 0);
    *text = in.next;
    return sc_failed(error) ? NULL : value;
}

const char *sc_snbt_read_text(sc_arena *arena, const char **text, sc_error *error) {
    reader in = {*text, arena, error, 0};
    const char *value = read_text(&in);
    *text = in.next;
    return value;
}
