// The item replace command, for the container.N slots of blocks and entities.
//
// Unverified: no capture of the real game checks this command. The evidence is simctl's own tests,
// and whatever use the command blocks of other projects' test machines make of it.
#include "sim/command/items.h"

#include "sim/command/selector.h"

sc_slot_targets sc_read_slots(sc_command_call *call) {
    static const char prefix[] = "container.";
    bool is_block = sc_read_keyword(call, "block entity") == 0;
    sc_pos pos = is_block ? sc_read_pos(call) : (sc_pos){0};
    sc_targets targets = is_block ? (sc_targets){0} : sc_read_targets(call);
    sc_command_call number = *call;
    const char *name = sc_read_word(call, "a slot");
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0)
        sc_fail_unsupported(call->error, "the slot %s is not supported", name);
    number.rest = name + MIN(strlen(prefix), strlen(name));
    sc_slot_targets found = {SC_ARENA_NEW(call->arena, sc_container, targets.count + 1), 0,
                             sc_read_integer(&number, "a slot", 0, 2 * SC_MAX_SLOTS - 1)};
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
    return found;
}

sc_command_result sc_item_command(sc_command_call *call) {
    sc_read_keyword(call, "replace");
    sc_slot_targets into = sc_read_slots(call);
    sc_stack stack = {0};
    if (sc_read_keyword(call, "with from") == 0) {
        stack = sc_parse_item(
            sc_read_word(call, "an item"),
            sc_call_is_running(call) ? &call->source.level->server->components : NULL, call->error);
        if (call->source.game)
            sc_require_item(call->source.game, stack.item, call->error);
        int32_t count = 1;
        if (!sc_at_end(call)) {
            // Without a level the stack has no components, so its own limit is not known.
            int32_t limit = call->source.level ? sc_max_stack_size(stack) : SC_MAX_STACK;
            count = sc_read_integer(call, "a count", 1, limit);
        }
        stack = sc_stack_with_count(stack, count);
    } else {
        sc_slot_targets from = sc_read_slots(call);
        if (from.count == 1 && sc_call_is_running(call))
            stack = *sc_slot(from.containers, from.slot);
        else
            into.count = 0;
    }
    for (size_t i = 0; sc_may_change(call) && i < into.count; i++)
        sc_container_put(&into.containers[i], into.slot, stack);
    return sc_result_of_count((int32_t)into.count);
}
