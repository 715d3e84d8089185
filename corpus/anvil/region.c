// Reads region files, whose format is described in region.h.
#include "corpus/anvil/region.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"
#include "sim/world/status.h"

bool sc_region_of_name(const char *name, sc_chunk_pos *region) {
    enum { LIMIT = SC_MAX_STORED_CHUNK / SC_REGION_SIDE - 1 };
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
    g_autoptr(GBytes) header =
        sc_save_file_read_start(source->files, name, SC_REGION_HEADER_BYTES, error);
    // The game leaves empty files for regions that it only looked at.
    if (!header || g_bytes_get_size(header) == 0)
        return header != NULL;
    g_autofree char *path = sc_save_file_path(source->files, name);
    if (g_bytes_get_size(header) < SC_REGION_HEADER_BYTES)
        return sc_fail(error, "%s: cut short at byte %zu, inside the header of 8,192", path,
                       g_bytes_get_size(header));
    const uint8_t *table =
        sc_arena_copy(&source->arena, g_bytes_get_data(header, NULL), SC_REGION_HEADER_BYTES);
    for (int32_t i = 0; i < SC_REGION_SIDE * SC_REGION_SIDE; i++) {
        sc_stored_part part = {name, table + 4 * (size_t)i, 4, source->files};
        sc_place place = {dimension,
                          {region.x * SC_REGION_SIDE + i % SC_REGION_SIDE,
                           region.z * SC_REGION_SIDE + i / SC_REGION_SIDE}};
        if (sc_load_big_endian(part.bytes, 4) != 0)
            SC_PUSH(source->entries, (sc_source_entry){.place = place, .terrain = part});
    }
    return true;
}

char *sc_external_chunk_path(const char *folder, sc_chunk_pos pos) {
    return g_strdup_printf("%s/c.%d.%d.mcc", folder, pos.x, pos.z);
}

static GString *unpack_external(const sc_stored_part *part, sc_chunk_pos pos, sc_compression kind,
                                sc_error *error) {
    g_autofree char *folder = g_path_get_dirname(part->path);
    g_autofree char *name = sc_external_chunk_path(folder, pos);
    g_autoptr(GBytes) packed = sc_save_file_read(part->files, name, error);
    if (packed)
        return sc_decompress(kind, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed),
                             SC_MAX_CHUNK_BYTES, error);
    sc_fail(error, "its data should be in c.%d.%d.mcc, which is missing", pos.x, pos.z);
    return NULL;
}

GString *sc_region_unpack(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(GBytes) file = sc_save_file_read_often(part->files, part->path, error);
    if (!file)
        return NULL;
    // The count of sectors is ignored, because the last sector of a file may lack its padding.
    size_t size = g_bytes_get_size(file),
           offset = sc_load_big_endian(part->bytes, 3) * SC_SECTOR_BYTES;
    offset = offset < SC_REGION_HEADER_BYTES ? size : MIN(offset, size);
    sc_cursor in = {.bytes = (const uint8_t *)g_bytes_get_data(file, NULL) + offset,
                    .size = size - offset};
    uint64_t length = sc_take_big_endian(&in, 4), method = sc_take_big_endian(&in, 1),
             kind = method & ~(uint64_t)SC_EXTERNAL_CHUNK;
    const uint8_t *bytes = sc_take_bytes(&in, length - 1);
    if (offset == size)
        sc_fail(error, "the header puts it outside the file's chunks");
    else if (!bytes)
        sc_fail(error, "its length of %u bytes does not fit the file", (unsigned)length);
    else if (kind < SC_GZIP || kind > SC_LZ4_BLOCKS)
        sc_fail(error, "unknown compression type %u", (unsigned)kind);
    if (sc_failed(error))
        return NULL;
    if (method & SC_EXTERNAL_CHUNK)
        return unpack_external(part, pos, (sc_compression)kind, error);
    return sc_decompress((sc_compression)kind, bytes, length - 1, SC_MAX_CHUNK_BYTES, error);
}

GString *sc_region_unpack_from(const sc_save_files *files, const char *name, sc_chunk_pos pos,
                               sc_error *error) {
    g_autoptr(GBytes) file = sc_save_file_read_often(files, name, error);
    if (!file || g_bytes_get_size(file) < SC_REGION_HEADER_BYTES)
        return NULL;
    const uint8_t *entry = (const uint8_t *)g_bytes_get_data(file, NULL) + 4 * sc_region_slot(pos);
    if (sc_load_big_endian(entry, 4) == 0)
        return NULL;
    return sc_region_unpack(&(sc_stored_part){name, entry, 4, files}, pos, error);
}

// simctl only counts the times that it has written a chunk again, which stays far below any date.
bool sc_region_has_date(const sc_stored_part *part) {
    return part->bytes && sc_load_big_endian(part->bytes + SC_SECTOR_BYTES, 4) > UINT16_MAX;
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
    g_autoptr(GString) nbt = sc_region_unpack(part, pos, error);
    sc_chunk *chunk = nbt ? sc_chunk_from_nbt(nbt, pos, error) : NULL;
    if (chunk && !sc_region_can_hold(chunk, error))
        g_clear_pointer(&chunk, sc_chunk_free);
    g_autofree char *path = chunk ? NULL : sc_save_file_path(part->files, part->path);
    if (path)
        sc_fail_within(error, "%s: chunk (%d, %d)", path, pos.x, pos.z);
    return chunk;
}
