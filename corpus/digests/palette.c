#include "corpus/digests/palette.h"

enum { SLOTS = 2 * SC_SECTION_BLOCKS, RECENT = 256, ROW = 16 };

typedef struct {
    sc_palette *palette;
    size_t last_slot;
    uint32_t recent[RECENT]; // by a value's low byte: the value, and above it its index
    uint16_t slots[SLOTS];   // open addressing; a slot holds an index plus one
} builder;

static __attribute__((noinline)) uint32_t find_or_add(builder *self, uint16_t value) {
    sc_palette *palette = self->palette;
    size_t slot = value & self->last_slot;
    while (self->slots[slot] && palette->values[self->slots[slot] - 1] != value)
        slot = (slot + 1) & self->last_slot;
    if (!self->slots[slot]) {
        palette->values[palette->count] = value;
        self->slots[slot] = (uint16_t)++palette->count;
    }
    return self->recent[value % RECENT] = (uint32_t)(self->slots[slot] - 1) << 16 | value;
}

static inline uint16_t index_of(builder *self, uint16_t value) {
    uint32_t known = self->recent[value % RECENT];
    return (uint16_t)((G_LIKELY((uint16_t)known == value) ? known : find_or_add(self, value)) >>
                      16);
}

static bool is_one_value(const uint16_t *row) {
    uint64_t words[ROW / 4], all = row[0] * 0x0001000100010001ULL;
    memcpy(words, row, sizeof words);
    return ((words[0] ^ all) | (words[1] ^ all) | (words[2] ^ all) | (words[3] ^ all)) == 0;
}

static void build(sc_palette *palette, const uint16_t *values, size_t cells) {
    builder self;
    self.palette = palette;
    self.last_slot = 2 * cells - 1;
    memset(self.slots, 0, 2 * cells * sizeof *self.slots);
    for (uint32_t i = 0; i < RECENT; i++)
        self.recent[i] = i + 1;
    palette->cells = cells;
    palette->count = 0;
    for (size_t first = 0; first < cells; first += ROW) {
        uint16_t *indices = palette->indices + first;
        if (is_one_value(values + first)) {
            uint16_t index = index_of(&self, values[first]);
            for (size_t i = 0; i < ROW; i++)
                indices[i] = index;
            continue;
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < ROW; i++)
            indices[i] = index_of(&self, values[first + i]);
    }
}

void sc_palette_of_blocks(sc_palette *palette, const sc_section *section) {
    if (section->blocks) {
        build(palette, section->blocks, SC_SECTION_BLOCKS);
        return;
    }
    palette->cells = SC_SECTION_BLOCKS;
    palette->count = 1;
    palette->values[0] = section->uniform;
    memset(palette->indices, 0, sizeof palette->indices);
}

void sc_palette_of_biomes(sc_palette *palette, const sc_section *section) {
    build(palette, section->biomes, SC_SECTION_BIOMES);
}
