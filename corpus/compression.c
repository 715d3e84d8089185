#include "corpus/compression.h"

#include <assert.h>
#include <libdeflate.h>
#include <lz4.h>
#include <xxhash.h>
#include <zstd.h>

enum { DEFLATE_LEVEL = 4, ZSTD_LEVEL = 3 };

GString *sc_compress(sc_compression kind, const GString *data) {
    GString *packed = g_string_new("");
    size_t size;
    if (kind == SC_ZSTD) {
        ZSTD_CCtx *context = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, ZSTD_LEVEL);
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
        size_t room = ZSTD_compressBound(data->len);
        size = ZSTD_compress2(context, sc_put_space(packed, room), room, data->str, data->len);
        ZSTD_freeCCtx(context);
    } else {
        struct libdeflate_compressor *context = libdeflate_alloc_compressor(DEFLATE_LEVEL);
        // Gzip has the longer header, so its bound serves for zlib too.
        size_t room = libdeflate_gzip_compress_bound(context, data->len);
        uint8_t *space = sc_put_space(packed, room);
        if (kind == SC_GZIP)
            size = libdeflate_gzip_compress(context, data->str, data->len, space, room);
        else
            size = libdeflate_zlib_compress(context, data->str, data->len, space, room);
        libdeflate_free_compressor(context);
    }
    assert(size > 0 && size <= packed->len);
    return g_string_truncate(packed, size);
}

// Decompresses gzip or zlib. libdeflate cannot stream, so this guesses the size of the result, and
// tries again with four times the room until it fits.
//
// Like the decompressors below, it stops early if the data is too large, and leaves an output that
// is past the limit. That is how sc_decompress tells too large from damaged.
static bool inflate_whole(sc_compression kind, sc_cursor in, size_t limit_bytes, GString *out) {
    struct libdeflate_decompressor *context = libdeflate_alloc_decompressor();
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    size_t size = 0;
    for (size_t room = in.size * 16 + 4096;
         result == LIBDEFLATE_INSUFFICIENT_SPACE && out->len <= limit_bytes; room *= 4) {
        g_string_set_size(out, MIN(room, limit_bytes + 1));
        if (kind == SC_GZIP)
            result =
                libdeflate_gzip_decompress(context, in.bytes, in.size, out->str, out->len, &size);
        else
            result =
                libdeflate_zlib_decompress(context, in.bytes, in.size, out->str, out->len, &size);
    }
    libdeflate_free_decompressor(context);
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
        g_string_truncate(out, size);
    return result == LIBDEFLATE_SUCCESS;
}

// Decompresses zstd, and adds the number of bytes that come out to `size`. If `out` is NULL, the
// bytes are counted and thrown away. Returns whether the input ended at the end of a frame.
static bool stream_zstd(sc_cursor in, size_t limit_bytes, GString *out, size_t *size) {
    g_autofree void *discarded = out ? NULL : g_malloc(ZSTD_DStreamOutSize());
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer input = {in.bytes, in.size, 0};
    size_t pending;
    bool needs_input;
    do {
        size_t room = ZSTD_DStreamOutSize();
        ZSTD_outBuffer output = {out ? sc_put_space(out, room) : discarded, room, 0};
        pending = ZSTD_decompressStream(context, &output, &input);
        *size += output.pos;
        if (out)
            g_string_truncate(out, *size);
        needs_input = input.pos == input.size && (output.pos < room || pending == 0);
    } while (!ZSTD_isError(pending) && !needs_input && *size <= limit_bytes);
    ZSTD_freeDCtx(context);
    return pending == 0;
}

// Small data is decompressed in one pass. Large data is first measured into `counted` without being
// kept, so that refusing it takes little memory.
static bool unpack_zstd(sc_cursor in, size_t limit_bytes, GString *out, size_t *counted) {
    enum { LARGE = 64 << 20 };
    bool whole = stream_zstd(in, MIN(limit_bytes, LARGE), out, &(size_t){0});
    if (out->len <= LARGE)
        return whole;
    if (!stream_zstd(in, limit_bytes, NULL, counted) || *counted > limit_bytes)
        return false;
    g_string_truncate(out, 0);
    return stream_zstd(in, limit_bytes, out, &(size_t){0});
}

static uint32_t take_little32(sc_cursor *in) {
    // In an unoptimised build the macro evaluates its argument more than once.
    uint32_t swapped = (uint32_t)sc_take_big_endian(in, 4);
    return GUINT32_SWAP_LE_BE(swapped);
}

// Reads the framing of lz4-java's LZ4BlockOutputStream, which the game uses in place of the
// standard LZ4 frame. Each block has the text "LZ4Block"; a byte whose high half says whether the
// data is compressed or stored as it is; the compressed size, the original size and a checksum, as
// little-endian 32-bit numbers; and the data. The checksum is the low 28 bits of the original
// data's XXH32, with the library's fixed seed. An empty block ends the stream.
//
// Unverified: no capture has an LZ4 chunk that the game itself wrote. The tests read chunks that
// were recompressed with lz4-java 1.8.0.
static bool unpack_lz4_blocks(sc_cursor in, size_t limit_bytes, GString *out) {
    enum { STORED = 0x10, LARGEST_BLOCK = 1 << 25 };
    while (out->len <= limit_bytes) {
        const uint8_t *magic = sc_take_bytes(&in, 8);
        bool stored = (sc_take_big_endian(&in, 1) & 0xF0) == STORED;
        uint32_t packed_size = take_little32(&in), size = take_little32(&in),
                 checksum = take_little32(&in);
        const char *packed = (const char *)sc_take_bytes(&in, packed_size);
        if (!packed || memcmp(magic, "LZ4Block", 8) != 0 || size > LARGEST_BLOCK ||
            (stored && packed_size != size))
            return false;
        if (size == 0)
            return true;
        char *block = (char *)sc_put_space(out, size);
        if (stored)
            memcpy(block, packed, size);
        else if (LZ4_decompress_safe(packed, block, (int)packed_size, (int)size) != (int)size)
            return false;
        if ((XXH32(block, size, 0x9747B28C) & 0x0FFFFFFF) != checksum)
            return false;
    }
    return false;
}

GString *sc_decompress(sc_compression kind, const void *bytes, size_t size, size_t limit_bytes,
                       sc_error *error) {
    static const char *const names[] = {
        [SC_GZIP] = "gzip", [SC_ZLIB] = "zlib", [SC_LZ4_BLOCKS] = "LZ4", [SC_ZSTD] = "zstd"};
    g_autoptr(GString) out = g_string_new("");
    sc_cursor in = {.bytes = bytes, .size = size};
    bool whole = true;
    size_t counted = 0;
    if (kind == SC_UNCOMPRESSED)
        sc_put_bytes(out, bytes, MIN(size, limit_bytes + 1));
    else if (kind == SC_ZSTD)
        whole = unpack_zstd(in, limit_bytes, out, &counted);
    else if (kind == SC_LZ4_BLOCKS)
        whole = unpack_lz4_blocks(in, limit_bytes, out);
    else
        whole = inflate_whole(kind, in, limit_bytes, out);
    if (MAX(out->len, counted) > limit_bytes)
        whole = sc_fail(error, "it unpacks to more than the limit of %zu MiB", limit_bytes >> 20);
    else if (!whole)
        sc_fail(error, "its %s data is damaged or cut short", names[kind]);
    return whole ? g_steal_pointer(&out) : NULL;
}

bool sc_is_zstd(const void *bytes, size_t size) {
    return size >= 4 && memcmp(bytes, "\x28\xB5\x2F\xFD", 4) == 0;
}

bool sc_is_gzip(const void *bytes, size_t size) {
    return size >= 2 && memcmp(bytes, "\x1F\x8B", 2) == 0;
}
