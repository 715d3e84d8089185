// Broadcasts: the sounds and level events that the game sends to the players nearby. They change
// nothing in the world, but recordings of the game list them, and a sound's pitch is often drawn
// from a generator. So a rule makes that draw whether or not anything listens.
#pragma once

#include "sim/level/entities.h"

// A sound. If `sound` is NULL it is a level event, or a block event if it has a block.
typedef struct sc_broadcast {
    sc_vec pos;
    const sc_entity *except; // a player who is not told, since its client knows already, or NULL
    const char *sound;       // a short name, such as "block.lever.click"
    const char *category;    // such as "block" or "hostile"
    float volume, pitch;
    int32_t event, data; // a level event's number, and what goes with it
    bool is_global;      // the level event goes to every player
    bool follows_entity; // the sound moves with an entity, and is sent as another packet
    sc_block block;      // that of a block event, whose two numbers are `event` and `data`
} sc_broadcast;

// Passes a broadcast to the server's listener, if it has one.
static inline void sc_send_broadcast(sc_level *level, sc_broadcast broadcast) {
    sc_server *server = level->server;
    if (G_UNLIKELY(server->on_broadcast))
        server->on_broadcast(server->broadcast_context, level, &broadcast);
}

// Plays a sound of the category "block" from the centre of a block. `except` may be NULL.
static inline void sc_block_sound(sc_level *level, sc_pos pos, const sc_entity *except,
                                  const char *sound, float volume, float pitch) {
    if (G_UNLIKELY(level->server->on_broadcast))
        sc_send_broadcast(level, (sc_broadcast){.pos = sc_centre_of(pos),
                                                .except = except,
                                                .sound = sound,
                                                .category = "block",
                                                .volume = volume,
                                                .pitch = pitch});
}

// Plays such a sound from any point, at its usual volume and pitch.
static inline void sc_block_sound_at(sc_level *level, sc_vec pos, const sc_entity *except,
                                     const char *sound) {
    sc_send_broadcast(level, (sc_broadcast){pos, except, sound, "block", .volume = 1, .pitch = 1});
}

// Plays a sound from an entity, in the entity's category, unless it is silent.
void sc_entity_sound(const sc_entity *entity, const char *sound, float volume, float pitch);

// Sends a level event, such as 2001 for a block that breaks. `except` may be NULL.
static inline void sc_level_event(sc_level *level, sc_pos pos, const sc_entity *except,
                                  int32_t event, int32_t data) {
    if (G_UNLIKELY(level->server->on_broadcast))
        sc_send_broadcast(
            level, (sc_broadcast){
                       .pos = sc_corner_of(pos), .except = except, .event = event, .data = data});
}

// The level events of a fire that is put out, of lava that fizzes, of a block that breaks, and of
// the sparks on copper that lightning has struck.
enum {
    SC_EVENT_FIRE_OUT = 1009,
    SC_EVENT_FIZZ = 1501,
    SC_EVENT_BLOCK_BROKEN = 2001,
    SC_EVENT_SPARKS = 3002
};

// Sends a level event whose data is a block state, under the id that the version gives it.
static inline void sc_state_level_event(sc_level *level, sc_pos pos, const sc_entity *except,
                                        int32_t event, sc_state state) {
    if (G_UNLIKELY(level->server->on_broadcast))
        sc_level_event(level, pos, except, event, sc_wire_id(level->view.tags->game, state));
}

// Sends the level event that shows and sounds a block breaking. `except` may be NULL.
static inline void sc_block_broken_event(sc_level *level, sc_pos pos, const sc_entity *except,
                                         sc_state state) {
    sc_state_level_event(level, pos, except, SC_EVENT_BLOCK_BROKEN, state);
}

// Tells the players of a block event. The game does so after one has run and had an effect.
static inline void sc_broadcast_block_event(sc_level *level, sc_block_event event) {
    if (G_UNLIKELY(level->server->on_broadcast))
        sc_send_broadcast(level, (sc_broadcast){.pos = sc_corner_of(event.pos),
                                                .event = event.action,
                                                .data = event.detail,
                                                .block = event.block});
}
