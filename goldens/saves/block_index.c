#include "goldens/saves/block_index.h"

// Nearly all blocks agree, so equal stretches are skipped at once: a whole section if it is uniform
// in both chunks, and otherwise STRIDE blocks at a time.
uint32_t sc_next_difference(const sc_chunk *a, const sc_chunk *b, uint32_t at) {
    enum { STRIDE = 64 };
    while (at < (uint32_t)a->section_count * SC_SECTION_BLOCKS) {
        const sc_section *first = &a->sections[at >> 12], *second = &b->sections[at >> 12];
        int32_t i = (int32_t)(at & 4095);
        if (!first->blocks && !second->blocks && first->uniform == second->uniform)
            at = (at | 4095) + 1;
        else if (i % STRIDE == 0 && first->blocks && second->blocks &&
                 memcmp(first->blocks + i, second->blocks + i, STRIDE * sizeof(sc_state)) == 0)
            at += STRIDE;
        else if (sc_section_get(first, i) == sc_section_get(second, i))
            at++;
        else
            return at;
    }
    return UINT32_MAX;
}
