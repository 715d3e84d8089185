// The order in which a job asks for its chunks, worked out from an index so that no list is kept.
#pragma once

#include "sim/base/list.h"
#include "sim/base/position.h"

#include <simctl/generate.h>

typedef SC_LIST(sc_area) sc_areas;

// x outer, z inner.
#define SC_EACH_CHUNK_AROUND(pos, centre, radius)                                                  \
    for (sc_chunk_pos pos = {(centre).x - (radius), (centre).z - (radius)};                        \
         pos.x <= (centre).x + (radius);                                                           \
         pos = pos.z < (centre).z + (radius) ? (sc_chunk_pos){pos.x, pos.z + 1}                    \
                                             : (sc_chunk_pos){pos.x + 1, (centre).z - (radius)})

// Likewise. `area` is evaluated many times, and must not be empty.
#define SC_EACH_CHUNK_IN(pos, area)                                                                \
    for (sc_chunk_pos pos = (area).min; pos.x <= (area).max.x;                                     \
         pos = pos.z < (area).max.z ? (sc_chunk_pos){pos.x, pos.z + 1}                             \
                                    : (sc_chunk_pos){pos.x + 1, (area).min.z})

// In rings of chunks; 0 inside.
static inline int32_t sc_area_distance(sc_area area, sc_chunk_pos pos) {
    int32_t x = MAX(area.min.x - pos.x, pos.x - area.max.x),
            z = MAX(area.min.z - pos.z, pos.z - area.max.z);
    return MAX(MAX(x, z), 0);
}

extern const char *const sc_request_order_names[SC_REQUEST_ORDERS];

// `count` is the number of chunks in all the areas.
sc_chunk_pos sc_request_at(const sc_area *areas, int64_t count, sc_request_order order,
                           int64_t index);

// Rectangles that cover exactly these chunks, which are distinct and sorted.
sc_areas sc_areas_covering(const sc_chunk_pos *chunks, size_t count);
