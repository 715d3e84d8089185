#include "sim/level/difficulty.h"

#include "sim/level/chunks.h"

enum {
    DAY_TICKS = 24000,
    MOON_PHASES = 8,
    YOUNG_WORLD_TICKS = 3 * DAY_TICKS, // the world's age starts to count after this...
    AGEING_TICKS = 60 * DAY_TICKS,     // ...and counts in full this much later
    FULLY_INHABITED_TICKS = 150 * DAY_TICKS,
};

float sc_moon_brightness(const sc_level *level) {
    int phase = (int)((level->server->day_clock.ticks / DAY_TICKS % MOON_PHASES + MOON_PHASES) %
                      MOON_PHASES);
    return level->role == SC_OVERWORLD ? (float)ABS(phase - MOON_PHASES / 2) / 4 : 1;
}

float sc_local_difficulty(sc_level *level, sc_pos pos) {
    const sc_server *server = level->server;
    const sc_live_chunk *live = sc_loaded_chunk(level, sc_chunk_of(pos));
    float age = ((float)server->day_clock.ticks - YOUNG_WORLD_TICKS) / AGEING_TICKS,
          inhabited = live ? (float)live->chunk->inhabited_ticks / FULLY_INHABITED_TICKS : 0;
    age = CLAMP(age, 0, 1) * 0.25F;
    float local = CLAMP(inhabited, 0, 1) * (server->difficulty == SC_HARD ? 1 : 0.75F);
    local += live ? fminf(sc_moon_brightness(level) * 0.25F, age) : 0;
    if (server->difficulty == SC_EASY)
        local *= 0.5F;
    return (float)server->difficulty * (0.75F + age + local);
}
