#include "corpus/anvil/settings/dat_file.h"

#include "corpus/compression.h"

sc_nbt *sc_dat_parse(sc_arena *arena, const uint8_t *bytes, size_t size, sc_error *error) {
    // Bedrock's level.dat is not compressed, and has its own length after a version.
    if (size > 8 && GUINT32_SWAP_LE_BE((uint32_t)sc_load_big_endian(bytes + 4, 4)) == size - 8) {
        sc_fail_unsupported(error, "it is Bedrock's, and simctl reads only Java's saves");
        return NULL;
    }
    sc_compression kind = size > 0 && bytes[0] == SC_NBT_COMPOUND ? SC_UNCOMPRESSED : SC_GZIP;
    g_autoptr(GString) plain = sc_decompress(kind, bytes, size, SC_MAX_CHUNK_BYTES, error);
    // A tree that was read points into the bytes, so the result is a copy.
    sc_arena scratch = {0};
    sc_nbt *root = sc_nbt_copy(arena, plain ? sc_nbt_read(&scratch, plain, error) : NULL);
    sc_arena_free(&scratch);
    return root;
}

sc_nbt *sc_dat_read(sc_arena *arena, const sc_save_files *files, const char *name, const char *key,
                    sc_error *error) {
    g_autoptr(GBytes) bytes = sc_failed(error) ? NULL : sc_save_file_read(files, name, error);
    if (!bytes || g_bytes_get_size(bytes) == 0)
        return NULL;
    sc_nbt *root =
        sc_dat_parse(arena, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (root && key && !sc_nbt_get(root, key, SC_NBT_COMPOUND))
        sc_fail(error, "it has no compound \"%s\"", key);
    if (!sc_failed(error))
        return root;
    g_autofree char *path = sc_save_file_path(files, name);
    sc_fail_within(error, "%s", path);
    return NULL;
}

GBytes *sc_dat_bytes(const sc_nbt *root) {
    g_autoptr(GString) plain = g_string_new("");
    sc_nbt_put_tree(plain, "", root, NULL);
    return g_string_free_to_bytes(sc_compress(SC_GZIP, plain));
}
