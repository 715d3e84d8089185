#include "corpus/bedrock/block_state.h"

#include "corpus/bedrock/little_endian.h"
#include "sim/base/list.h"

typedef SC_LIST(const sc_nbt *) tags;

sc_bedrock_state sc_bedrock_state_of(const sc_nbt *entry) {
    return (sc_bedrock_state){sc_nbt_text(entry, "name", ""),
                              sc_nbt_get(entry, "states", SC_NBT_COMPOUND)};
}

bool sc_bedrock_state_is_valid(sc_bedrock_state state) {
    SC_NBT_EACH (tag, state.states) {
        if (tag->type != SC_NBT_BYTE && tag->type != SC_NBT_INT && tag->type != SC_NBT_STRING)
            return false;
    }
    return *state.name != '\0';
}

// Unlike sc_identifier, this keeps the case of the name, on which the hash depends.
static char *full_name(sc_bedrock_state state) {
    return g_strconcat(strchr(state.name, ':') ? "" : "minecraft:", state.name, NULL);
}

static int by_key(const void *a, const void *b, void *context) {
    return strcmp((*(const sc_nbt *const *)a)->name, (*(const sc_nbt *const *)b)->name);
}

static tags sorted_states(sc_bedrock_state state) {
    tags all = {0};
    SC_NBT_EACH (tag, state.states) {
        SC_PUSH(all, tag);
    }
    SC_SORT(all, by_key);
    return all;
}

char *sc_bedrock_state_text(sc_bedrock_state state) {
    g_autofree char *name = full_name(state);
    GString *out = g_string_new(name);
    SC_AUTO tags all = sorted_states(state);
    for (size_t i = 0; i < all.count; i++) {
        const sc_nbt *tag = all.items[i];
        g_string_append_printf(out, "%c%s=", i ? ',' : '[', tag->name);
        if (tag->type == SC_NBT_STRING)
            g_string_append(out, tag->text);
        else if (tag->type == SC_NBT_BYTE)
            g_string_append(out, tag->integer ? "true" : "false");
        else if (tag->type == SC_NBT_INT)
            sc_put_decimal(out, (int32_t)tag->integer);
    }
    return g_string_free(g_string_append(out, all.count ? "]" : ""), false);
}

static void put_text(GString *out, const char *text) {
    sc_put_little_endian(out, strlen(text), 2);
    sc_put_text(out, text);
}

static void put_header(GString *out, sc_nbt_type type, const char *name) {
    g_string_append_c(out, (char)type);
    put_text(out, name);
}

// Appends {name, states} as little-endian NBT, with the states sorted by key.
static void put_state(GString *out, const char *name, sc_bedrock_state state) {
    put_header(out, SC_NBT_COMPOUND, "");
    put_header(out, SC_NBT_STRING, "name");
    put_text(out, name);
    put_header(out, SC_NBT_COMPOUND, "states");
    SC_AUTO tags all = sorted_states(state);
    for (size_t i = 0; i < all.count; i++) {
        const sc_nbt *tag = all.items[i];
        put_header(out, tag->type, tag->name);
        if (tag->type == SC_NBT_STRING)
            put_text(out, tag->text);
        else
            sc_put_little_endian(out, (uint64_t)tag->integer, sc_nbt_width(tag->type));
    }
    sc_nbt_end_compound(out);
    sc_nbt_end_compound(out);
}

// The hash is the 32-bit FNV-1a of those bytes. The unknown block alone has a fixed id.
uint32_t sc_network_hash(sc_bedrock_state state) {
    static const uint32_t offset_basis = 0x811C9DC5, prime = 0x01000193, of_unknown = 0xFFFFFFFE;
    g_autofree char *name = full_name(state);
    if (strcmp(name, SC_UNKNOWN_BLOCK) == 0)
        return of_unknown;
    g_autoptr(GString) bytes = g_string_new("");
    put_state(bytes, name, state);
    uint32_t hash = offset_basis;
    for (size_t i = 0; i < bytes->len; i++)
        hash = (hash ^ (uint8_t)bytes->str[i]) * prime;
    return hash;
}
