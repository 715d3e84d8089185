#include "sim/data/upgrades/state_text.h"

// The signs of one spelling.
typedef struct {
    char open, equals, close;
} punctuation;

static punctuation punctuation_of(const char *text) {
    return text[strcspn(text, "[{")] == '{' ? (punctuation){'{', ':', '}'}
                                            : (punctuation){'[', '=', ']'};
}

// Reads the properties that `text` starts with and moves it past them, or returns NULL.
static sc_nbt *read_properties(sc_upgrade *upgrade, const char **text, punctuation signs) {
    const char *end = **text == signs.open ? strchr(*text, signs.close) : NULL;
    if (!end)
        return NULL;
    g_autofree char *inside = g_strndup(*text + 1, (size_t)(end - *text - 1));
    g_auto(GStrv) pairs = g_strsplit(inside, ",", -1);
    sc_nbt *properties = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    for (size_t i = g_strv_length(pairs); i-- > 0;) {
        char *key = sc_arena_text(upgrade->arena, pairs[i]), *equals = strchr(key, signs.equals);
        if (!equals)
            return NULL;
        *equals = '\0';
        sc_nbt_prepend(properties, sc_nbt_new_text(upgrade->arena, g_strstrip(equals + 1)))->name =
            g_strstrip(key);
    }
    *text = end + 1;
    return properties;
}

// Moves `text` past as much as forms a state.
static sc_nbt *read_state(sc_upgrade *upgrade, const char **text) {
    punctuation signs = punctuation_of(*text);
    size_t length = strcspn(*text, "[{");
    sc_nbt *state = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_put_string(upgrade, state, "Name", sc_upgrade_format(upgrade, "%.*s", (int)length, *text));
    *text += length;
    sc_put_key(state, "Properties", read_properties(upgrade, text, signs));
    return state;
}

sc_nbt *sc_state_of_text(sc_upgrade *upgrade, const char *text) {
    sc_nbt *state = read_state(upgrade, &text);
    return *text || !*sc_nbt_text(state, "Name", "") ? NULL : state;
}

void sc_upgrade_state_text(sc_upgrade *upgrade, sc_nbt *tag, sc_version_span span) {
    const char *rest = tag->text;
    sc_nbt *state = read_state(upgrade, &rest);
    const sc_nbt *before = sc_nbt_copy(upgrade->arena, state);
    span.to = MIN(span.to, SC_STATE_KEYS_VERSION - 1);
    sc_upgrade_across(upgrade, SC_DATA_BLOCK_STATE, state, span);
    if (sc_nbt_equal(state, before))
        return;
    punctuation signs = punctuation_of(tag->text);
    g_autoptr(GString) text = g_string_new(sc_nbt_text(state, "Name", ""));
    const sc_nbt *properties = sc_nbt_child(state, "Properties");
    SC_NBT_EACH (property, properties) {
        g_string_append_printf(text, "%c%s%c%s", property == properties->first ? signs.open : ',',
                               property->name, signs.equals, property->text);
        if (!property->next)
            g_string_append_c(text, signs.close);
    }
    tag->text = sc_upgrade_format(upgrade, "%s%s", text->str, rest);
}
