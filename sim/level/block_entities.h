// Block entities: the data that some blocks hold beside their block state, such as a chest's items,
// and where a level keeps it.
//
// A block entity whose rules have a tick hook is a block entity ticker. Tickers run in the order in
// which they were made, and that order is behaviour: it decides which of two hoppers gets an item.
#pragma once

#include "sim/level/queues.h"

// The block entity of a moving piston (the game's PistonMovingBlockEntity).
typedef struct {
    sc_state block;      // the block that is being moved
    sc_direction facing; // the way that the piston faces
    bool is_extending;
    bool is_piston_part;          // the block is the piston's own head or base
    float progress, old_progress; // from 0 to 1, in this tick and in the one before
} sc_moving_block;

// The block entity of a command block.
typedef struct {
    const char *text;
    int32_t successes; // the success count, which a comparator reads
    int64_t ran_at;    // the game time of its last run
    bool is_powered, is_automatic, is_condition_met, runs_once_a_tick;
} sc_command_state;

// The block entity of a mob spawner. Delays are in ticks, and ranges in blocks.
typedef struct {
    int32_t delay, least_delay, most_delay;
    int32_t tries, most_near, player_range, range;
} sc_spawner;

// The room that a block entity has for a state that only its family knows. What does not fit goes
// in its arena.
enum { SC_OWN_STATE_BYTES = 64 };

// Defines the function `name`, which returns that room as a `type`.
#define SC_OWN_STATE(type, name)                                                                   \
    static inline __typeof__(type) *name(sc_block_entity *entity) {                                \
        _Static_assert(sizeof(type) <= SC_OWN_STATE_BYTES, "the state is too large");              \
        return (void *)entity->own;                                                                \
    }

// A block entity of any type. Its block's family says which member of the union is in use.
struct sc_block_entity {
    sc_pos pos;
    bool is_removed;
    int64_t arrival;           // a serial number; tickers run in its order
    int64_t ticked_at;         // the game time at which a hopper or a moving block last ticked
    sc_live_chunk *live_chunk; // the chunk that it is in
    size_t index;              // its place in that chunk's list
    sc_arena arena;
    sc_nbt *rest; // the fields that simctl does not model, kept as they were given, or NULL

    // Two block entities whose bytes are equal from here to the end have the same saved form, apart
    // from their positions.
    uint64_t revision; // stands for the contents of the arena; see sc_block_entity_revise
    sc_state state;
    bool has_loot_table; // its contents have still to be rolled from a loot table

    union {
        sc_moving_block moving;
        sc_command_state command;
        sc_spawner spawner;
        int32_t output;    // a comparator's output signal
        int32_t last_slot; // the slot of a chiseled bookshelf that was used last
        int32_t page;      // the open page of a lectern
        struct {
            int32_t cooldown;
        } hopper;
        struct {
            int32_t fuel_left, fuel_total, cooked, cooking_total;
            float speed; // that of the fuel that was lit last
        } furnace;
        struct {
            int32_t ticks_left, disabled_slots;
        } crafter;
        struct {
            int64_t played;
            int32_t length;
        } song; // a jukebox's; the length is 0 when it is silent
        struct {
            bool is_powered, is_triggered;
        } test;
        // For a family that keeps its state to itself: see SC_OWN_STATE.
        _Alignas(double) unsigned char own[SC_OWN_STATE_BYTES];
    };
    sc_stack slots[SC_MAX_SLOTS];
};

// The part of a level that holds its block entities. Each chunk lists its own as well.
typedef struct sc_block_entity_store {
    sc_block_entities tickers; // in ticking order
    sc_block_entities removed; // these stay in memory until sc_free_removed_block_entities
    sc_block_entities spare;   // emptied, and kept to be used again
} sc_block_entity_store;

// Gives a new level its block entity store.
void sc_block_entity_store_create(sc_level *level);

// Frees what the level's arena does not own of that store.
void sc_block_entity_store_free(sc_level *level);

// Returns the block entity at a position, or NULL if there is none.
static inline sc_block_entity *sc_find_block_entity(sc_level *level, sc_pos pos) {
    const sc_live_chunk *live = sc_section_at(level, pos)->live;
    if (!live || !live->block_entity_at)
        return NULL;
    sc_block_entity **section = live->block_entity_at[(pos.y - level->view.dimension.min_y) >> 4];
    return section ? section[sc_block_index(pos.x, pos.y, pos.z)] : NULL;
}

// Returns the block entity at a position, and makes it first if the block should have one and has
// none. A moving piston's is never made here, since only the piston knows what it holds. Nor is
// a foreign block's.
sc_block_entity *sc_block_entity_at(sc_level *level, sc_pos pos);

// Makes a block entity for the state. If it replaces another, it takes over that one's place in the
// ticking order. Returns NULL outside the world's height.
sc_block_entity *sc_block_entity_create(sc_level *level, sc_pos pos, sc_state state);

// Removes the block entity at a position, if any, without running a hook. Pointers to it stay valid
// until sc_free_removed_block_entities.
void sc_block_entity_remove(sc_level *level, sc_pos pos);

// Gives the block entity a new revision. Call it after changing anything in its arena.
static inline void sc_block_entity_revise(sc_level *level, sc_block_entity *entity) {
    entity->revision = ++level->server->revisions;
}

// Marks its chunk dirty, and updates the comparators that read it (the game's setChanged).
void sc_block_entity_changed(sc_level *level, sc_block_entity *entity);

// Reads NBT into a block entity. The tag is copied. Bad data fails the level.
void sc_block_entity_load(sc_level *level, sc_block_entity *entity, const sc_nbt *tag,
                          bool from_snapshot);

// Returns its NBT, made in `arena`. A snapshot also holds the state that the game loses in a save.
sc_nbt *sc_block_entity_save(sc_level *level, sc_block_entity *entity, sc_arena *arena,
                             bool for_snapshot);

// Compares two pointers to block entities by their ticking order.
int sc_block_entity_compare(const void *a, const void *b, void *context);

// Drops removed block entities from the tickers, and keeps their memory for new ones.
void sc_free_removed_block_entities(sc_level *level);

// Frees each block entity in the list, and leaves the list empty.
void sc_block_entities_free(sc_block_entities *list);
