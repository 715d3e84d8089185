// Arrows, spectral arrows and tridents: their flight, their time in a block, and being picked up.
// arrow_hit.c has what they do to the things that they hit.
#include "sim/data/identifier.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/item/components.h"
#include "sim/level/player_state.h"
#include "sim/loot/enchantments/enchantments.h"

// How long an arrow lasts in a block, and how long its potion does.
enum { DESPAWN_TICKS = 1200, POTION_TICKS = 600 };

enum { DEFAULT_GLOW_TICKS = 200 };

// An arrow is held by any block or solid entity that is this near.
#define GRIP 0.06

static bool is_trident(const sc_entity *arrow) {
    return arrow->type == SC_ENTITY_TRIDENT;
}

static sc_item usual_item(const sc_entity *arrow) {
    if (is_trident(arrow))
        return SC_ITEM_TRIDENT;
    return arrow->type == SC_ENTITY_SPECTRAL_ARROW ? SC_ITEM_SPECTRAL_ARROW : SC_ITEM_ARROW;
}

sc_stack *sc_arrow_weapon(const sc_entity *arrow) {
    sc_projectile_state *state = sc_as_projectile(arrow);
    return is_trident(arrow) ? &state->stack : &state->weapon;
}

static bool is_inside_shape(sc_vec point, sc_pos pos, sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    sc_vec corner = sc_vec_add(sc_corner_of(pos), sc_shape_offset(pos, state));
    for (int i = 0; i < shape.box_count; i++)
        if (sc_box_contains(sc_box_move(sc_boxes[shape.first_box + i], corner), point))
            return true;
    return false;
}

// Lets an arrow that nothing holds any more drop out, and returns whether it did.
static bool come_loose(sc_level *level, sc_entity *arrow) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    if (!state->is_in_ground ||
        !sc_is_clear(level, arrow, sc_box_inflate(sc_box_move((sc_box){0}, arrow->pos), GRIP)))
        return false;
    state->is_in_ground = false;
    state->life = 0;
    for (int axis = 0; axis < 3; axis++)
        arrow->velocity.at[axis] *= sc_random_float(&arrow->random) * 0.2F;
    return true;
}

// A loyal trident that its owner can pick up never despawns.
static void rest_in_block(sc_level *level, sc_entity *arrow, sc_state around) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    bool has_changed = !state->has_stuck_in || state->stuck_in != around;
    bool ages = !(has_changed && come_loose(level, arrow)) &&
                (state->pickup != SC_PICKUP_ALLOWED || sc_loyalty_of(arrow) == 0);
    if (ages && ++state->life >= DESPAWN_TICKS)
        sc_entity_discard(level, arrow);
    state->ticks_in_ground = MIN(state->ticks_in_ground, INT32_MAX - 1) + 1;
    if (!arrow->is_removed)
        sc_apply_block_effects(level, arrow);
}

// Hits the entities in turn, and returns whether the arrow flies on through them.
static bool hit_entities(sc_level *level, sc_entity *arrow, const sc_hit_rules *rules,
                         const sc_hits *hits) {
    for (size_t i = 0; i < hits->count; i++)
        if (sc_hit_or_deflect(level, arrow, rules, &hits->items[i]) || arrow->is_removed)
            return false;
    return sc_as_arrow(arrow)->pierce_level > 0;
}

static void list_targets(sc_level *level, const sc_entity *arrow, sc_hit end, sc_hits *hits) {
    if (!is_trident(arrow)) {
        sc_list_entity_hits(level, arrow, &sc_arrow_hit_rules, end.point, hits);
    } else if (!sc_as_arrow(arrow)->has_dealt_damage) {
        sc_find_entity_hit(level, arrow, &sc_trident_hit_rules, &end);
        if (end.entity)
            SC_PUSH(*hits, end);
    }
}

// The arrow stops at the first entity in its way. Only a piercing one then goes on in this tick.
static void move_and_hit(sc_level *level, sc_entity *arrow, sc_vec move) {
    const sc_hit_rules *rules = is_trident(arrow) ? &sc_trident_hit_rules : &sc_arrow_hit_rules;
    sc_hit end = sc_find_block_hit(level, arrow, move);
    SC_AUTO sc_hits hits = {0};
    do {
        hits.count = 0;
        list_targets(level, arrow, end, &hits);
        sc_fly_to(level, arrow, hits.count ? hits.items[0].point : end.point);
        sc_fly_through_portal(level, arrow);
        if (arrow->is_removed)
            return;
    } while (hits.count && hit_entities(level, arrow, rules, &hits));
    if (!hits.count)
        sc_hit_or_deflect(level, arrow, rules, &end);
}

// The move is by the velocity from before the water slows it.
static void fly(sc_level *level, sc_entity *arrow, sc_vec move) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    bool is_solid = !arrow->passes_through_blocks;
    state->ticks_in_ground = 0;
    if (sc_is_in_water(arrow))
        sc_set_velocity(arrow, sc_vec_scale(arrow->velocity, is_trident(arrow) ? 0.99F : 0.6F));
    // A trident comes back handle first.
    sc_turn_toward(arrow, sc_yaw_of_flight(is_solid ? move : sc_vec_scale(move, -1)),
                   sc_pitch_of_flight(move), 0.2F);
    sc_check_left_owner(arrow);
    if (is_solid)
        move_and_hit(level, arrow, move);
    else
        sc_fly_to(level, arrow, sc_vec_add(arrow->pos, move));
    if (!sc_is_in_water(arrow))
        sc_set_velocity(arrow, sc_vec_scale(arrow->velocity, 0.99F));
    if (is_solid && !state->is_in_ground)
        sc_apply_gravity(arrow);
    sc_projectile_base_tick(level, arrow);
}

static void lose_potion(sc_level *level, sc_entity *arrow) {
    sc_stack *stack = &sc_as_projectile(arrow)->stack;
    if (arrow->type == SC_ENTITY_ARROW && stack->components &&
        sc_nbt_children(sc_component(&level->server->components, *stack, "potion_contents")))
        *stack = sc_stack_of(SC_ITEM_ARROW, 1);
}

static void tick(sc_level *level, sc_entity *arrow) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    if (is_trident(arrow))
        sc_return_trident(level, arrow);
    if (arrow->is_removed || !sc_has_supported_speed(level, arrow))
        return;
    sc_vec move = arrow->velocity;
    sc_pos pos = sc_pos_at(arrow->pos);
    sc_state around = sc_get_block(level, pos);
    if (!arrow->passes_through_blocks && is_inside_shape(arrow->pos, pos, around)) {
        arrow->velocity = (sc_vec){0};
        state->is_in_ground = true;
    }
    if (state->shake_ticks > 0)
        state->shake_ticks--;
    if (arrow->fire_ticks > 0 && (sc_is_in_water(arrow) || sc_is_in_rain(arrow)))
        arrow->fire_ticks = 0;
    if (state->is_in_ground && !arrow->passes_through_blocks)
        rest_in_block(level, arrow, around);
    else
        fly(level, arrow, move);
    if (state->is_in_ground && state->ticks_in_ground >= POTION_TICKS)
        lose_potion(level, arrow);
}

static bool is_taken_by(sc_entity *arrow, sc_entity *player) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    sc_inventory *inventory = &player->player->inventory;
    sc_stack stack = state->projectile.stack;
    bool is_own = sc_ref_is_to(&state->projectile.owner, player);
    if (is_trident(arrow) && !is_own && sc_projectile_owner(arrow))
        return false;
    if (state->pickup == SC_PICKUP_CREATIVE_ONLY && inventory->game_mode == SC_CREATIVE)
        return true;
    bool has_come_back = is_trident(arrow) && is_own && arrow->passes_through_blocks;
    return (state->pickup == SC_PICKUP_ALLOWED || has_come_back) &&
           sc_inventory_add(inventory, &stack);
}

static void player_touch(sc_level *level, sc_entity *arrow, sc_entity *player) {
    const sc_arrow_state *state = sc_as_arrow(arrow);
    if ((state->is_in_ground || arrow->passes_through_blocks) && state->shake_ticks <= 0 &&
        is_taken_by(arrow, player))
        sc_entity_discard(level, arrow);
}

static void pushed(sc_level *level, sc_entity *arrow, sc_vec by) {
    if (!sc_as_arrow(arrow)->is_in_ground)
        sc_add_velocity(arrow, by.x, by.y, by.z);
}

static void moved_by_piston(sc_level *level, sc_entity *arrow) {
    come_loose(level, arrow);
}

static sc_stack weapon(const sc_entity *arrow) {
    return *sc_arrow_weapon(arrow);
}

static void start(sc_entity *arrow) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    state->projectile.stack = sc_stack_of(usual_item(arrow), 1);
    state->base_damage = 2;
    state->glow_ticks = DEFAULT_GLOW_TICKS;
    state->hit_sound = is_trident(arrow) ? "item.trident.hit_ground" : "entity.arrow.hit";
}

// What a dispenser or a player shoots can be picked up, and what a mob shoots cannot.
static void made_from_item(sc_level *level, sc_entity *arrow) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    sc_stack *ammunition = &state->projectile.stack, *bow = &state->projectile.weapon;
    const sc_entity *owner = sc_projectile_owner(arrow);
    state->pickup = !owner || owner->player ? SC_PICKUP_ALLOWED : SC_PICKUP_DISALLOWED;
    if (sc_component(&level->server->components, *ammunition, "intangible_projectile"))
        state->pickup = SC_PICKUP_CREATIVE_ONLY;
    sc_loot_situation shot = {
        .level = level, .origin = arrow->pos, .entity = arrow, .tool = ammunition};
    float piercing = sc_enchanted_value(&shot, *bow, "projectile_piercing", 0);
    state->pierce_level = CLAMP(sc_to_int(piercing), 0, INT8_MAX);
    sc_run_enchantment_effects(&shot, ammunition, sc_living_owner(arrow), "projectile_spawned");
    if (bow->count && bow->item != ammunition->item)
        sc_run_enchantment_effects(&shot, bow, sc_living_owner(arrow), "projectile_spawned");
}

static void hit_sound_field(const sc_codec *codec, sc_entity *arrow) {
    const char **sound = &sc_as_arrow(arrow)->hit_sound;
    if (codec->is_reading) {
        const sc_nbt *given = sc_field_take(codec, "SoundEvent");
        if (given && given->type == SC_NBT_STRING)
            *sound = sc_short_name(given->text);
    } else {
        sc_nbt_set(codec->tag, "SoundEvent",
                   sc_nbt_new_text(codec->arena, sc_keep_identifier(codec->arena, *sound)));
    }
}

static void snapshot_fields(const sc_codec *codec, sc_arrow_state *state) {
    sc_field_int(codec, "simctl:ticks_in_ground", SC_NBT_INT, &state->ticks_in_ground);
    sc_field_flag(codec, "simctl:returning", &state->is_returning);
    sc_field_int(codec, "simctl:pierced_count", SC_NBT_INT, &state->pierced_count);
    state->pierced_count = CLAMP(state->pierced_count, 0, SC_MAX_PIERCED);
    if (state->pierced_count == 0)
        return;
    double ids[SC_MAX_PIERCED];
    for (int32_t i = 0; i < state->pierced_count; i++)
        ids[i] = state->pierced_ids[i];
    sc_field_numbers(codec, "simctl:pierced", SC_NBT_INT, ids, (size_t)state->pierced_count);
    for (int32_t i = 0; i < state->pierced_count; i++)
        state->pierced_ids[i] = sc_to_int(ids[i]);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *arrow) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    if (codec->is_reading) {
        start(arrow);
        state->has_stuck_in = sc_nbt_child(codec->tag, "inBlockState") != NULL;
    }
    sc_projectile_fields(codec, arrow);
    sc_field_int(codec, "life", SC_NBT_SHORT, &state->life);
    if (state->has_stuck_in)
        sc_field_state(codec, "inBlockState", &state->stuck_in);
    sc_field_int(codec, "shake", SC_NBT_BYTE, &state->shake_ticks);
    sc_field_flag(codec, "inGround", &state->is_in_ground);
    sc_field_int(codec, "pickup", SC_NBT_BYTE, &state->pickup);
    sc_field_double(codec, "damage", &state->base_damage);
    sc_field_flag(codec, "crit", &state->is_critical);
    sc_field_int(codec, "PierceLevel", SC_NBT_BYTE, &state->pierce_level);
    hit_sound_field(codec, arrow);
    sc_projectile_item_field(codec, "item", arrow, usual_item(arrow));
    sc_field_stack(codec, "weapon", &state->projectile.weapon);
    if (arrow->type == SC_ENTITY_SPECTRAL_ARROW)
        sc_field_int(codec, "Duration", SC_NBT_INT, &state->glow_ticks);
    if (is_trident(arrow))
        sc_field_flag(codec, "DealtDamage", &state->has_dealt_damage);
    if (codec->is_snapshot)
        snapshot_fields(codec, state);
    state->life = MIN(state->life, INT16_MAX);
    state->shake_ticks &= UINT8_MAX;
    state->pierce_level = CLAMP(state->pierce_level, INT8_MIN, INT8_MAX);
    if (state->pickup < 0 || state->pickup > SC_PICKUP_CREATIVE_ONLY)
        state->pickup = SC_PICKUP_DISALLOWED;
}

const sc_entity_rules sc_arrow_entity_rules = {.state_bytes = sizeof(sc_arrow_state),
                                               .start = start,
                                               .made_from_item = made_from_item,
                                               .fields = fields,
                                               .tick = tick,
                                               .player_touch = player_touch,
                                               .weapon = weapon,
                                               .pushed = pushed,
                                               .moved_by_piston = moved_by_piston};
