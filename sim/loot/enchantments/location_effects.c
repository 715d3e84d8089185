// The effects that start and stop as their wearer moves, such as Frost Walker's and Soul Speed's.
//
// Unverified: no capture of the game checks the order or the draws of these effects.
#include "sim/level/living/equipment.h"
#include "sim/loot/enchantments/visits.h"

// Returns the bit that says whether the entry is in force, or 0 after an error.
static int32_t active_bit(const sc_loot_context *context, const cJSON *entry,
                          const sc_effect_visit *self) {
    enum { BITS = 31 };
    if (self->index < BITS)
        return 1 << self->index;
    return sc_doc_unsupported(&context->doc, entry,
                              "an item with more than %d location effects is not supported", BITS);
}

static void stop_at_location(const sc_loot_context *context, const cJSON *entry,
                             sc_effect_visit *self) {
    sc_entity *entity = context->at->entity;
    int32_t *active = &entity->living->active_enchantment_effects[self->item.slot];
    int32_t bit = active_bit(context, entry, self);
    if (*active & bit)
        sc_undo_entity_effect(context, sc_effect_in_entry(context, entry), self->item.slot, entity);
    *active &= ~bit;
}

static void run_at_location(const sc_loot_context *outer, const cJSON *entry,
                            sc_effect_visit *self) {
    sc_entity *entity = outer->at->entity;
    int32_t *active = &entity->living->active_enchantment_effects[self->item.slot];
    int32_t bit = active_bit(outer, entry, self);
    sc_loot_situation situation = *outer->at;
    situation.is_enchantment_active = (*active & bit) != 0;
    sc_loot_context context = *outer;
    context.at = &situation;
    if (sc_meets_requirements(&context, entry)) {
        *active |= bit;
        sc_apply_entity_effect(&context, sc_effect_in_entry(&context, entry), self->item, entity,
                               entity->pos);
    } else {
        stop_at_location(&context, entry, self);
    }
}

void sc_run_location_effects(sc_entity *entity, sc_equipment_slot slot) {
    sc_stack *stack = sc_equipment(entity, slot), before = *stack;
    const sc_enchantment_levels *levels = sc_enchantments_of(entity->level, before);
    if (!levels || !levels->follows_location)
        return;
    sc_loot_situation situation = sc_situation_of(entity, NULL);
    sc_visit_stack(&situation, &(sc_effect_visit){.component = "location_changed",
                                                  .item = {stack, entity, slot},
                                                  .on_entry = run_at_location});
    if (!stack->count)
        sc_stop_location_effects(entity, slot, before);
}

void sc_stop_location_effects(sc_entity *entity, sc_equipment_slot slot, sc_stack stack) {
    if (!entity->living->active_enchantment_effects[slot])
        return;
    sc_loot_situation situation = sc_situation_of(entity, NULL);
    sc_visit_stack(&situation, &(sc_effect_visit){.component = "location_changed",
                                                  .item = {&stack, entity, slot},
                                                  .on_entry = stop_at_location});
    entity->living->active_enchantment_effects[slot] = 0;
}
