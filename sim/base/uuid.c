#include "sim/base/uuid.h"

#include "sim/base/bytes.h"
#include "sim/base/hash.h"

sc_uuid_text sc_spell_uuid(const int32_t *parts) {
    sc_uuid_text spelt;
    uint32_t second = (uint32_t)parts[1], third = (uint32_t)parts[2];
    g_snprintf(spelt.text, sizeof spelt.text, "%08x-%04x-%04x-%04x-%04x%08x", (uint32_t)parts[0],
               second >> 16, second & 0xFFFF, third >> 16, third & 0xFFFF, (uint32_t)parts[3]);
    return spelt;
}

bool sc_parse_uuid(const char *text, int32_t *parts) {
    if (!g_uuid_string_is_valid(text))
        return false;
    for (int digit = 0; *text; text++) {
        if (*text == '-')
            continue;
        uint32_t before = digit % 8 ? (uint32_t)parts[digit / 8] : 0;
        parts[digit++ / 8] = (int32_t)(before << 4 | (uint32_t)g_ascii_xdigit_value(*text));
    }
    return true;
}

void sc_offline_uuid(const char *name, int32_t *parts) {
    g_autofree char *text = g_strconcat("OfflinePlayer:", name, NULL);
    sc_hasher *hasher = sc_hasher_create(SC_MD5);
    sc_hasher_add(hasher, text, strlen(text));
    sc_hash hash = sc_hasher_finish(hasher);
    sc_hasher_free(hasher);
    // Set the version (3) and the variant, as Java's UUID.nameUUIDFromBytes does.
    hash.bytes[6] = (hash.bytes[6] & 0x0F) | 0x30;
    hash.bytes[8] = (hash.bytes[8] & 0x3F) | 0x80;
    for (size_t i = 0; i < 4; i++)
        parts[i] = (int32_t)sc_load_big_endian(hash.bytes + 4 * i, 4);
}
