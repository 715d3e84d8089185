// What equipment gives a living entity while it is in a slot, and how it wears out.
#include "sim/entity/living/parts.h"
#include "sim/item/components.h"
#include "sim/level/damage.h"
#include "sim/level/living/equipment.h"
#include "sim/loot/enchantments/enchantments.h"

static void list_modifiers(sc_level *level, sc_stack stack, sc_equipment_slot slot,
                           sc_attribute_modifiers *modifiers) {
    SC_NBT_EACH (entry, sc_component(&level->server->components, stack, "attribute_modifiers")) {
        sc_attribute_modifier modifier;
        if (sc_slot_group_has(sc_nbt_text(entry, "slot", "any"), slot) &&
            sc_modifier_from_nbt(entry, sc_attribute_find(sc_nbt_text(entry, "type", "")),
                                 &modifier))
            SC_PUSH(*modifiers, modifier);
    }
    sc_list_enchantment_modifiers(level, stack, slot, modifiers);
}

void sc_stop_equipment_effects(sc_entity *entity, sc_equipment_slot slot, sc_stack stack) {
    SC_AUTO sc_attribute_modifiers modifiers = {0};
    list_modifiers(entity->level, stack, slot, &modifiers);
    for (size_t i = 0; i < modifiers.count; i++)
        sc_remove_modifier(entity, modifiers.items[i].attribute, modifiers.items[i].id);
    sc_stop_location_effects(entity, slot, stack);
}

static void start_equipment_effects(sc_level *level, sc_entity *entity, sc_equipment_slot slot) {
    sc_stack stack = *sc_equipment(entity, slot);
    int32_t limit = sc_max_damage(&level->server->components, stack);
    if (limit > 0 && sc_stack_damage(&level->server->components, stack) >= limit)
        return;
    SC_AUTO sc_attribute_modifiers modifiers = {0};
    list_modifiers(level, stack, slot, &modifiers);
    for (size_t i = 0; i < modifiers.count; i++)
        sc_add_modifier(entity, modifiers.items[i]);
    sc_run_location_effects(entity, slot);
}

// All that has left its slot ends first, so that a modifier outlasts a swap of hands.
void sc_update_equipment(sc_level *level, sc_entity *entity) {
    unsigned changed = 0;
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack old = entity->living->last_equipment[slot], stack = *sc_equipment(entity, slot);
        if (sc_same_item_and_components(old, stack) && old.count == stack.count)
            continue;
        changed |= (unsigned)(stack.count > 0) << slot;
        entity->living->last_equipment[slot] = stack;
        if (old.count)
            sc_stop_equipment_effects(entity, slot, old);
    }
    SC_EACH_BIT (slot, changed) {
        start_equipment_effects(level, entity, (sc_equipment_slot)slot);
    }
}

void sc_wear_equipment(sc_level *level, sc_entity *entity, sc_equipment_slot slot, int32_t amount) {
    sc_stack old = *sc_equipment(entity, slot);
    if (sc_wear_stack(level, sc_equipment(entity, slot), amount, entity))
        sc_stop_equipment_effects(entity, slot, old);
}

void sc_wear_armour(sc_level *level, sc_entity *entity, sc_equipment_slot slot, float damage,
                    sc_damage_source source) {
    sc_stack stack = *sc_equipment(entity, slot);
    const sc_nbt *equippable = sc_component(&level->server->components, stack, "equippable");
    if (damage > 0 && equippable && sc_nbt_integer(equippable, "damage_on_hurt", 1) &&
        !sc_stack_resists(level, stack, source))
        sc_wear_equipment(level, entity, slot, sc_to_int(fmaxf(1, damage / 4)));
}
