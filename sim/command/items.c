// The item replace command, for the slots of containers, equipment and players' inventories.
//
// Unverified: no capture of the real game checks this command. The evidence is simctl's own tests,
// and whatever use the command blocks of other projects' test machines make of it.
#include "sim/command/items.h"

#include "sim/command/players.h"
#include "sim/command/selector.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"

enum { FIRST_EQUIPMENT = 98, FIRST_ARMOUR = 100, BODY = 105, FIRST_ENDER_CHEST = 200 };

// A name with a count is followed by a number below that.
static const struct {
    const char *name;
    int first, count;
} slot_names[] = {{"container.", 0, 2 * SC_MAX_SLOTS},
                  {"hotbar.", 0, SC_HOTBAR_SLOTS},
                  {"inventory.", SC_HOTBAR_SLOTS, SC_STORAGE_SLOTS - SC_HOTBAR_SLOTS},
                  {"enderchest.", FIRST_ENDER_CHEST, SC_ENDER_CHEST_SLOTS},
                  {"weapon", FIRST_EQUIPMENT, 0},
                  {"weapon.mainhand", FIRST_EQUIPMENT, 0},
                  {"weapon.offhand", FIRST_EQUIPMENT + 1, 0},
                  {"armor.feet", FIRST_ARMOUR, 0},
                  {"armor.legs", FIRST_ARMOUR + 1, 0},
                  {"armor.chest", FIRST_ARMOUR + 2, 0},
                  {"armor.head", FIRST_ARMOUR + 3, 0},
                  {"armor.body", BODY, 0},
                  {"saddle", BODY + 1, 0}};

static int read_slot(sc_command_call *call) {
    sc_command_call number = *call;
    const char *word = sc_read_word(call, "a slot");
    for (size_t i = 0; i < G_N_ELEMENTS(slot_names); i++) {
        const char *name = slot_names[i].name;
        int first = slot_names[i].first, count = slot_names[i].count;
        if (g_ascii_strncasecmp(word, name, strlen(name) + !count) != 0)
            continue;
        number.rest = word + strlen(name);
        return count ? first + sc_read_integer(&number, "a slot", 0, count - 1) : first;
    }
    sc_fail_unsupported(call->error, "the slot %s is not supported", word);
    return 0;
}

// Returns SC_EQUIPMENT_SLOTS if the number is of no equipment. The game leaves a gap before the
// body.
static sc_equipment_slot equipment_slot_of(int slot) {
    if (slot < FIRST_EQUIPMENT || slot > BODY + 1 || slot == BODY - 1)
        return SC_EQUIPMENT_SLOTS;
    return (sc_equipment_slot)(slot - FIRST_EQUIPMENT - (slot >= BODY));
}

static sc_stack *held_slot(const sc_entity *holder, int slot) {
    if (holder->living && equipment_slot_of(slot) != SC_EQUIPMENT_SLOTS)
        return sc_equipment(holder, equipment_slot_of(slot));
    if (holder->player && slot < SC_STORAGE_SLOTS)
        return &holder->player->inventory.slots[slot];
    bool is_ender = slot >= FIRST_ENDER_CHEST && slot < FIRST_ENDER_CHEST + SC_ENDER_CHEST_SLOTS;
    return holder->player && is_ender
               ? &holder->player->inventory.ender_chest[slot - FIRST_ENDER_CHEST]
               : NULL;
}

// The hands and the head take anything.
bool sc_set_held_slot(sc_entity *holder, int slot, sc_stack stack) {
    sc_equipment_slot worn = equipment_slot_of(slot);
    bool is_free = worn <= SC_OFFHAND || worn == SC_HEAD || worn == SC_EQUIPMENT_SLOTS;
    if (!held_slot(holder, slot) || (stack.count && !is_free && sc_slot_for(holder, stack) != worn))
        return false;
    if (worn == SC_EQUIPMENT_SLOTS)
        *held_slot(holder, slot) = stack;
    else
        sc_equip(holder, worn, stack);
    return true;
}

sc_slot_targets sc_read_slots(sc_command_call *call) {
    bool is_block = sc_read_keyword(call, "block entity") == 0;
    sc_pos pos = is_block ? sc_read_pos(call) : (sc_pos){0};
    sc_targets targets = is_block ? (sc_targets){0} : sc_read_targets(call);
    sc_slot_targets found = {.containers =
                                 SC_ARENA_NEW(call->arena, sc_container, targets.count + 1),
                             .holders = SC_ARENA_NEW(call->arena, sc_entity *, targets.count + 1),
                             .slot = read_slot(call)};
    if (is_block && sc_call_is_running(call) && sc_check_loaded(call, pos)) {
        found.containers[found.count++] = sc_block_container(call->source.level, pos);
        if (found.slot >= found.containers[0].size)
            sc_fail(call->error, "the block at (%d, %d, %d) has no slot %d", pos.x, pos.y, pos.z,
                    found.slot);
    }
    for (size_t i = 0; i < targets.count; i++)
        if (found.slot < sc_entity_slot_count(targets.items[i]))
            found.containers[found.count++] =
                sc_vehicle_container(targets.items[i]->level, targets.items[i]);
        else if (held_slot(targets.items[i], found.slot))
            found.holders[found.holder_count++] = targets.items[i];
    return found;
}

sc_command_result sc_item_command(sc_command_call *call) {
    sc_read_keyword(call, "replace");
    sc_slot_targets into = sc_read_slots(call);
    sc_stack stack = {0};
    if (sc_read_keyword(call, "with from") == 0) {
        stack = sc_read_item(call);
        int32_t count = 1;
        if (!sc_at_end(call)) {
            // Without a level the stack has no components, so its own limit is not known.
            int32_t limit = call->source.level ? sc_max_stack_size(stack) : SC_MAX_STACK;
            count = sc_read_integer(call, "a count", 1, limit);
        }
        stack = sc_stack_with_count(stack, count);
    } else {
        sc_slot_targets from = sc_read_slots(call);
        if (from.count + from.holder_count == 1 && sc_call_is_running(call))
            stack = from.count ? *sc_slot(from.containers, from.slot)
                               : *held_slot(from.holders[0], from.slot);
        else
            into.count = into.holder_count = 0;
    }
    for (size_t i = 0; sc_may_change(call) && i < into.count; i++)
        sc_container_put(&into.containers[i], into.slot, stack);
    int32_t set = (int32_t)into.count;
    for (size_t i = 0; sc_may_change(call) && i < into.holder_count; i++)
        set += sc_set_held_slot(into.holders[i], into.slot, stack);
    return sc_result_of_count(set);
}
