// The uses that follow from an item's components: eating, equipping, blocking and charging.
#include "sim/entity/player/attack.h"
#include "sim/entity/player/item_uses.h"
#include "sim/level/player_drops.h"

static bool start_consuming(sc_entity *entity, const sc_click *click, const sc_nbt *consumable) {
    const sc_nbt *food = sc_component_in(entity, *sc_held_stack(click), "food");
    int32_t ticks = sc_to_int(sc_float_in(consumable, "consume_seconds", 1.6F) * 20);
    if (food && !sc_nbt_integer(food, "can_always_eat", false) && !sc_can_eat(entity))
        return false;
    if (ticks > 0)
        sc_start_using(entity, click, ticks);
    else
        sc_consume(entity, click);
    return true;
}

// One item goes on, and what it replaces comes to the hand if that is free.
static bool put_on(sc_entity *entity, const sc_click *click) {
    sc_stack *held = sc_held_stack(click), one = sc_stack_with_count(*held, 1);
    sc_equipment_slot slot = sc_slot_for(entity, one);
    sc_stack *worn = sc_equipment(entity, slot), old = *worn;
    if (!sc_is_equippable_in(entity, one, slot) || sc_same_item_and_components(one, old) ||
        (!sc_is_creative(click) &&
         sc_has_enchantment_effect(entity->level, old, "prevent_armor_change")))
        return false;
    bool is_last = held->count == 1;
    sc_use_up_held(click);
    *worn = (sc_stack){0};
    sc_equip(entity, slot, one);
    if (is_last && old.count)
        *held = old;
    else
        sc_give_to_clicker(entity->level, click, old);
    return true;
}

static bool start(sc_entity *entity, const sc_click *click) {
    sc_stack held = *sc_held_stack(click);
    const sc_nbt *consumable = sc_component_in(entity, held, "consumable"),
                 *equippable = sc_component_in(entity, held, "equippable"),
                 *kinetic = sc_component_in(entity, held, "kinetic_weapon");
    if (consumable)
        return start_consuming(entity, click, consumable);
    if (equippable && sc_nbt_integer(equippable, "swappable", true))
        return put_on(entity, click);
    bool blocks = sc_component_in(entity, held, "blocks_attacks");
    if (blocks || kinetic)
        sc_start_using(entity, click, SC_ENDLESS_USE_TICKS);
    if (!blocks && sc_sound_in(kinetic, "sound", NULL))
        sc_entity_sound(entity, sc_sound_in(kinetic, "sound", NULL), 1, 1);
    return blocks || kinetic;
}

// Chewing starts after about a fifth of the time, and sounds in every fourth tick.
static void tick(sc_entity *entity, const sc_click *click) {
    const sc_use_state *use = &entity->player->use;
    const sc_nbt *consumable = sc_component_in(entity, use->stack, "consumable"),
                 *kinetic = sc_component_in(entity, use->stack, "kinetic_weapon");
    if (consumable && sc_ticks_of_use(entity) > sc_to_int((float)use->length * 0.21875F) &&
        use->ticks_left % 4 == 0)
        sc_chew(entity, consumable, 5);
    if (kinetic)
        sc_tick_charge(entity, kinetic);
}

const sc_use_rules sc_component_use = {.start = start, .tick = tick, .finish = sc_consume};
