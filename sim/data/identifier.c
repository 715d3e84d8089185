#include "sim/data/identifier.h"

#include <glib.h>
#include <string.h>

static const char vanilla_prefix[] = "minecraft:";

char *sc_identifier(const char *text) {
    char *id = strchr(text, ':') ? g_strdup(text) : g_strconcat(vanilla_prefix, text, NULL);
    for (char *at = id; *at; at++)
        if (g_ascii_isupper(*at))
            *at = g_ascii_tolower(*at);
    return id;
}

const char *sc_short_name(const char *text) {
    size_t length = sizeof vanilla_prefix - 1;
    bool has_prefix = (text[0] == 'm' || text[0] == 'M') &&
                      (strncmp(text, vanilla_prefix, length) == 0 ||
                       g_ascii_strncasecmp(text, vanilla_prefix, length) == 0);
    return has_prefix ? text + length : text;
}

bool sc_names_vanilla(const char *text, const char *short_name) {
    return g_ascii_strcasecmp(sc_short_name(text), short_name) == 0;
}

int sc_find_name(const char *text, const char *const *short_names, int count) {
    for (int i = 0; i < count; i++)
        if (sc_names_vanilla(text, short_names[i]))
            return i;
    return -1;
}

sc_guess sc_guess_name(const char *text, const char *const *short_names, int count) {
    sc_guess guess = {.typed = sc_short_name(text)};
    for (int i = 0; i < count; i++)
        sc_guess_offer(&guess, short_names[i]);
    return guess;
}

bool sc_identifier_valid(const char *identifier) {
    size_t namespace_length = strspn(identifier, "abcdefghijklmnopqrstuvwxyz0123456789_.-");
    if (namespace_length == 0 || identifier[namespace_length] != ':' || strstr(identifier, ".."))
        return false;
    const char *path = identifier + namespace_length + 1;
    return *path && path[strspn(path, "abcdefghijklmnopqrstuvwxyz0123456789_.-/")] == '\0';
}

const char *sc_keep_identifier(sc_arena *arena, const char *text) {
    g_autofree char *identifier = sc_identifier(text);
    return sc_arena_text(arena, identifier);
}
