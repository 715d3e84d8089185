#include "sim/spawning/spawn_ground.h"

#include "sim/world/shapes.h"

bool sc_find_spawn_ground(const sc_chunk *chunk, bool has_ceiling, sc_pos *pos) {
    int column = sc_column_index(pos->x, pos->z);
    int32_t top = has_ceiling ? SC_SPAWN_HEIGHT + 1 : chunk->heightmaps[SC_MOTION_BLOCKING][column],
            surface = chunk->heightmaps[SC_WORLD_SURFACE][column];
    if (surface <= top && surface > chunk->heightmaps[SC_OCEAN_FLOOR][column])
        return false;
    for (int32_t y = top; top > chunk->min_y && y >= chunk->min_y; y--) {
        sc_state state = sc_chunk_get(chunk, pos->x, y, pos->z);
        if (sc_state_has(state, SC_HAS_FLUID))
            return false;
        if (sc_face_covers(state, SC_UP, (sc_rectangle){{0, 0}, {1, 1}})) {
            pos->y = y + 1;
            return true;
        }
    }
    return false;
}
