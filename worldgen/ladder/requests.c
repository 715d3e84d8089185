#include "worldgen/ladder/requests.h"

// An area is walked in strips of this many chunks along z, so that the neighbours of the last row
// are still in each thread's caches.
enum { STRIP_WIDTH = 32 };

// A prime above any job's size, so that multiplying by it visits every index once.
#define SCATTER_STRIDE 2654435761LL

const char *const sc_request_order_names[SC_REQUEST_ORDERS] = {"forward", "backward", "scattered"};

sc_chunk_pos sc_request_at(const sc_area *areas, int64_t count, sc_request_order order,
                           int64_t index) {
    if (order == SC_REQUEST_BACKWARD)
        index = count - 1 - index;
    if (order == SC_REQUEST_SCATTERED)
        index = (index * SCATTER_STRIDE + count / 2) % count;
    for (; index >= sc_area_chunks(*areas); areas++)
        index -= sc_area_chunks(*areas);
    int64_t strip_chunks = (int64_t)(areas->max.x - areas->min.x + 1) * STRIP_WIDTH,
            within = index % strip_chunks;
    int32_t first_z = areas->min.z + (int32_t)(index / strip_chunks) * STRIP_WIDTH,
            width = MIN(STRIP_WIDTH, areas->max.z - first_z + 1);
    return (sc_chunk_pos){areas->min.x + (int32_t)(within / width),
                          first_z + (int32_t)(within % width)};
}

sc_areas sc_areas_covering(const sc_chunk_pos *chunks, size_t count) {
    sc_areas areas = {0};
    for (size_t i = 0; i < count; i++) {
        sc_area run = {chunks[i], chunks[i]};
        while (i + 1 < count && chunks[i + 1].x == run.max.x && chunks[i + 1].z == run.max.z + 1)
            run.max = chunks[++i];
        sc_area *last = areas.count ? &areas.items[areas.count - 1] : NULL;
        // A run along z widens the last rectangle if it lies beside it and has the same ends.
        if (last && last->max.x + 1 == run.min.x && last->min.z == run.min.z &&
            last->max.z == run.max.z)
            last->max.x++;
        else
            SC_PUSH(areas, run);
    }
    return areas;
}
