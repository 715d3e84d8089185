// Areas of chunks, and the order in which a job asks for them. The order is worked out from an
// index, so that no list of chunks is kept. It changes the speed and never a block.
#pragma once

#include "sim/base/list.h"
#include "sim/base/position.h"

#include <simctl/generate.h>

// A list of areas, as a job takes them.
typedef SC_LIST(sc_area) sc_areas;

// Visits the square of chunks within `radius` of `centre`, with x outer and z inner.
#define SC_EACH_CHUNK_AROUND(pos, centre, radius)                                                  \
    for (sc_chunk_pos pos = {(centre).x - (radius), (centre).z - (radius)};                        \
         pos.x <= (centre).x + (radius);                                                           \
         pos = pos.z < (centre).z + (radius) ? (sc_chunk_pos){pos.x, pos.z + 1}                    \
                                             : (sc_chunk_pos){pos.x + 1, (centre).z - (radius)})

// Visits an area in the same order. `area` is evaluated many times, and must not be empty.
#define SC_EACH_CHUNK_IN(pos, area)                                                                \
    for (sc_chunk_pos pos = (area).min; pos.x <= (area).max.x;                                     \
         pos = pos.z < (area).max.z ? (sc_chunk_pos){pos.x, pos.z + 1}                             \
                                    : (sc_chunk_pos){pos.x + 1, (area).min.z})

// Returns how many rings of chunks outside the area a chunk is, or 0 if it is inside.
static inline int32_t sc_area_distance(sc_area area, sc_chunk_pos pos) {
    int32_t x = MAX(area.min.x - pos.x, pos.x - area.max.x),
            z = MAX(area.min.z - pos.z, pos.z - area.max.z);
    return MAX(MAX(x, z), 0);
}

// The name of each order, as --request-order spells it.
extern const char *const sc_request_order_names[SC_REQUEST_ORDERS];

// Returns the chunk that is asked for `index`th. `count` is the number of chunks in all the areas.
sc_chunk_pos sc_request_at(const sc_area *areas, int64_t count, sc_request_order order,
                           int64_t index);

// Returns rectangles that cover exactly these chunks, which must be distinct and sorted by x and
// then z. The caller owns the list.
sc_areas sc_areas_covering(const sc_chunk_pos *chunks, size_t count);
