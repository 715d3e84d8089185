// Vibrations (the game's VibrationSystem): how a game event reaches a sculk sensor or a shrieker.
//
// Of the events that a listener hears in one tick, it selects the nearest. That vibration sets off
// in the next tick and travels a block per tick, and until it arrives the listener hears no other.
#pragma once

#include "sim/blocks/families.h"
#include "sim/level/entity_refs.h"

// A game event on its way to one listener (the game's VibrationInfo).
typedef struct sc_vibration {
    bool is_set;
    sc_game_event_type type;
    float distance;
    sc_vec pos;
    sc_entity_ref source, projectile_owner;
    sc_entity_ref player; // who was behind the source, which may be gone when this arrives
} sc_vibration;

// The state of a listener's block entity.
typedef struct {
    struct sc_vibration_data *data; // in its arena; NULL until it first hears something
    int32_t last_frequency;         // of a sensor
    int32_t warning_level;          // of a shrieker
} sc_vibration_listener;

SC_OWN_STATE(sc_vibration_listener, sc_listener_of)

// What a listener does with a vibration that arrives.
typedef void sc_vibration_receiver(sc_level *level, sc_block_entity *entity,
                                   sc_vibration *vibration);

// Returns the frequency of an event, from 1 to 15, or 0 if it has none.
int sc_vibration_frequency(sc_game_event_type type);

// Returns the player who is behind an entity, which may be NULL: the player itself, or the one who
// steers it, shot it or threw it. Returns NULL if there is none (the game's tryGetPlayer).
sc_entity *sc_player_behind(const sc_entity *entity);

// Returns the player who is behind a game event, or NULL.
sc_entity *sc_player_behind_event(const sc_level *level, const sc_game_event *event);

// Offers an event to a listener. It is ignored unless it is in the tag of game events, and neither
// sneaking nor wool silences it.
void sc_hear_game_event(sc_level *level, sc_block_entity *entity, const sc_game_event *event,
                        const char *tag);

// Offers an event to a listener's selector with none of those tests (forceScheduleVibration).
void sc_force_vibration(sc_level *level, sc_block_entity *entity, const sc_game_event *event);

// Posts an event from the centre of a block, in the name of whoever caused a vibration.
void sc_pass_on_vibration(sc_level *level, sc_vibration *vibration, sc_game_event_type type,
                          sc_pos pos, sc_state state);

// Runs a listener's tick, in which a vibration may set off, travel or arrive.
void sc_tick_vibrations(sc_level *level, sc_block_entity *entity, sc_vibration_receiver *receive);

// Reads or writes the field `listener`.
void sc_listener_fields(const sc_codec *codec, sc_block_entity *entity);
