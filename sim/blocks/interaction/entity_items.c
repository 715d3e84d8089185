// Unverified: no capture of the game checks the placing of entities by hand. The evidence is this
// project's tests alone.
#include "sim/blocks/interaction/entity_items.h"

#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/mobs/spawner.h"
#include "sim/blocks/rails/rail_shape.h"
#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/living/equipment.h"
#include "sim/level/projectiles.h"
#include "sim/loot/holders.h"

static const sc_nbt *entity_data_of(sc_level *level, sc_stack stack) {
    const sc_nbt *data = sc_component(&level->server->components, stack, "entity_data");
    return data && data->type == SC_NBT_COMPOUND ? data : NULL;
}

sc_entity_type sc_spawn_egg_type(sc_level *level, sc_stack egg) {
    int type = sc_entity_type_find(sc_nbt_text(entity_data_of(level, egg), "id", ""));
    bool can_be_made = type >= 0 && sc_entity_types[type].kind != SC_KIND_PLAYER &&
                       sc_view_has_change(&level->view, sc_entity_since[type]);
    return can_be_made ? (sc_entity_type)type : SC_ENTITY_COUNT;
}

void sc_apply_stack_to_entity(sc_entity *entity, sc_stack stack, bool is_operator) {
    sc_level *level = entity->level;
    if (!stack.components)
        return;
    sc_arena arena = {0};
    sc_nbt *tag = sc_entity_save(level, entity, &arena, false);
    bool has_changed =
        sc_put_entity_components(&level->server->components, stack, entity->type, tag, &arena);
    bool needs_operator = entity->type == SC_ENTITY_FALLING_BLOCK ||
                          entity->type == SC_ENTITY_COMMAND_BLOCK_MINECART ||
                          entity->type == SC_ENTITY_SPAWNER_MINECART;
    if (sc_spawn_egg_type(level, stack) == entity->type && (is_operator || !needs_operator) &&
        entity_data_of(level, stack)->count > 1) {
        sc_nbt_merge(&arena, tag, entity_data_of(level, stack));
        has_changed = true;
    }
    if (has_changed)
        sc_entity_reload(level, entity, tag, false);
    sc_arena_free(&arena);
}

static void merge_data(sc_entity *entity, const sc_nbt *changes) {
    sc_arena arena = {0};
    sc_nbt *tag = sc_entity_save(entity->level, entity, &arena, false);
    sc_nbt_merge(&arena, tag, changes);
    sc_entity_reload(entity->level, entity, tag, false);
    sc_arena_free(&arena);
}

static sc_box box_at(sc_entity_type type, sc_vec at) {
    double half = sc_entity_types[type].width / 2;
    return (sc_box){{at.x - half, at.y, at.z - half},
                    {at.x + half, at.y + sc_entity_types[type].height, at.z + half}};
}

// Asks for no entity in particular. Scaffolding then counts, as it does for one that is above it.
static bool is_clear(sc_level *level, sc_box box) {
    sc_entity anyone = {.level = level, .type = SC_ENTITY_ITEM, .pos.y = INFINITY};
    return level->rules.is_clear(level, &anyone, box);
}

// Returns the height of the entity's feet in its block. Only what reaches into the blocks that it
// may come down through can stop it.
static double settle(sc_level *level, sc_item_spawn spawn) {
    if (spawn.settling == SC_ON_BLOCK_FLOOR)
        return 0;
    double depth = spawn.settling == SC_SETTLES_LOWER ? 2 : 1;
    sc_box column = sc_box_sweep(sc_box_of_block(spawn.pos), sc_vec_of(0, 1 - depth, 0));
    is_clear(level, column);
    sc_box start = box_at(spawn.type, sc_bottom_centre_of(sc_above(spawn.pos)));
    return 1 + sc_collide(&level->obstacles, start, sc_vec_of(0, -depth, 0)).y;
}

static sc_entity *create(sc_level *level, sc_item_spawn spawn) {
    if (!sc_may_exist(level, spawn.type))
        return NULL;
    sc_vec at = sc_bottom_centre_of(spawn.pos);
    at.y += settle(level, spawn);
    sc_entity *entity = sc_create_mob(level, spawn.type, at, spawn.reason);
    sc_apply_stack_to_entity(entity, spawn.stack, spawn.is_operator);
    return entity;
}

sc_entity *sc_spawn_from_item(sc_level *level, sc_item_spawn spawn) {
    sc_entity *entity = create(level, spawn);
    if (entity && sc_is_mob(entity))
        level->rules.play_ambient_sound(entity);
    return entity;
}

// A bucket keeps only a few of its mob's fields. The rest of the mob is rolled anew.
void sc_spawn_from_bucket(sc_level *level, sc_entity_type type, sc_stack bucket, sc_pos pos) {
    static const char *const kept[] = {"NoAI",    "Silent",       "NoGravity",
                                       "Glowing", "Invulnerable", "Health",
                                       "Age",     "AgeLocked",    "PersistenceRequired"};
    sc_entity *mob = create(
        level, (sc_item_spawn){type, bucket, pos, SC_SETTLES, SC_SPAWN_REASON_BUCKET, false});
    if (!mob)
        return;
    sc_arena arena = {0};
    sc_nbt *changes = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (each, sc_component(&level->server->components, bucket, "bucket_entity_data")) {
        if (sc_find_name(each->name, kept, G_N_ELEMENTS(kept)) >= 0)
            sc_nbt_set(changes, each->name, sc_nbt_copy(&arena, each));
    }
    sc_nbt_set(changes, type == SC_ENTITY_SULFUR_CUBE ? "from_bucket" : "FromBucket",
               sc_nbt_new_integer(&arena, SC_NBT_BYTE, 1));
    merge_data(mob, changes);
    const sc_nbt *block = sc_component(&level->server->components, bucket, "sulfur_cube_content");
    if (block && type == SC_ENTITY_SULFUR_CUBE)
        sc_equip(mob, SC_BODY, sc_stack_from_nbt(&level->server->components, block, &level->error));
    sc_arena_free(&arena);
    level->rules.play_ambient_sound(mob);
}

static sc_item_result hatch(sc_level *level, const sc_click *click, sc_pos pos,
                            sc_settling settling) {
    sc_stack egg = *sc_held_stack(click);
    sc_entity_type type = sc_spawn_egg_type(level, egg);
    if (type == SC_ENTITY_COUNT ||
        !sc_spawn_from_item(level,
                            (sc_item_spawn){type, egg, pos, settling,
                                            SC_SPAWN_REASON_SPAWN_ITEM_USE, sc_is_operator(click)}))
        return SC_ITEM_FAILS;
    sc_use_up_held(click);
    sc_block_game_event(level, SC_GAME_EVENT_ENTITY_PLACE, pos, click->player, SC_AIR);
    return SC_ITEM_ACTS;
}

static sc_item_result set_spawner(sc_level *level, const sc_click *click, sc_state state) {
    sc_entity_type type = sc_spawn_egg_type(level, *sc_held_stack(click));
    if (type == SC_ENTITY_COUNT || !sc_may_exist(level, type) ||
        !level->server->game_rules[SC_RULE_SPAWNER_BLOCKS_WORK])
        return SC_ITEM_FAILS;
    sc_arena arena = {0};
    sc_nbt *entity = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(entity, "id", sc_nbt_new_id(&arena, sc_entity_types[type].name));
    if (sc_state_is(state, SC_BLOCK_SPAWNER))
        sc_set_spawner_entity(level, sc_block_entity_at(level, click->pos), entity);
    else
        sc_set_trial_spawner_entity(level, sc_block_entity_at(level, click->pos), entity);
    sc_arena_free(&arena);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

sc_item_result sc_use_spawn_egg(sc_level *level, const sc_click *click) {
    sc_state state = sc_get_block(level, click->pos);
    if (sc_state_is(state, SC_BLOCK_SPAWNER) || sc_state_is(state, SC_BLOCK_TRIAL_SPAWNER))
        return set_spawner(level, click, state);
    if (!sc_shapes[sc_state_collision[state]].box_count)
        return hatch(level, click, click->pos, SC_SETTLES);
    return hatch(level, click, sc_step(click->pos, click->face),
                 click->face == SC_UP ? SC_SETTLES_LOWER : SC_SETTLES);
}

sc_item_result sc_use_spawn_egg_in_fluid(sc_level *level, const sc_click *click) {
    if (sc_family_of(sc_get_block(level, click->pos)) != SC_FAMILY_LIQUID)
        return SC_ITEM_PASSES;
    return sc_may_act_on(level, click, sc_step(click->pos, sc_opposite(click->face)),
                         "can_place_on")
               ? hatch(level, click, click->pos, SC_ON_BLOCK_FLOOR)
               : SC_ITEM_FAILS;
}

// Returns whether the player's eyes are inside something that a click would hit first.
static bool is_inside_an_entity(sc_level *level, const sc_entity *player) {
    sc_vec eyes = sc_vec_add(player->pos, sc_vec_of(0, sc_eye_height(player), 0));
    SC_EACH_ENTITY (other, level, sc_box_inflate(sc_box_move((sc_box){0}, eyes), SC_EPSILON)) {
        if (other != player && sc_blocks_building(other))
            return true;
    }
    return false;
}

// The game makes the boat before it looks for room, so one that has none still uses up an id.
sc_item_result sc_place_boat(sc_level *level, const sc_click *click) {
    if (click->player && is_inside_an_entity(level, click->player))
        return SC_ITEM_PASSES;
    sc_stack stack = *sc_held_stack(click);
    sc_entity *boat = sc_entity_spawn(level, sc_items[stack.item].entity, sc_clicked_point(click));
    sc_apply_stack_to_entity(boat, stack, sc_is_operator(click));
    boat->yaw = click->yaw;
    if (!level->rules.is_clear(level, boat, boat->box)) {
        sc_entity_discard(level, boat);
        return SC_ITEM_FAILS;
    }
    sc_entity_game_event(boat, SC_GAME_EVENT_ENTITY_PLACE, click->player);
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

// A minecart sits a sixteenth above the rail, and half a block higher on a slope.
sc_item_result sc_place_minecart(sc_level *level, const sc_click *click) {
    sc_state rail = sc_get_block(level, click->pos);
    if (!sc_is_rail(rail))
        return SC_ITEM_FAILS;
    sc_stack stack = *sc_held_stack(click);
    sc_vec at = sc_bottom_centre_of(click->pos);
    at.y += sc_rail_slopes(sc_rail_shape(rail)) ? 0.5625 : 0.0625;
    sc_apply_stack_to_entity(sc_entity_spawn(level, sc_items[stack.item].entity, at), stack,
                             sc_is_operator(click));
    sc_block_game_event(level, SC_GAME_EVENT_ENTITY_PLACE, click->pos, click->player,
                        sc_get_beside(level, click->pos, SC_DOWN));
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

static bool has_an_entity(sc_level *level, sc_box box) {
    SC_EACH_ENTITY (entity, level, box) {
        if (!sc_is_player_in(entity, SC_SPECTATOR))
            return true;
    }
    return false;
}

// It faces the player, to the nearest 45 degrees.
sc_item_result sc_place_armour_stand(sc_level *level, const sc_click *click) {
    sc_pos pos = sc_placement_pos(level, click);
    sc_box box = box_at(SC_ENTITY_ARMOR_STAND, sc_bottom_centre_of(pos));
    if (click->face == SC_DOWN || !is_clear(level, box) || has_an_entity(level, box))
        return SC_ITEM_FAILS;
    sc_entity *stand = create(
        level, (sc_item_spawn){SC_ENTITY_ARMOR_STAND, *sc_held_stack(click), pos, SC_SETTLES_LOWER,
                               SC_SPAWN_REASON_SPAWN_ITEM_USE, sc_is_operator(click)});
    float yaw = (float)sc_wrap_degrees(click->yaw - 180);
    sc_face_yaw(stand, (float)sc_floor((yaw + 22.5F) / 45) * 45);
    stand->pitch = 0;
    sc_send_broadcast(level, (sc_broadcast){stand->pos, NULL, "entity.armor_stand.place", "block",
                                            .volume = 0.75F, .pitch = 0.8F});
    sc_entity_game_event(stand, SC_GAME_EVENT_ENTITY_PLACE, click->player);
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

sc_item_result sc_place_end_crystal(sc_level *level, const sc_click *click) {
    enum { EXIT_PORTAL_RADIUS = 3 };
    sc_state base = sc_get_block(level, click->pos);
    sc_pos pos = sc_above(click->pos);
    if (!(sc_state_is(base, SC_BLOCK_OBSIDIAN) || sc_state_is(base, SC_BLOCK_BEDROCK)) ||
        !sc_state_has(sc_get_block(level, pos), SC_IS_AIR) ||
        has_an_entity(level, sc_box_sweep(sc_box_of_block(pos), sc_vec_of(0, 1, 0))))
        return SC_ITEM_FAILS;
    sc_arena arena = {0};
    sc_nbt *changes = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(changes, "ShowBottom", sc_nbt_new(&arena, SC_NBT_BYTE));
    merge_data(sc_entity_spawn(level, SC_ENTITY_END_CRYSTAL, sc_bottom_centre_of(pos)), changes);
    sc_arena_free(&arena);
    sc_block_game_event(level, SC_GAME_EVENT_ENTITY_PLACE, pos, click->player, SC_AIR);
    if (level->view.dimension.is_the_end && abs(pos.x) + abs(pos.z) <= EXIT_PORTAL_RADIUS + 1)
        sc_note_unsupported(level, pos, "respawning the ender dragon");
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

// A player who glides uses the rocket to fly instead.
sc_item_result sc_launch_firework(sc_level *level, const sc_click *click) {
    if (click->player && click->player->living->is_gliding)
        return SC_ITEM_PASSES;
    sc_spawn_projectile(level, *sc_held_stack(click),
                        sc_vec_add(sc_clicked_point(click), sc_vec_toward(click->face, 0.15)),
                        click->player, (sc_stack){0});
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}
