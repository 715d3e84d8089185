// Sectors are given out as the game does it: a chunk takes the first gap that is large enough.
#include "corpus/anvil/region_write.h"

#include "corpus/anvil/region.h"
#include "corpus/compression.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SLOTS = SC_REGION_SIDE * SC_REGION_SIDE, MAX_SECTORS = 255, MAX_FIRST_SECTOR = 0xFFFFFF };

// A run of sectors that is in use.
typedef struct {
    size_t first, end;
} extent;

// A region file that is open for writing.
typedef struct {
    const char *folder, *path;
    int descriptor;
    size_t size; // in bytes, when it was opened
    uint8_t header[SC_REGION_HEADER_BYTES];
    SC_LIST(extent) used; // sorted by their first sectors
    sc_error *error;
} region_file;

static size_t sectors_for(size_t bytes) {
    return (bytes + SC_SECTOR_BYTES - 1) / SC_SECTOR_BYTES;
}

static int by_first_sector(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const extent *)a)->first, ((const extent *)b)->first);
}

// A chunk may be longer than the table says: Spigot writes 255 there for any that is larger. The
// sectors of a damaged entry count too, so that it never comes to point at another chunk.
static void find_used_sectors(region_file *file) {
    for (size_t slot = 0; slot < SLOTS; slot++) {
        size_t first = sc_load_big_endian(file->header + 4 * slot, 3),
               count = file->header[4 * slot + 3];
        uint8_t length[4] = {0};
        if (first == 0)
            continue;
        if (pread(file->descriptor, length, 4, (off_t)(first * SC_SECTOR_BYTES)) < 0)
            sc_fail_errno(file->error, file->path);
        size_t bytes = 4 + sc_load_big_endian(length, 4);
        if (first * SC_SECTOR_BYTES + bytes <= file->size)
            count = MAX(count, sectors_for(bytes));
        SC_PUSH(file->used, (extent){first, first + MAX(count, 1)});
    }
    SC_SORT(file->used, by_first_sector);
}

static size_t take_sectors(region_file *file, size_t count) {
    size_t first = sectors_for(SC_REGION_HEADER_BYTES), i = 0;
    for (; i < file->used.count && file->used.items[i].first < first + count; i++)
        first = MAX(first, file->used.items[i].end);
    SC_PUSH(file->used, (extent){0});
    extent *used = file->used.items;
    memmove(used + i + 1, used + i, (file->used.count - 1 - i) * sizeof *used);
    used[i] = (extent){first, first + count};
    return first;
}

static void write_at(region_file *file, size_t sector, const void *bytes, size_t size) {
    errno = ENOSPC; // A short write sets no error of its own.
    if (pwrite(file->descriptor, bytes, size, (off_t)(sector * SC_SECTOR_BYTES)) != (ssize_t)size)
        sc_fail_errno(file->error, file->path);
}

// Takes a chunk out of the table, and removes its .mcc file if it has one. A timestamp goes up by
// one, so that map renderers see the change. The clock is not used, so equal runs give equal files.
static void release(region_file *file, const sc_spool_record *record) {
    uint8_t *entry = file->header + 4 * sc_region_slot(record->place.pos),
            *time = entry + SC_SECTOR_BYTES;
    if (sc_load_big_endian(entry, 4) == 0)
        return;
    g_autofree char *external = sc_external_chunk_path(file->folder, record->place.pos);
    (void)g_unlink(external);
    sc_store_big_endian(entry, 0, 4);
    sc_store_big_endian(time, record->size ? sc_load_big_endian(time, 4) + 1 : 0, 4);
}

static void write_chunk(region_file *file, sc_chunk_pos pos, const GString *packed) {
    enum { CHUNK_HEADER_BYTES = 5 }; // The length and the compression byte.
    bool is_external = sectors_for(packed->len + CHUNK_HEADER_BYTES) > MAX_SECTORS;
    g_autofree char *external = is_external ? sc_external_chunk_path(".", pos) : NULL;
    g_autoptr(GString) bytes = g_string_new("");
    sc_put_big_endian(bytes, is_external ? 1 : packed->len + 1, 4);
    sc_put_big_endian(bytes, is_external ? SC_ZLIB | SC_EXTERNAL_CHUNK : SC_ZLIB, 1);
    if (is_external)
        sc_write_file_in(file->folder, external, packed->str, packed->len, file->error);
    else
        sc_put_bytes(bytes, packed->str, packed->len);
    size_t padding = -bytes->len % SC_SECTOR_BYTES;
    memset(sc_put_space(bytes, padding), 0, padding);
    size_t count = sectors_for(bytes->len), first = take_sectors(file, count);
    if (first > MAX_FIRST_SECTOR)
        sc_fail(file->error, "%s: has no room left", file->path);
    write_at(file, first, bytes->str, bytes->len);
    sc_store_big_endian(file->header + 4 * sc_region_slot(pos), first << 8 | count, 4);
}

// The records from `first` to `end` are those of this file.
static void update(region_file *file, const sc_spool *spool, size_t first, size_t end) {
    const sc_spool_record *records = spool->records.items;
    for (size_t i = first; i < end; i++)
        release(file, &records[i]);
    find_used_sectors(file);
    g_autoptr(GString) packed = g_string_new("");
    for (size_t i = first; i < end && !sc_failed(file->error); i++)
        if (records[i].size && sc_spool_read(spool, i, g_string_truncate(packed, 0), file->error))
            write_chunk(file, records[i].place.pos, packed);
    write_at(file, 0, file->header, sizeof file->header);
    SC_LIST_FREE(file->used);
}

static void write_region(const char *folder, sc_chunk_pos region, const sc_spool *spool,
                         size_t first, size_t end, sc_error *error) {
    g_autofree char *path = g_strdup_printf("%s/r.%d.%d.mca", folder, region.x, region.z);
    // A failure to make the folder shows when the file is opened.
    (void)g_mkdir_with_parents(folder, 0777);
    region_file file = {folder, path, open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                        .error = error};
    struct stat status;
    if (file.descriptor < 0 || fstat(file.descriptor, &status) != 0 ||
        pread(file.descriptor, file.header, sizeof file.header, 0) < 0) {
        sc_fail_errno(error, path);
    } else {
        file.size = (size_t)status.st_size;
        update(&file, spool, first, end);
    }
    if (file.descriptor >= 0 && close(file.descriptor) != 0)
        sc_fail_errno(error, path);
}

static sc_place region_of(sc_place place) {
    return (sc_place){place.dimension, {place.pos.x >> 5, place.pos.z >> 5}};
}

static int by_region(const void *a, const void *b, void *context) {
    int order = sc_place_compare(region_of(((const sc_spool_record *)a)->place),
                                 region_of(((const sc_spool_record *)b)->place));
    return order != 0 ? order : sc_spool_record_by_place(a, b, context);
}

bool sc_regions_write(sc_save_folder save, const char *kind, sc_spool *records, sc_error *error) {
    sc_spool_sort(records, by_region);
    const sc_spool_record *all = records->records.items;
    size_t count = records->records.count;
    for (size_t first = 0, end = 0; first < count && !sc_failed(error); first = end) {
        sc_place region = region_of(all[first].place);
        while (end < count && sc_place_compare(region_of(all[end].place), region) == 0)
            end++;
        g_autofree char *inner = sc_save_dimension_folder(save.input, region.dimension, save.game);
        g_autofree char *folder = g_build_filename(save.path, inner, kind, NULL);
        if (sc_check_inner_name(inner, error))
            write_region(folder, region.pos, records, first, end, error);
    }
    return !sc_failed(error);
}
