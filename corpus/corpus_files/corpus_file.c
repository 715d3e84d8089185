// Writes and reads the corpus file, whose format is described in corpus_file.h.
#include "corpus/corpus_files/corpus_file.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/compression.h"
#include "sim/data/identifier.h"

#define MAGIC "SIMCTL\0C"
enum { MAGIC_BYTES = 8 };

bool sc_is_corpus_file(sc_cursor contents) {
    return contents.size >= MAGIC_BYTES && memcmp(contents.bytes, MAGIC, MAGIC_BYTES) == 0;
}

GString *sc_corpus_record(const sc_chunk *chunk) {
    g_autoptr(GString) nbt = sc_chunk_to_nbt(chunk, true);
    return sc_compress(SC_ZSTD, nbt);
}

static void put_text(GString *out, const char *text) {
    sc_put_big_endian(out, strlen(text), 4);
    g_string_append(out, text);
}

// If `data` is NULL, the frame is empty: a size of 0 and no bytes.
static void write_frame(FILE *stream, const GString *data) {
    g_autoptr(GString) frame = data ? sc_compress(SC_ZSTD, data) : g_string_new("");
    g_autoptr(GString) size = g_string_new("");
    sc_put_big_endian(size, frame->len, 8);
    sc_write_buffer(stream, size);
    sc_write_buffer(stream, frame);
}

// The records must be sorted, so that those of a dimension are together.
static void put_index(GString *out, const sc_spool_record *records, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               strcmp(records[end].place.dimension, records[first].place.dimension) == 0)
            end++;
        put_text(out, records[first].place.dimension);
        sc_put_big_endian(out, end - first, 4);
        for (size_t i = first; i < end; i++) {
            sc_put_big_endian(out, (uint32_t)records[i].place.pos.x, 4);
            sc_put_big_endian(out, (uint32_t)records[i].place.pos.z, 4);
            sc_put_big_endian(out, records[i].size, 4);
        }
    }
}

bool sc_corpus_file_write(FILE *stream, const cJSON *provenance, sc_spool *records,
                          const GString *timeline, sc_error *error) {
    g_autoptr(GString) bytes = g_string_new_len(MAGIC, MAGIC_BYTES);
    g_autofree char *json = sc_json_print(provenance);
    sc_put_big_endian(bytes, SC_FORMAT_VERSION, 4);
    sc_write_buffer(stream, bytes);
    sc_spool_sort(records, sc_spool_record_by_place);
    put_text(g_string_truncate(bytes, 0), json);
    put_index(bytes, records->records.items, records->records.count);
    write_frame(stream, bytes);
    write_frame(stream, timeline);
    return sc_spool_copy_all(records, stream, error);
}

sc_chunk *sc_read_corpus_record(const sc_source_entry *entry, sc_error *error) {
    g_autoptr(GString) nbt = sc_decompress(SC_ZSTD, entry->terrain.bytes, entry->terrain.size,
                                           SC_MAX_CHUNK_BYTES, error);
    sc_chunk *chunk = nbt ? sc_chunk_from_nbt(nbt, entry->place.pos, error) : NULL;
    if (!chunk)
        sc_fail_within(error, "%s: chunk (%d, %d)", entry->terrain.path, entry->place.pos.x,
                       entry->place.pos.z);
    return chunk;
}

// Returns the decompressed contents of the next frame. For an empty frame it returns NULL without
// an error. `what` names the frame in an error.
static GString *take_frame(sc_cursor *file, const char *what, sc_error *error) {
    size_t size = sc_take_big_endian(file, 8);
    const uint8_t *bytes = sc_take_bytes(file, size);
    if (sc_failed(error) || (bytes && size == 0))
        return NULL;
    GString *data = sc_decompress(SC_ZSTD, bytes, bytes ? size : 0, SC_MAX_TEXT_BYTES, error);
    if (!data)
        sc_fail_within(error, "%s", what);
    return data;
}

static char *take_text(sc_cursor *in) {
    size_t size = sc_take_big_endian(in, 4);
    const uint8_t *bytes = sc_take_bytes(in, size);
    return bytes ? g_strndup((const char *)bytes, size) : g_strdup("");
}

// The index has no offsets: each chunk starts where the one before it ends. So `file` moves through
// the chunks in step with `index`, and both must end together.
static bool read_index(sc_source *source, sc_cursor *index, sc_cursor *file, sc_error *error) {
    while (index->offset < index->size && !index->overran) {
        g_autofree char *name = take_text(index);
        const char *dimension = sc_arena_text(&source->arena, name);
        if (!sc_identifier_valid(dimension))
            return sc_fail(error, "the index has an invalid dimension name");
        for (uint64_t left = sc_take_big_endian(index, 4); left > 0 && !index->overran; left--) {
            sc_source_entry entry = {.place.dimension = dimension, .terrain.path = source->path};
            entry.place.pos.x = (int32_t)sc_take_big_endian(index, 4);
            entry.place.pos.z = (int32_t)sc_take_big_endian(index, 4);
            entry.terrain.size = sc_take_big_endian(index, 4);
            entry.terrain.bytes = sc_take_bytes(file, entry.terrain.size);
            if (!entry.terrain.bytes)
                return sc_fail(error, "the file is cut short, in chunk (%d, %d)", entry.place.pos.x,
                               entry.place.pos.z);
            if (!sc_chunk_pos_storable(entry.place.pos))
                return sc_fail(error, "the index has a chunk outside the world");
            SC_PUSH(source->entries, entry);
        }
    }
    if (index->overran || file->offset != file->size)
        return sc_fail(error, "the index does not match the file's length");
    return true;
}

static bool read_parts(sc_source *source, sc_cursor *file, sc_error *error) {
    uint64_t version = sc_take_big_endian(file, 4);
    if (!file->overran && version != SC_FORMAT_VERSION)
        return sc_fail(error, "it has format version %u, and this simctl reads up to %d",
                       (unsigned)version, SC_FORMAT_VERSION);
    g_autoptr(GString) header = take_frame(file, "the index", error);
    if (!header)
        return sc_fail(error, "the index is empty");
    source->timeline = take_frame(file, "the timeline", error);
    sc_cursor index = sc_cursor_over(header);
    g_autofree char *json = take_text(&index);
    source->provenance = sc_json_parse(json, strlen(json), "the provenance", 1, error);
    return !sc_failed(error) && read_index(source, &index, file, error);
}

bool sc_corpus_file_open(sc_source *source, sc_cursor contents, sc_error *error) {
    source->read_chunk = sc_read_corpus_record;
    contents.offset = MAGIC_BYTES;
    if (!read_parts(source, &contents, error))
        return sc_fail_within(error, "%s", source->path);
    return true;
}
