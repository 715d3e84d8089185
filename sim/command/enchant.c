// The enchant command.
//
// Unverified: no capture of the real game checks this command.
#include "sim/command/loot.h"
#include "sim/command/selector.h"
#include "sim/item/components.h"
#include "sim/level/living/equipment.h"
#include "sim/loot/enchantments/definitions.h"

static bool can_add(sc_level *level, sc_stack stack, const sc_enchantment *enchantment) {
    sc_loot_situation situation = {.level = level};
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, &situation);
    SC_NBT_EACH (each, sc_component(context.pool, stack, sc_enchantments_component(stack))) {
        const sc_enchantment *other = sc_find_enchantment(level->server, each->name, &run.error);
        if (other && !sc_are_compatible(&context, other, enchantment))
            return false;
    }
    return stack.count && sc_item_set_contains(&enchantment->supported, stack.item);
}

sc_command_result sc_enchant_command(sc_command_call *call) {
    sc_targets targets = sc_read_targets(call);
    const char *id = sc_read_name(call, "an enchantment");
    int32_t wanted = sc_at_end(call) ? 1 : sc_read_integer(call, "a level", 0, INT32_MAX),
            count = 0;
    const sc_enchantment *enchantment =
        sc_may_change(call) ? sc_find_enchantment(call->source.level->server, id, call->error)
                            : NULL;
    if (enchantment && wanted > enchantment->max_level)
        sc_fail(call->error, "%s has no level above %d", id, enchantment->max_level);
    for (size_t i = 0; enchantment && i < targets.count && !sc_failed(call->error); i++) {
        sc_entity *entity = targets.items[i];
        sc_stack *held = entity->living ? sc_equipment(entity, SC_MAINHAND) : NULL;
        if (!held || !can_add(entity->level, *held, enchantment))
            continue;
        *held = sc_upgrade_enchantment(&entity->level->server->components, *held, id, wanted);
        sc_mark_chunk_dirty(entity->level, entity->live_chunk);
        count++;
    }
    return sc_result_of_count(count);
}
