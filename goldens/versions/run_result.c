#include "goldens/versions/run_result.h"

// Returns a number that differs for each block within the reach of one run.
static uint64_t key_of(sc_pos pos) {
    return (uint64_t)(uint16_t)pos.x << 32 | (uint64_t)(uint16_t)pos.z << 16 | (uint16_t)pos.y;
}

static int by_position(const void *a, const void *b, void *context) {
    return SC_COMPARE(key_of(((const sc_watched_write *)a)->pos),
                      key_of(((const sc_watched_write *)b)->pos));
}

sc_run_result sc_result_of_run(const sc_feature_run *run) {
    size_t count = run->writes.count;
    g_autofree sc_watched_write *writes = g_memdup2(run->writes.items, count * sizeof *writes);
    // The sort is stable, so the writes to one block stay in the order in which they were made.
    sc_sort(writes, count, sizeof *writes, by_position, NULL);
    sc_run_result result = {0};
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && sc_pos_equal(writes[last + 1].pos, writes[first].pos))
            last++;
        if (writes[last].state == writes[first].old)
            continue;
        result.blocks++;
        result.hash += sc_mix_stafford13(key_of(writes[last].pos) << 16 | writes[last].state);
    }
    return result;
}
