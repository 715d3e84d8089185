#include "sim/data/foreign_names.h"

#include "sim/base/list.h"
#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"

typedef struct {
    const char *key, *value;
} property;

bool sc_is_of_a_mod(const char *id) {
    return strchr(sc_short_name(id), ':') != NULL;
}

static int by_key(const void *a, const void *b, void *context) {
    return strcmp(((const property *)a)->key, ((const property *)b)->key);
}

static bool is_word(const char *text) {
    return *text &&
           !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.")];
}

// Takes `key=value` apart in place.
static property split_property(char *text) {
    char *sign = strchr(text, '=');
    if (sign)
        *sign = '\0';
    return (property){g_strstrip(text), sign ? g_strstrip(sign + 1) : ""};
}

char *sc_foreign_state_name(sc_stored_state stored, sc_error *error) {
    bool is_listed = g_str_has_suffix(stored.name, "]") && strchr(stored.name, '[');
    g_autofree char *text = g_strndup(stored.name, strlen(stored.name) - is_listed);
    char *listed = is_listed ? strchr(text, '[') : NULL, *rest = NULL;
    SC_AUTO SC_LIST(property) all = {0};
    if (listed) {
        *listed++ = '\0';
        for (char *pair = strtok_r(listed, ",", &rest); pair; pair = strtok_r(NULL, ",", &rest))
            SC_PUSH(all, split_property(pair));
    }
    SC_NBT_EACH (each, stored.properties) {
        SC_PUSH(all, (property){each->name, each->type == SC_NBT_STRING ? each->text : ""});
    }
    SC_SORT(all, by_key);
    g_autofree char *id = sc_identifier(text);
    if (!*text || !sc_identifier_valid(id)) {
        g_autofree char *shown = g_strescape(text, NULL);
        sc_fail(error, "\"%s\" is not a valid name for a block", shown);
    }
    GString *name = g_string_new(id);
    for (size_t i = 0; i < all.count; i++) {
        if (!is_word(all.items[i].key) || !is_word(all.items[i].value))
            sc_fail(error, "%s has a property that is not a plain word", id);
        g_string_append_printf(name, "%c%s=%s%s", i ? ',' : '[', all.items[i].key,
                               all.items[i].value, i + 1 == all.count ? "]" : "");
    }
    return g_string_free(name, false);
}

const char *sc_parse_block_test(sc_arena *arena, sc_state_pattern *pattern, const char *text,
                                sc_error *error) {
    if (!sc_is_of_a_mod(text)) {
        sc_pattern_parse(pattern, text, error);
        return NULL;
    }
    *pattern = (sc_state_pattern){.state = SC_STAND_IN};
    g_autofree char *name = sc_foreign_state_name((sc_stored_state){text, NULL}, error);
    return sc_arena_text(arena, name);
}

bool sc_state_name_matches(const char *pattern, const char *name) {
    g_auto(GStrv) wanted = g_strsplit_set(pattern, "[,]", -1);
    g_auto(GStrv) own = g_strsplit_set(name, "[,]", -1);
    if (g_strcmp0(wanted[0], own[0]) != 0)
        return false;
    for (char **part = wanted; *part; part++)
        if (**part && !g_strv_contains((const char *const *)own, *part))
            return false;
    return true;
}

const char *sc_held_foreign_block(const sc_nbt *tag, const sc_game *game) {
    static const char *const keys[] = {"BlockState", "blockState", "block_state", "inBlockState"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const sc_nbt *held = sc_nbt_child(tag, keys[i]);
        sc_state state;
        if (held &&
            !(sc_state_from_nbt(held, &state, &(sc_error){0}) && sc_game_has_state(game, state)))
            return sc_stored_state_of(held).name;
    }
    return NULL;
}
