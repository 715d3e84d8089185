// Reads and writes region files, whose format is described in region.h.
#include "corpus/anvil/region.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"
#include "sim/world/status.h"

enum {
    SIDE = 32, // In chunks.
    SECTOR_BYTES = 4096,
    HEADER_BYTES = 2 * SECTOR_BYTES,
    CHUNK_HEADER_BYTES = 5, // The length and the compression byte.
    MAX_SECTORS = 255,
    EXTERNAL = 128 // The flag, in the compression byte, of a chunk that is in a .mcc file.
};

bool sc_region_of_name(const char *name, sc_chunk_pos *region) {
    enum { LIMIT = SC_MAX_STORED_CHUNK / SIDE - 1 };
    g_auto(GStrv) parts = g_strsplit(name, ".", 5);
    gint64 x, z;
    if (g_strv_length(parts) != 4 || g_ascii_strcasecmp(parts[0], "r") != 0 ||
        g_ascii_strcasecmp(parts[3], "mca") != 0 ||
        !g_ascii_string_to_signed(parts[1], 10, -LIMIT, LIMIT, &x, NULL) ||
        !g_ascii_string_to_signed(parts[2], 10, -LIMIT, LIMIT, &z, NULL))
        return false;
    *region = (sc_chunk_pos){(int32_t)x, (int32_t)z};
    return true;
}

bool sc_region_list(sc_source *source, const char *name, const char *dimension, sc_chunk_pos region,
                    sc_error *error) {
    g_autoptr(GBytes) header = sc_save_file_read_start(source->files, name, HEADER_BYTES, error);
    // The game leaves empty files for regions that it only looked at.
    if (!header || g_bytes_get_size(header) == 0)
        return header != NULL;
    g_autofree char *path = sc_save_file_path(source->files, name);
    if (g_bytes_get_size(header) < HEADER_BYTES)
        return sc_fail(error, "%s: cut short at byte %zu, inside the header of 8,192", path,
                       g_bytes_get_size(header));
    const uint8_t *table =
        sc_arena_copy(&source->arena, g_bytes_get_data(header, NULL), SECTOR_BYTES);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        sc_stored_part part = {name, table + 4 * (size_t)i, 4, source->files};
        sc_place place = {dimension, {region.x * SIDE + i % SIDE, region.z * SIDE + i / SIDE}};
        if (sc_load_big_endian(part.bytes, 4) != 0)
            SC_PUSH(source->entries, (sc_source_entry){.place = place, .terrain = part});
    }
    return true;
}

static char *external_path(const char *folder, sc_chunk_pos pos) {
    return g_strdup_printf("%s/c.%d.%d.mcc", folder, pos.x, pos.z);
}

static GString *unpack_external(const sc_stored_part *part, sc_chunk_pos pos, sc_compression kind,
                                sc_error *error) {
    g_autofree char *folder = g_path_get_dirname(part->path);
    g_autofree char *name = external_path(folder, pos);
    g_autoptr(GBytes) packed = sc_save_file_read(part->files, name, error);
    if (packed)
        return sc_decompress(kind, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed),
                             SC_MAX_CHUNK_BYTES, error);
    sc_fail(error, "its data should be in c.%d.%d.mcc, which is missing", pos.x, pos.z);
    return NULL;
}

// Returns the chunk's uncompressed NBT, or NULL on failure.
static GString *unpack(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(GBytes) file = sc_save_file_read_often(part->files, part->path, error);
    if (!file)
        return NULL;
    // The count of sectors is ignored, because the last sector of a file may lack its padding.
    size_t size = g_bytes_get_size(file),
           offset = sc_load_big_endian(part->bytes, 3) * SECTOR_BYTES;
    offset = offset < HEADER_BYTES ? size : MIN(offset, size);
    sc_cursor in = {.bytes = (const uint8_t *)g_bytes_get_data(file, NULL) + offset,
                    .size = size - offset};
    uint64_t length = sc_take_big_endian(&in, 4), method = sc_take_big_endian(&in, 1),
             kind = method & ~(uint64_t)EXTERNAL;
    const uint8_t *bytes = sc_take_bytes(&in, length - 1);
    if (offset == size)
        sc_fail(error, "the header puts it outside the file's chunks");
    else if (!bytes)
        sc_fail(error, "its length of %u bytes does not fit the file", (unsigned)length);
    else if (kind < SC_GZIP || kind > SC_LZ4_BLOCKS)
        sc_fail(error, "unknown compression type %u", (unsigned)kind);
    if (sc_failed(error))
        return NULL;
    if (method & EXTERNAL)
        return unpack_external(part, pos, (sc_compression)kind, error);
    return sc_decompress((sc_compression)kind, bytes, length - 1, SC_MAX_CHUNK_BYTES, error);
}

bool sc_region_can_hold(const sc_chunk *chunk, sc_error *error) {
    const sc_game *game = sc_chunk_game(chunk);
    return sc_game_has_status(game, chunk->status) ||
           sc_fail(error,
                   "a save of Minecraft %s cannot hold a chunk at %s, which is only a step of its "
                   "status %s",
                   game->name, sc_status_name(chunk->status),
                   sc_status_name_in(game, SC_STATUS_CARVERS));
}

sc_chunk *sc_region_read_chunk(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(GString) nbt = unpack(part, pos, error);
    sc_chunk *chunk = nbt ? sc_chunk_from_nbt(nbt, pos, error) : NULL;
    if (chunk && !sc_region_can_hold(chunk, error))
        g_clear_pointer(&chunk, sc_chunk_free);
    g_autofree char *path = chunk ? NULL : sc_save_file_path(part->files, part->path);
    if (path)
        sc_fail_within(error, "%s: chunk (%d, %d)", path, pos.x, pos.z);
    return chunk;
}

static sc_place region_of(sc_place place) {
    return (sc_place){place.dimension, {place.pos.x >> 5, place.pos.z >> 5}};
}

static int by_region(const void *a, const void *b, void *context) {
    int order = sc_place_compare(region_of(((const sc_spool_record *)a)->place),
                                 region_of(((const sc_spool_record *)b)->place));
    return order != 0 ? order : sc_spool_record_by_place(a, b, context);
}

static bool write_whole(const char *path, const GString *bytes, sc_error *error) {
    GError *cause = NULL;
    if (!g_file_set_contents(path, bytes->str, (gssize)bytes->len, &cause))
        return sc_fail_glib(error, cause);
    return true;
}

// Appends a chunk, padded to whole sectors, and enters it in the table at the start of `file`. Its
// timestamp stays 0, so that equal worlds give equal files.
static void append_chunk(GString *file, const char *folder, sc_chunk_pos pos, const GString *packed,
                         sc_error *error) {
    size_t start = file->len;
    bool is_external = packed->len + CHUNK_HEADER_BYTES > (size_t)MAX_SECTORS * SECTOR_BYTES;
    g_autofree char *path = is_external ? external_path(folder, pos) : NULL;
    sc_put_big_endian(file, is_external ? 1 : packed->len + 1, 4);
    sc_put_big_endian(file, is_external ? SC_ZLIB | EXTERNAL : SC_ZLIB, 1);
    if (is_external)
        write_whole(path, packed, error);
    else
        sc_put_bytes(file, packed->str, packed->len);
    size_t padding = -file->len % SECTOR_BYTES;
    memset(sc_put_space(file, padding), 0, padding);
    size_t slot = (size_t)(pos.z & (SIDE - 1)) * SIDE + (size_t)(pos.x & (SIDE - 1));
    size_t first_sector = start / SECTOR_BYTES, sectors = (file->len - start) / SECTOR_BYTES;
    sc_store_big_endian((uint8_t *)file->str + 4 * slot, first_sector << 8 | sectors, 4);
}

static char *make_region_folder(const char *folder, const sc_game *game, const char *dimension,
                                const char *kind) {
    g_autofree char *inner = sc_save_dimension_folder(NULL, dimension, game);
    char *path = g_build_filename(folder, inner, kind, NULL);
    // A failure shows when the first file is written.
    (void)g_mkdir_with_parents(path, 0777);
    return path;
}

bool sc_regions_write(const char *folder, const sc_game *game, const char *kind, sc_spool *records,
                      sc_error *error) {
    sc_spool_sort(records, by_region);
    const sc_spool_record *all = records->records.items;
    g_autoptr(GString) packed = g_string_new("");
    for (size_t i = 0; i < records->records.count && !sc_failed(error);) {
        sc_place region = region_of(all[i].place);
        g_autofree char *inner = make_region_folder(folder, game, region.dimension, kind);
        g_autofree char *path =
            g_strdup_printf("%s/r.%d.%d.mca", inner, region.pos.x, region.pos.z);
        g_autoptr(GString) file = g_string_new("");
        memset(sc_put_space(file, HEADER_BYTES), 0, HEADER_BYTES);
        for (; i < records->records.count && sc_place_compare(region_of(all[i].place), region) == 0;
             i++)
            if (sc_spool_read(records, i, g_string_truncate(packed, 0), error))
                append_chunk(file, inner, all[i].place.pos, packed, error);
        if (!sc_failed(error))
            write_whole(path, file, error);
    }
    return !sc_failed(error);
}
