// Building a palette is a hot loop of both digesting and saving, so the index of a value is found
// in the cheapest of three ways that applies:
//
// 1. A row of 16 equal cells, which is common, is looked up once.
// 2. A small direct-mapped cache remembers the last value with each low byte.
// 3. A hash table with linear probing holds every value so far. It has two slots for each cell, so
//    it is never more than half full.
#include "corpus/digests/palette.h"

#include "sim/world/stand_ins.h"

enum { SLOTS = 2 * SC_SECTION_BLOCKS, RECENT = 256, ROW = 16 };

typedef struct {
    sc_palette *palette;
    size_t slot_mask; // The number of slots in use, which is a power of two, less one.
    // The cache, by a value's low byte. The low half is the value, and the high half its index.
    uint32_t recent[RECENT];
    // The hash table. A slot holds an index plus one, or 0 if it is empty.
    uint16_t slots[SLOTS];
} builder;

// The slow path, kept out of line so that the unrolled loop stays small. Returns the value's new
// cache entry.
static __attribute__((noinline)) uint32_t find_or_add(builder *self, uint16_t value) {
    sc_palette *palette = self->palette;
    size_t slot = value & self->slot_mask;
    while (self->slots[slot] && palette->values[self->slots[slot] - 1] != value)
        slot = (slot + 1) & self->slot_mask;
    if (!self->slots[slot]) {
        palette->values[palette->count] = value;
        self->slots[slot] = (uint16_t)++palette->count;
    }
    uint32_t entry = (uint32_t)(self->slots[slot] - 1) << 16 | value;
    self->recent[value % RECENT] = entry;
    return entry;
}

static inline uint16_t index_of(builder *self, uint16_t value) {
    uint32_t entry = self->recent[value % RECENT];
    if (G_UNLIKELY((uint16_t)entry != value))
        entry = find_or_add(self, value);
    return (uint16_t)(entry >> 16);
}

// Returns whether the 16 cells of a row are equal. It compares four at a time with four copies of
// the first.
static bool is_one_value(const uint16_t *row) {
    uint64_t words[ROW / 4], all = row[0] * 0x0001000100010001ULL;
    memcpy(words, row, sizeof words);
    return ((words[0] ^ all) | (words[1] ^ all) | (words[2] ^ all) | (words[3] ^ all)) == 0;
}

static void build(sc_palette *palette, const uint16_t *values, size_t cells) {
    builder self;
    self.palette = palette;
    self.slot_mask = 2 * cells - 1;
    memset(self.slots, 0, 2 * cells * sizeof *self.slots);
    // No value with the low byte i equals i + 1, so every cache entry starts as a miss.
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

static void build_of_true_states(sc_palette *palette, const sc_section *section) {
    sc_state states[SC_SECTION_BLOCKS];
    for (int i = 0; i < SC_SECTION_BLOCKS; i++)
        states[i] = sc_section_true_state(section, i);
    build(palette, states, SC_SECTION_BLOCKS);
}

void sc_palette_of_blocks(sc_palette *palette, const sc_section *section) {
    if (section->true_states) {
        build_of_true_states(palette, section);
        return;
    }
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
