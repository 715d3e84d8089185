#include "sim/entity/mobs/interaction.h"

#include "sim/data/item_classes.h"
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/leads.h"
#include "sim/entity/mobs/pets.h"
#include "sim/entity/mobs/variants.h"
#include "sim/entity/riding.h"
#include "sim/explosion/explosion.h"
#include "sim/item/components.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/rolls.h"

enum { AGE_LOCK_TICKS = 40 };

bool sc_holds_food(const sc_entity *mob, const sc_click *click) {
    const char *food = sc_mob_types[mob->type].food;
    return food && sc_holds_tagged(mob->level, click, food);
}

void sc_use_up_food(sc_level *level, const sc_click *click) {
    sc_component_pool *pool = &level->server->components;
    const sc_nbt *remainder = sc_component(pool, *sc_held_stack(click), "use_remainder");
    if (remainder && !sc_is_creative(click))
        sc_exchange_held(level, click, sc_stack_from_nbt(pool, remainder, &level->error));
    else
        sc_use_up_held(click);
}

static void play_eating_sound(sc_entity *mob) {
    switch (mob->type) {
    case SC_ENTITY_PIG:
        sc_make_sound(mob, sc_variant_sound_named(mob, "eat_sound", "entity.pig.eat"));
        break;
    case SC_ENTITY_CAT:
        sc_entity_sound(mob, sc_variant_sound_named(mob, "eat_sound", "entity.cat.eat"), 1, 1);
        break;
    case SC_ENTITY_FOX: sc_entity_sound(mob, "entity.fox.eat", 1, 1); break;
    case SC_ENTITY_ARMADILLO:
    case SC_ENTITY_NAUTILUS:
    case SC_ENTITY_ZOMBIE_NAUTILUS:
    case SC_ENTITY_SULFUR_CUBE: sc_make_sound(mob, sc_voice_sound(mob, "eat")); break;
    case SC_ENTITY_GOAT:
    case SC_ENTITY_SNIFFER: sc_random_float(&mob->level->random); break; // its sound's pitch
    case SC_ENTITY_STRIDER:
        sc_entity_sound(mob, "entity.strider.eat", 1, sc_varied_pitch(mob, 1, 0.2F));
        break;
    default: break;
    }
}

// Locking its age, or unlocking it, makes it a newborn again.
static bool toggle_age_lock(sc_level *level, sc_entity *mob, const sc_click *click) {
    sc_mob *self = sc_as_mob(mob);
    if (sc_held_stack(click)->item != SC_ITEM_GOLDEN_DANDELION || mob->living->age >= 0 ||
        self->age_lock_ticks || sc_entity_type_is_in(mob, "cannot_be_age_locked"))
        return false;
    self->is_age_locked = !self->is_age_locked;
    self->age_lock_ticks = AGE_LOCK_TICKS;
    sc_make_baby(mob);
    sc_use_up_held(click);
    mob->living->is_persistent |= self->is_age_locked;
    sc_send_broadcast(level,
                      (sc_broadcast){.pos = sc_centre_of(sc_pos_at(mob->pos)),
                                     .sound = self->is_age_locked ? "item.golden_dandelion.use"
                                                                  : "item.golden_dandelion.unuse",
                                     .category = "player",
                                     .volume = 1,
                                     .pitch = 1});
    return true;
}

bool sc_feed_mob(sc_level *level, sc_entity *mob, const sc_click *click) {
    int32_t age = mob->living->age;
    bool can_love = sc_mob_has(mob, SC_MOB_LOVES) && age == 0 && sc_as_mob(mob)->love_ticks <= 0;
    if (!sc_holds_food(mob, click) || !(can_love || sc_can_age_up(mob)))
        return toggle_age_lock(level, mob, click);
    sc_use_up_food(level, click);
    if (can_love)
        sc_fall_in_love(mob, click->player);
    else
        sc_age_up(mob, sc_feeding_seconds(-(int64_t)age), true);
    play_eating_sound(mob);
    return true;
}

bool sc_shear_by_hand(sc_level *level, sc_entity *mob, const sc_click *click) {
    const sc_living_rules *rules = mob->living->rules;
    if (sc_held_stack(click)->item != SC_ITEM_SHEARS ||
        !rules->shear(level, mob, *sc_held_stack(click)))
        return false;
    sc_entity_game_event(mob, SC_GAME_EVENT_SHEAR, click->player);
    sc_wear_held(level, click, 1);
    return true;
}

bool sc_milk(sc_level *level, sc_entity *mob, const sc_click *click, const char *sound) {
    if (sc_held_stack(click)->item != SC_ITEM_BUCKET || sc_is_baby(mob))
        return false;
    if (click->player)
        sc_entity_sound(click->player, sound, 1, 1);
    sc_exchange_held(level, click, sc_stack_of(SC_ITEM_MILK_BUCKET, 1));
    return true;
}

void sc_equip_from_hand(sc_entity *mob, sc_equipment_slot slot, const sc_click *click) {
    sc_equip(mob, slot, sc_stack_with_count(*sc_held_stack(click), 1));
    mob->living->drop_chances[slot] = SC_GUARANTEED_DROP;
    sc_use_up_held(click);
}

bool sc_ride_saddled(sc_entity *mob, const sc_click *click) {
    if (!sc_equipment(mob, SC_SADDLE)->count || mob->passengers.count || click->is_sneaking ||
        sc_holds_food(mob, click))
        return false;
    if (click->player)
        sc_start_riding(click->player, mob, false);
    return true;
}

bool sc_drop_from_table(sc_entity *mob, const char *table, const sc_stack *tool, float height) {
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(
        &(sc_loot_situation){.level = mob->level, .origin = mob->pos, .entity = mob, .tool = tool},
        table, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_drop_from(mob, loot.items[i], height);
    return loot.count > 0;
}

void sc_mob_explode(sc_entity *mob, sc_vec center, float radius) {
    sc_explosion explosion = sc_mob_explosion(mob, radius);
    explosion.center = center;
    sc_explode(mob->level, explosion);
}

bool sc_use_name_tag(sc_level *level, sc_entity *entity, const sc_click *click) {
    sc_stack held = *sc_held_stack(click);
    const sc_nbt *name = sc_component(&level->server->components, held, "custom_name");
    if (held.item != SC_ITEM_NAME_TAG || !name)
        return false;
    sc_keep_copy(sc_entity_data(entity), "CustomName", name);
    entity->living->is_persistent |= sc_is_mob(entity);
    sc_use_up_held(click);
    return true;
}

// Its own spawn egg makes a baby of it.
static bool use_spawn_egg(sc_level *level, sc_entity *mob, const sc_click *click) {
    sc_stack egg = *sc_held_stack(click);
    bool is_own =
        sc_item_classes[egg.item] == SC_CLASS_SPAWN_EGG && sc_items[egg.item].entity == mob->type;
    sc_entity *baby = is_own ? sc_spawn_offspring(mob, mob) : NULL;
    if (!baby)
        return false;
    sc_keep_copy(sc_entity_data(baby), "CustomName",
                 sc_component(&level->server->components, egg, "custom_name"));
    sc_use_up_held(click);
    return true;
}

// Shears take off a saddle or a piece of armour that allows it, unless someone rides the mob.
static bool shear_equipment(sc_level *level, sc_entity *mob, const sc_click *click) {
    bool may =
        mob->type == SC_ENTITY_WOLF ? sc_is_owned_by(mob, click->player) : !mob->passengers.count;
    if (sc_held_stack(click)->item != SC_ITEM_SHEARS || click->is_sneaking || !may)
        return false;
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack worn = *sc_equipment(mob, slot);
        const sc_nbt *equippable = sc_component(&level->server->components, worn, "equippable");
        if (!sc_nbt_integer(equippable, "can_be_sheared", 0) ||
            (!sc_is_creative(click) &&
             sc_has_enchantment_effect(level, worn, "prevent_armor_change")))
            continue;
        sc_wear_held(level, click, 1);
        sc_equip(mob, slot, (sc_stack){0});
        sc_entity_game_event(mob, SC_GAME_EVENT_SHEAR, click->player);
        sc_drop_from(mob, worn, mob->living->size.seat_height);
        sc_entity_sound(mob, sc_sound_in(equippable, "shearing_sound", "item.shears.snip"), 1, 1);
        return true;
    }
    return false;
}

// A saddle, a harness or the like goes on at a click, if its component says so.
static bool put_on(sc_level *level, sc_entity *mob, const sc_click *click) {
    sc_stack held = *sc_held_stack(click);
    const sc_nbt *equippable = sc_component(&level->server->components, held, "equippable");
    sc_equipment_slot slot = sc_slot_for(mob, held);
    if (!sc_nbt_integer(equippable, "equip_on_interact", 0) || sc_equipment(mob, slot)->count ||
        !sc_is_equippable_in(mob, held, slot))
        return false;
    sc_equip_from_hand(mob, slot, click);
    return true;
}

bool sc_mob_interact(sc_level *level, sc_entity *mob, const sc_click *click) {
    const sc_mob_rules *rules = sc_mob_hooks(mob);
    if (!sc_is_alive(mob))
        return false;
    if (!sc_use_name_tag(level, mob, click) && !use_spawn_egg(level, mob, click)) {
        if (sc_handle_leads(level, mob, click) || shear_equipment(level, mob, click))
            return true;
        if (!(rules->interact ? rules->interact : sc_feed_mob)(level, mob, click) &&
            !put_on(level, mob, click))
            return false;
    }
    sc_entity_game_event(mob, SC_GAME_EVENT_ENTITY_INTERACT, click->player);
    return true;
}
