// A living entity's first state, and its NBT.
#include "sim/entity/living/parts.h"
#include "sim/level/living/attributes.h"
#include "sim/level/living/equipment.h"

// The game draws a yaw here, in radians by mistake. Only the head keeps it once the entity is
// placed.
void sc_start_living(sc_entity *entity, sc_living *living, const sc_living_rules *rules) {
    entity->living = living;
    living->rules = rules;
    living->own = g_malloc0(rules->state_bytes);
    sc_start_attributes(entity);
    living->health = sc_max_health(entity);
    living->breathes_under_water = sc_entity_type_is_in(entity, "can_breathe_under_water");
    living->experience = rules->is_monster ? 5 : 0;
    entity->air_ticks = sc_max_air(entity);
    for (int slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
        living->drop_chances[slot] = SC_USUAL_DROP_CHANCE;
    living->head_yaw = sc_random_float(&entity->random) * (2 * SC_PI_FLOAT);
    if (rules->start)
        rules->start(entity);
    sc_refresh_size(entity);
}

// Returns a codec for a compound inside this one's. Its tag is NULL if there is none to read.
static sc_codec inner_codec(const sc_codec *codec, const char *name) {
    sc_codec inner = *codec;
    inner.tag = codec->is_reading
                    ? sc_field_take(codec, name)
                    : sc_nbt_set(codec->tag, name, sc_nbt_new(codec->arena, SC_NBT_COMPOUND));
    if (inner.tag && inner.tag->type != SC_NBT_COMPOUND)
        inner.tag = NULL;
    return inner;
}

static void drop_if_empty(const sc_codec *codec, const sc_codec *inner) {
    if (!codec->is_reading && !inner->tag->count)
        sc_nbt_remove(codec->tag, inner->tag);
}

// A player's main hand is saved with its inventory.
static void equipment_field(const sc_codec *codec, sc_entity *entity) {
    sc_codec inner = inner_codec(codec, "equipment");
    for (sc_equipment_slot slot = entity->player ? SC_OFFHAND : SC_MAINHAND;
         slot < SC_EQUIPMENT_SLOTS; slot++) {
        if (inner.tag)
            sc_field_stack(&inner, sc_slot_names[slot], sc_equipment(entity, slot));
        else if (!entity->player)
            *sc_equipment(entity, slot) = (sc_stack){0};
    }
    drop_if_empty(codec, &inner);
}

static void mob_fields(const sc_codec *codec, sc_living *living) {
    sc_field_flag(codec, "PersistenceRequired", &living->is_persistent);
    sc_field_flag(codec, "CanPickUpLoot", &living->can_pick_up_loot);
    sc_field_flag(codec, "LeftHanded", &living->is_left_handed);
    if (codec->is_reading || living->has_no_ai)
        sc_field_flag(codec, "NoAI", &living->has_no_ai);
    sc_codec inner = inner_codec(codec, "drop_chances");
    for (int slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        if (codec->is_reading)
            living->drop_chances[slot] = SC_USUAL_DROP_CHANCE;
        if (inner.tag && (codec->is_reading || living->drop_chances[slot] != SC_USUAL_DROP_CHANCE))
            sc_field_float(&inner, sc_slot_names[slot], &living->drop_chances[slot]);
    }
    drop_if_empty(codec, &inner);
}

static void attacker_fields(const sc_codec *codec, sc_entity *entity) {
    sc_living *living = entity->living;
    int32_t since = sc_wrap_add32(entity->ticks, sc_wrap_mul32(living->last_attacked_at, -1));
    sc_field_entity_ref(codec, "last_hurt_by_player", &living->last_player);
    if (codec->is_reading || living->last_player.is_set)
        sc_field_int(codec, "last_hurt_by_player_memory_time", SC_NBT_INT,
                     &living->last_player_ticks);
    sc_field_entity_ref(codec, "last_hurt_by_mob", &living->last_attacker);
    if (codec->is_reading || living->last_attacker.is_set)
        sc_field_int(codec, "ticks_since_last_hurt_by_mob", SC_NBT_INT, &since);
    // The game adds where it should subtract, so it remembers the attacker for longer.
    if (codec->is_reading && living->last_attacker.is_set)
        living->last_attacked_at = sc_wrap_add32(entity->ticks, since);
}

static void impulse_fields(const sc_codec *codec, sc_living *living) {
    const char *name = "current_explosion_impact_pos";
    if (codec->is_reading)
        living->has_impulse = sc_nbt_child(codec->tag, name) != NULL;
    if (living->has_impulse)
        sc_field_numbers(codec, name, SC_NBT_DOUBLE, living->impulse_pos.at, 3);
    sc_field_int(codec, "current_impulse_context_reset_grace_time", SC_NBT_INT,
                 &living->impulse_grace_ticks);
}

static void motion_snapshot_fields(const sc_codec *codec, sc_living *living) {
    int32_t pose = living->pose;
    sc_field_int(codec, "simctl:pose", SC_NBT_INT, &pose);
    living->pose = (sc_entity_pose)CLAMP(pose, 0, SC_POSES - 1);
    sc_field_numbers(codec, "simctl:input", SC_NBT_DOUBLE, living->input.at, 3);
    sc_field_float(codec, "simctl:speed", &living->speed);
    sc_field_float(codec, "simctl:head_yaw", &living->head_yaw);
    sc_field_float(codec, "simctl:body_yaw", &living->body_yaw);
    sc_field_float(codec, "simctl:steady_head_yaw", &living->steady_head_yaw);
    sc_field_int(codec, "simctl:steady_head_ticks", SC_NBT_INT, &living->steady_head_ticks);
    sc_field_flag(codec, "simctl:jumping", &living->is_jumping);
    sc_field_flag(codec, "simctl:sprinting", &living->is_sprinting);
    sc_field_flag(codec, "simctl:swimming", &living->is_swimming);
    sc_field_int(codec, "simctl:jump_delay", SC_NBT_INT, &living->jump_delay);
    sc_field_int(codec, "simctl:glide_ticks", SC_NBT_INT, &living->glide_ticks);
    sc_field_pos(codec, "simctl:last_pos", &living->last_pos);
    sc_field_flag(codec, "simctl:has_last_pos", &living->has_last_pos);
    double active[SC_EQUIPMENT_SLOTS];
    for (int slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
        active[slot] = living->active_enchantment_effects[slot];
    sc_field_numbers(codec, "simctl:active_effects", SC_NBT_INT, active, SC_EQUIPMENT_SLOTS);
    for (int slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
        living->active_enchantment_effects[slot] = sc_to_int(active[slot]);
}

static void snapshot_fields(const sc_codec *codec, sc_living *living) {
    // The first snapshots count only the half of the invulnerable ticks that protects.
    const sc_nbt *old_count = codec->is_reading ? sc_field_take(codec, "simctl:shielded") : NULL;
    if (sc_nbt_is_number(old_count) && sc_nbt_number(old_count) > 0)
        living->invulnerable_ticks =
            MIN(sc_to_int(sc_nbt_number(old_count)), SC_INVULNERABLE_TICKS / 2) +
            SC_INVULNERABLE_TICKS / 2;
    sc_field_int(codec, "simctl:invulnerable", SC_NBT_INT, &living->invulnerable_ticks);
    sc_field_int(codec, "simctl:idle", SC_NBT_INT, &living->idle_ticks);
    sc_field_int(codec, "simctl:ambient", SC_NBT_INT, &living->ambient_ticks);
    sc_field_float(codec, "simctl:last_damage", &living->last_damage);
    sc_field_flag(codec, "simctl:dead", &living->is_dead);
    sc_field_flag(codec, "simctl:skips_experience", &living->skips_experience);
    sc_field_int(codec, "simctl:attacked_at", SC_NBT_INT, &living->last_attacked_at);
    sc_field_int(codec, "simctl:arrows", SC_NBT_INT, &living->arrow_count);
    sc_field_int(codec, "simctl:arrow_ticks", SC_NBT_INT, &living->arrow_ticks);
    sc_field_slots(codec, "simctl:last_equipment", living->last_equipment, SC_EQUIPMENT_SLOTS);
    motion_snapshot_fields(codec, living);
}

void sc_living_fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_living *living = entity->living;
    if (codec->is_reading && living->rules->read_first)
        living->rules->read_first(codec, entity);
    sc_field_float(codec, "AbsorptionAmount", &living->absorption);
    sc_attribute_fields(codec, entity);
    sc_effect_fields(codec, entity);
    float health = codec->is_reading ? sc_max_health(entity) : living->health;
    sc_field_float(codec, "Health", &health);
    if (codec->is_reading)
        sc_set_health(entity, health);
    sc_field_int(codec, "HurtTime", SC_NBT_SHORT, &living->hurt_ticks);
    sc_field_int(codec, "DeathTime", SC_NBT_SHORT, &living->dead_ticks);
    sc_field_flag(codec, "FallFlying", &living->is_gliding);
    attacker_fields(codec, entity);
    impulse_fields(codec, living);
    equipment_field(codec, entity);
    if (sc_is_mob(entity))
        mob_fields(codec, living);
    if (codec->is_snapshot)
        snapshot_fields(codec, living);
    if (living->rules->fields)
        living->rules->fields(level, codec, entity);
    if (codec->is_reading && codec->is_snapshot)
        living->health = health;
    if (codec->is_reading)
        sc_refresh_size(entity);
}
