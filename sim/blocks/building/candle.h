// What candles and candle cakes share (the game's AbstractCandleBlock).
#pragma once

#include "sim/blocks/families.h"

// Puts out a lit candle. `player` may be NULL.
void sc_extinguish_candle(sc_level *level, sc_pos pos, sc_state state, const sc_entity *player);

// The `on_projectile_hit` hook: a burning projectile lights it.
void sc_light_candle_by_projectile(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                                   const sc_entity *projectile);

// The `on_explosion_hit` hook: a wind charge blows it out.
void sc_blow_out_candle(sc_level *level, sc_pos pos, sc_state state, const sc_explosion *explosion,
                        bool triggers);
