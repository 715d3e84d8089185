#include "sim/loot/enchantments/visits.h"

#include "sim/data/identifier.h"
#include "sim/level/living/equipment.h"

static void visit_entry(const sc_loot_context *context, const cJSON *entry, sc_effect_visit *self) {
    if (!self->enchanted ||
        sc_names_vanilla(sc_doc_text(&context->doc, entry, "enchanted"), self->enchanted))
        self->on_entry(context, entry, self);
    self->index++;
}

static void visit_enchantment(sc_loot_situation situation, sc_enchantment_instance instance,
                              sc_effect_visit *self) {
    const cJSON *component = sc_effect_component(instance.enchantment, self->component);
    if (!component ||
        (self->item.slot != SC_ANY_SLOT && !(instance.enchantment->slots >> self->item.slot & 1)))
        return;
    situation.enchantment_level = instance.level;
    situation.seed = 0;
    g_auto(sc_loot_run) run;
    sc_loot_context context =
        sc_loot_in_file(sc_loot_start(&run, &situation), instance.enchantment->doc);
    if (!cJSON_IsArray(component))
        visit_entry(&context, component, self);
    for (const cJSON *entry = cJSON_IsArray(component) ? component->child : NULL; entry;
         entry = entry->next)
        visit_entry(&context, entry, self);
}

void sc_visit_stack(const sc_loot_situation *situation, sc_effect_visit *self) {
    const sc_enchantment_levels *levels = sc_enchantments_of(situation->level, *self->item.stack);
    if (levels && levels->unknown && !self->modifiers)
        sc_note_unsupported(situation->level, sc_pos_at(situation->origin),
                            "the enchantment %s, which no pack defines,", levels->unknown);
    for (size_t i = 0; levels && i < levels->all.count; i++)
        visit_enchantment(*situation, levels->all.items[i], self);
}

void sc_visit_equipment(const sc_loot_situation *situation, sc_entity *wearer,
                        sc_effect_visit *self) {
    for (sc_equipment_slot slot = 0; wearer && wearer->living && slot < SC_EQUIPMENT_SLOTS;
         slot++) {
        self->item = (sc_item_in_use){sc_equipment(wearer, slot), wearer, slot};
        sc_visit_stack(situation, self);
    }
}

bool sc_meets_requirements(const sc_loot_context *context, const cJSON *entry) {
    return sc_loot_all_hold(context, sc_json_get(entry, "requirements"));
}

const cJSON *sc_effect_in_entry(const sc_loot_context *context, const cJSON *entry) {
    return sc_doc_field(&context->doc, entry, "effect");
}

sc_loot_situation sc_situation_of(sc_entity *entity, const sc_damage_source *source) {
    return (sc_loot_situation){
        .level = entity->level, .origin = entity->pos, .entity = entity, .damage = source};
}
