// Inflates every chunk of the region files that it is given with zlib, and prints how many.
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <zlib.h>

enum { SECTOR_BYTES = 4096, CHUNKS = 1024, ZLIB_METHOD = 2 };

static uint32_t load_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// Returns the number of chunks, or -1 if any cannot be read. A region file starts with four bytes
// for each chunk, of which the first three give its sector, or 0 if it is absent. A chunk starts
// with four bytes of length and one for the compression method, which the length includes.
static long inflate_region(const char *path) {
    static uint8_t inflated[1 << 24];
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        return -1;
    const uint8_t *bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    fclose(file);
    if (bytes == MAP_FAILED)
        return -1;
    long count = 0;
    for (int i = 0; i < CHUNKS; i++) {
        const uint8_t *chunk = bytes + (size_t)(load_big_endian(bytes + 4 * i) >> 8) * SECTOR_BYTES;
        uLongf size = sizeof inflated;
        if (chunk == bytes)
            continue;
        if (chunk[4] != ZLIB_METHOD ||
            uncompress(inflated, &size, chunk + 5, load_big_endian(chunk) - 1) != Z_OK)
            return -1;
        count++;
    }
    return count;
}

int main(int count, char **arguments) {
    long total = 0;
    for (int i = 1; i < count; i++) {
        long chunks = inflate_region(arguments[i]);
        if (chunks < 0)
            return 2;
        total += chunks;
    }
    printf("%ld\n", total);
    return 0;
}
