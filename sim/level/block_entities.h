// The state that some blocks have beside their own, and where a level keeps it.
#pragma once

#include "sim/level/queues.h"

typedef struct {
    sc_state block;
    sc_direction facing;
    bool is_extending, is_piston_part;
    float progress, old_progress;
} sc_moving_block;

typedef struct {
    const char *text;
    int32_t successes;
    int64_t ran_at;
    bool is_powered, is_automatic, is_condition_met, runs_once_a_tick;
} sc_command_state;

typedef struct {
    int32_t delay, least_delay, most_delay; // in ticks
    int32_t tries, most_near, player_range, range;
} sc_spawner;

struct sc_block_entity {
    sc_pos pos;
    bool is_removed;
    int64_t arrival;   // block entities tick in this order
    int64_t ticked_at; // of a hopper or a moving block
    sc_live_chunk *home;
    size_t index; // in its home's list
    sc_arena arena;
    sc_nbt *rest; // what simctl does not model, kept as it was given; it may be NULL

    // Two that are equal from here to the end are saved alike, but for their positions.
    uint64_t revision; // of what the arena holds
    sc_state state;
    bool has_loot_table; // its contents are still to be rolled

    union {
        sc_moving_block moving;
        sc_command_state command;
        sc_spawner spawner;
        int32_t output;    // of a comparator
        int32_t last_slot; // of a chiseled bookshelf
        int32_t page;      // of a lectern
        struct {
            int32_t cooldown;
        } hopper;
        struct {
            int32_t fuel_left, fuel_total, cooked, cooking_total;
        } furnace;
        struct {
            int32_t ticks_left, disabled_slots;
        } crafter;
        struct {
            int64_t played;
            int32_t length;
        } song; // the length is 0 when it is silent
        struct {
            bool is_powered, is_triggered;
        } test;
    };
    sc_stack slots[SC_MAX_SLOTS];
};

// The part of a level that holds its block entities. Each chunk lists its own as well.
typedef struct sc_block_entity_store {
    sc_block_entities tickers; // in ticking order
    sc_block_entities removed; // these stay in memory until the next sweep
    sc_block_entities spare;   // swept, and ready to be used again
} sc_block_entity_store;

// Give the level that part, and free what its arena does not own.
void sc_block_entity_store_create(sc_level *level);
void sc_block_entity_store_free(sc_level *level);

// NULL if there is none.
static inline sc_block_entity *sc_find_block_entity(sc_level *level, sc_pos pos) {
    const sc_live_chunk *live = sc_section_at(level, pos)->live;
    sc_block_entity **section =
        live && live->block_entity_at
            ? live->block_entity_at[(pos.y - level->view.dimension.min_y) >> 4]
            : NULL;
    return section ? section[sc_block_index(pos.x, pos.y, pos.z)] : NULL;
}

// As above, but makes one for a block that should have it. Only a piston makes a moving block's.
sc_block_entity *sc_block_entity_at(sc_level *level, sc_pos pos);

// One that replaces another takes over its turn to tick. NULL outside the world.
sc_block_entity *sc_block_entity_create(sc_level *level, sc_pos pos, sc_state state);
void sc_block_entity_remove(sc_level *level, sc_pos pos);

// After a change to anything in its arena.
static inline void sc_block_entity_revise(sc_level *level, sc_block_entity *entity) {
    entity->revision = ++level->server->revisions;
}

// Tells the comparators that read it.
void sc_block_entity_changed(sc_level *level, sc_block_entity *entity);

void sc_block_entity_load(sc_level *level, sc_block_entity *entity, const sc_nbt *tag,
                          bool from_snapshot);
sc_nbt *sc_block_entity_save(sc_level *level, sc_block_entity *entity, sc_arena *arena,
                             bool for_snapshot);

// Sorts pointers into ticking order.
int sc_block_entity_compare(const void *a, const void *b, void *context);

void sc_sweep_block_entities(sc_level *level);
void sc_block_entities_free(sc_block_entities *list);
