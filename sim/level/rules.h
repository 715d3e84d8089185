// The hooks through which a level reaches the rules of blocks and entities.
//
// The rules live in folders above the level, and call down into it. The level reaches them only
// through these tables, which sim/tick/rulebook.c fills in, so there is no cycle of includes.
#pragma once

#include "sim/item/codec.h"
#include "sim/item/inventory.h"
#include "sim/movement/collision.h"
#include "sim/spawning/spawn_placement.h"
#include "sim/world/view.h"

typedef struct sc_level sc_level;
typedef struct sc_entity sc_entity;
typedef struct sc_block_entity sc_block_entity;

// The arguments of a shape update.
typedef struct {
    sc_pos pos;          // of the block that gets the update
    sc_state state;      // of that block
    sc_direction toward; // the side on which its neighbour changed
    sc_state neighbour;  // the new state of that neighbour
} sc_shape_change;

// A block event: work, such as a piston's move, that a block puts off until the block event phase
// of this tick or the next. It runs only if the same block is still there.
typedef struct {
    sc_pos pos;
    sc_block block;
    uint8_t action, detail; // the block decides what they mean
} sc_block_event;

// A click on a face of a block, and the pose of whoever made it.
typedef struct {
    sc_pos pos;
    sc_direction face;
    sc_vec cursor; // the point that was hit, from 0 to 1 within the block
    float yaw, pitch;
    bool is_sneaking, is_offhand;
    bool is_inside; // the clicker's eyes are inside the block
    sc_inventory *inventory;
    sc_entity *player; // NULL if a session clicks with no player in the world
} sc_click;

// What a block makes of a click with an item (the game's InteractionResult).
typedef enum {
    SC_USE_TRY_EMPTY_HAND, // the block's `use` hook is next, and then the item
    SC_USE_PASS,           // the item is next
    SC_USE_DONE,
} sc_use_result;

// What deals damage (the game's DamageSource).
typedef struct {
    const char *type;    // the id of a damage type in the packs, such as "in_fire"
    sc_entity *direct;   // what touched the victim, such as an arrow, or NULL
    sc_entity *attacker; // who is behind that, such as the archer, or NULL
    const sc_vec *pos;   // where it came from if there is no such entity, or NULL
    bool pierces;        // it is from an arrow that passes through shields
    bool is_inescapable; // it finds a mob wherever its AI would have taken it, as a command does
} sc_damage_source;

// The circumstances of a roll, a predicate or an enchantment's effect (the game's LootParams). Any
// member but the level and the origin may be left zero.
typedef struct {
    sc_level *level;
    sc_vec origin;
    sc_entity *entity;      // "this": who died, broke the block or opened the container
    sc_entity *last_player; // the player who last hurt it
    sc_entity *interacting; // who clicked it, in a table for an interaction
    sc_entity *target;      // who was clicked, in such a table, if that is not `entity`
    const sc_damage_source *damage;
    const sc_stack *tool;
    const sc_state *state;
    sc_block_entity *block_entity;
    float explosion_radius, luck;
    int32_t enchantment_level;
    bool has_unseen_player; // "this" is a player who is not in the world, as in a session's click
    bool is_enchantment_active; // an effect that depends on the location is in force already
    bool uses_level_random;     // in place of the table's own random sequence
    int64_t seed; // if it is not 0, the roll has a generator of its own with this seed
} sc_loot_situation;

// Describes an explosion; see sim/explosion/explosion.h.
typedef struct sc_explosion sc_explosion;

// Something that sculk listens for; see game_events.h.
typedef struct sc_game_event sc_game_event;

// The behaviour of a block family. Any hook may be NULL. The name in brackets is the game's method.
typedef struct {
    // Runs after `state` has replaced `old`, even if both are of the same block (onPlace).
    void (*on_place)(sc_level *level, sc_pos pos, sc_state state, sc_state old);
    // Runs after `old` was replaced by another block or by any rail, if the write updates
    // neighbours or is a piston's. `moved` says that it is a piston's
    // (affectNeighborsAfterRemoval).
    void (*affect_neighbours_after_removal)(sc_level *level, sc_pos pos, sc_state old, bool moved);
    // Handles a neighbour update that the block `source` caused (neighborChanged).
    void (*neighbour_changed)(sc_level *level, sc_pos pos, sc_state state, sc_block source);
    // Promises that a second neighbour update does nothing more if no block has changed since the
    // first, so that the neighbour updater may skip it.
    bool ignores_repeated_update;
    // Handles a shape update, and returns what the block should become. Air means that it breaks
    // (updateShape).
    sc_state (*update_shape)(sc_view *view, sc_shape_change change);
    // Returns the only side from which a shape update can matter, so that the others may be
    // skipped. Without this hook, any side can.
    sc_direction (*watched_side)(sc_state state);
    // Returns whether the block has what it needs to stay there, such as a support (canSurvive).
    bool (*can_survive)(sc_view *view, sc_pos pos, sc_state state);
    // Runs a scheduled block tick (tick).
    void (*tick)(sc_level *level, sc_pos pos, sc_state state);
    // Runs a block event (triggerEvent).
    void (*trigger_event)(sc_level *level, sc_block_event event, sc_state state);

    // Returns a redstone signal that depends on more than the state. It is called only for a state
    // with SC_SIGNAL_VARIES, and for a side that the state can power (getSignal).
    int (*signal)(sc_level *level, sc_pos pos, sc_state state, sc_direction side);
    // Returns what a comparator on that side of the block reads (getAnalogOutputSignal).
    int (*analog_output)(sc_level *level, sc_pos pos, sc_state state, sc_direction side);

    // Handles a right click, with whatever the hand holds, before `use` does (useItemOn).
    sc_use_result (*use_item_on)(sc_level *level, const sc_click *click, sc_state state);
    // Handles a right click of the main hand. Returning false passes the click on to the held item
    // (useWithoutItem).
    bool (*use)(sc_level *level, const sc_click *click, sc_state state);
    // Runs when a player who is not in creative mode starts to dig the block (attack).
    void (*attack)(sc_level *level, const sc_click *click, sc_state state);
    // Runs just before a player's digging removes the block (playerWillDestroy).
    void (*player_will_destroy)(sc_level *level, const sc_click *click, sc_state state);
    // Runs after a player has harvested the block, and its loot has dropped. The tool and the block
    // entity, which may be NULL, are those from before (playerDestroy).
    void (*player_destroy)(sc_level *level, const sc_click *click, sc_state state, sc_stack tool,
                           sc_block_entity *entity);
    // Runs after the block's loot has dropped, however it broke. The tool may be empty
    // (spawnAfterBreak).
    void (*spawn_after_break)(sc_level *level, sc_pos pos, sc_state state, sc_stack tool,
                              bool drops_experience);
    // Runs after the block was placed from an item (setPlacedBy).
    void (*set_placed_by)(sc_level *level, sc_pos pos, sc_state state);
    // Runs for an entity that is inside the block or has passed through it. `is_there` is false if
    // a short move only passed through (entityInside).
    void (*entity_inside)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there);
    // Gives the part of the block that the entity must touch for `entity_inside` to run. Returning
    // false means the whole block (getEntityInsideCollisionShape).
    bool (*inside_shape)(sc_pos pos, sc_state state, const sc_entity *entity, sc_box *shape);
    // Runs for an entity that stands on the block (stepOn).
    void (*step_on)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity);
    // Runs when an entity lands on the block, in place of the usual fall damage (fallOn).
    void (*fall_on)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                    double fall_distance);
    // Runs when rain or snow falls on the block (handlePrecipitation).
    void (*handle_precipitation)(sc_level *level, sc_pos pos, sc_state state, bool is_snow);
    // Runs when a projectile hits that face (onProjectileHit).
    void (*on_projectile_hit)(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile);
    // Runs when an explosion reaches the block, before it breaks. `triggers` says that it is a wind
    // charge's, which works switches and breaks nothing (onExplosionHit).
    void (*on_explosion_hit)(sc_level *level, sc_pos pos, sc_state state,
                             const sc_explosion *explosion, bool triggers);
    // Runs after an explosion has replaced the block with air (wasExploded).
    void (*was_exploded)(sc_level *level, sc_pos pos, const sc_explosion *explosion);

    // Sets the defaults of a new block entity, which starts as zeros.
    void (*block_entity_init)(sc_block_entity *entity);
    // Reads or writes the block entity's NBT. Without this hook its data is kept as it was given.
    void (*block_entity_fields)(sc_level *level, const sc_codec *codec, sc_block_entity *entity);
    // Runs once in each game tick. Having this hook makes a block entity a ticker.
    void (*block_entity_tick)(sc_level *level, sc_block_entity *entity);
    // Runs just before the block entity is removed along with its block, as when a chest drops its
    // items (preRemoveSideEffects).
    void (*pre_remove_side_effects)(sc_level *level, sc_block_entity *entity);

    // Returns how far the block entity hears game events, in blocks. Having this hook makes it a
    // listener (getListenerRadius).
    int (*listener_radius)(sc_state state);
    // Handles a game event within that distance (handleGameEvent).
    void (*on_game_event)(sc_level *level, sc_block_entity *entity, const sc_game_event *event);
    // Such listeners are told after all others, the nearest first (DeliveryMode.BY_DISTANCE).
    bool hears_by_distance;
} sc_block_rules;

// The behaviour of a kind of entity. Any hook may be NULL.
typedef struct {
    // The size of the state that only this kind has.
    size_t state_bytes;
    // Sets the defaults of a new entity, whose state starts as zeros.
    void (*start)(sc_entity *entity);
    // Reads or writes the NBT fields that only this kind has.
    void (*fields)(sc_level *level, const sc_codec *codec, sc_entity *entity);
    // Adjusts its box, and its position if need be, whenever it has been put somewhere.
    void (*fit_box)(sc_entity *entity);
    // Finishes a projectile that sc_spawn_projectile has given its item, its weapon and its owner.
    void (*made_from_item)(sc_level *level, sc_entity *entity);
    // Runs once in each game tick, while its chunk ticks entities.
    void (*tick)(sc_level *level, sc_entity *entity);
    // Takes damage, and returns whether that counted as a hit. The caller has already checked the
    // immunities that all entities share (hurtServer).
    bool (*hurt)(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
    // Takes the consequences of a fall, and returns whether it was hurt (causeFallDamage).
    bool (*cause_fall_damage)(sc_level *level, sc_entity *entity, double distance, float multiplier,
                              sc_damage_source source);
    // Runs when a player attacks it. Returning true ends the attack there (skipAttackInteraction).
    bool (*takes_attack)(sc_level *level, sc_entity *entity, sc_entity *player);
    // Handles a player's right click, and returns whether that did anything. The click's cursor is
    // the point that was hit, from the entity's feet (interact).
    bool (*interact)(sc_level *level, sc_entity *entity, const sc_click *click);
    // Runs when a player is near enough to pick it up (playerTouch).
    void (*player_touch)(sc_level *level, sc_entity *entity, sc_entity *player);
    // Runs when lightning strikes it. Returning false leaves it to burn and be hurt as any entity
    // is (thunderHit).
    bool (*thunder_hit)(sc_level *level, sc_entity *entity, sc_entity *bolt);
    // Shears it, and returns false if it has nothing to shear.
    bool (*shear)(sc_level *level, sc_entity *entity, sc_stack shears);
    // Returns the weapon that a projectile was shot from, which may be empty (getWeaponItem).
    sc_stack (*weapon)(const sc_entity *entity);
    // Runs after a piston has moved it.
    void (*moved_by_piston)(sc_level *level, sc_entity *entity);
    // Takes a push, as from an explosion, in place of adding that to its velocity (push).
    void (*pushed)(sc_level *level, sc_entity *entity, sc_vec by);
    // Runs when `other` overlaps the entity and pushes against it (the game's Entity.push).
    void (*pushed_by)(sc_level *level, sc_entity *entity, sc_entity *other);
} sc_entity_rules;

struct sc_spawn_group;

// All the rules that a level runs.
typedef struct {
    const sc_block_rules *families[SC_FAMILY_COUNT];
    const sc_entity_rules *kinds[SC_KIND_COUNT];

    // Runs a shape update: what is common to all blocks, and the family's own hook.
    sc_state (*update_shape)(sc_view *view, sc_shape_change change);
    // Sends the shape updates of redstone wire to the wire a step above and below it (the game's
    // updateIndirectNeighbourShapes).
    void (*update_indirect_shapes)(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                   int depth_left);
    // Runs a fluid tick for the fluid that the state holds.
    void (*tick_fluid)(sc_level *level, sc_pos pos, sc_state state);

    // Wears a stack down, less what its enchantments save, and returns whether it broke.
    bool (*wear_stack)(sc_level *level, sc_stack *stack, int32_t amount, sc_entity *owner);
    // Appends the loot of the situation's block.
    void (*roll_block_loot)(const sc_loot_situation *situation, sc_stacks *loot);
    // Drops the experience, if any, that the block gives when that tool breaks it.
    void (*drop_block_experience)(sc_level *level, sc_pos pos, sc_state state, sc_stack tool);
    // These return how many slots a block or an entity has as a container.
    int (*block_slot_count)(sc_state state);
    int (*entity_slot_count)(const sc_entity *entity);
    // Returns the block that is `depth` under an entity's feet (getOnPos).
    sc_pos (*ground_of)(sc_level *level, const sc_entity *entity, float depth);
    // Sets off the explosion that an effect of an enchantment describes.
    void (*explode)(sc_level *level, const sc_doc *doc, const cJSON *effect, sc_entity *user,
                    sc_vec pos, int32_t enchantment_level);

    // Returns the experience that a living entity is worth. `killer` may be NULL.
    int32_t (*experience_reward)(sc_level *level, sc_entity *entity, sc_entity *killer);

    // Returns the state of a fire that starts at that position.
    sc_state (*fire_for)(sc_view *view, sc_pos pos);

    // Makes a mob's spawn-time rolls, as one of a group. See sim/level/mob_spawning.h.
    void (*finalize_spawn)(sc_level *level, sc_entity *mob, sc_spawn_reason reason,
                           struct sc_spawn_group *group);
    // Makes a mob a newborn, if its type has babies.
    void (*make_baby)(sc_entity *mob);
    // Lets an entity take an item that it has its own use for, such as a chest for a donkey, shears
    // for its leads or a bottle for dragon's breath. Returns whether it did.
    bool (*offer_item)(sc_level *level, sc_entity *entity, sc_stack stack);
    // Returns whether nothing in the box stops the entity, and leaves what does in the obstacles.
    bool (*is_clear)(sc_level *level, const sc_entity *entity, sc_box box);
    // Makes the click's player start to use the brush that it holds.
    void (*start_brushing)(const sc_click *click);
    // Ties the mobs that a player leads to the fence that it clicks, and returns whether it did.
    bool (*tie_leads)(sc_level *level, const sc_click *click);
    // These play a mob's ambient sound, and any sound in its voice.
    void (*play_ambient_sound)(sc_entity *mob);
    void (*make_sound)(sc_entity *mob, const char *sound);

    // Adds the blocks in the box that stop that entity to the level's obstacles.
    void (*block_obstacles)(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through);
    // Moves an entity as far as collisions allow.
    void (*move_entity)(sc_level *level, sc_entity *entity, sc_vec by);
    // Moves an entity as a piston does. Blocks that are moving in the direction `through` do not
    // stop it.
    void (*move_by_piston)(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through);
    // Runs an entity's time in a portal, and returns whether it has left the level by it.
    bool (*use_portal)(sc_entity *entity);
} sc_rulebook;
