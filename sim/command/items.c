// item replace, for the slots of containers.
#include "sim/blocks/containers/containers.h"
#include "sim/command/selector.h"

typedef struct {
    sc_container *containers; // in the call's arena
    size_t count;
    int slot;
} slots;

static slots read_slots(sc_call *call) {
    static const char prefix[] = "container.";
    bool is_block = sc_read_keyword(call, "block entity") == 0;
    sc_pos pos = is_block ? sc_read_pos(call) : (sc_pos){0};
    sc_targets targets = is_block ? (sc_targets){0} : sc_read_targets(call);
    sc_call number = *call;
    const char *name = sc_read_word(call, "a slot");
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0)
        sc_fail_unsupported(call->error, "the slot %s is not supported", name);
    number.rest = name + MIN(strlen(prefix), strlen(name));
    slots found = {SC_ARENA_NEW(call->arena, sc_container, targets.count + 1), 0,
                   sc_read_integer(&number, "a slot", 0, 2 * SC_MAX_SLOTS - 1)};
    if (is_block && sc_is_live(call) && sc_check_loaded(call, pos)) {
        found.containers[found.count++] = sc_container_in(call->source.level, pos);
        if (found.slot >= found.containers[0].size)
            sc_fail(call->error, "the block at (%d, %d, %d) has no slot %d", pos.x, pos.y, pos.z,
                    found.slot);
    }
    for (size_t i = 0; i < targets.count; i++)
        if (found.slot < sc_entity_slot_count(targets.items[i]))
            found.containers[found.count++] =
                sc_container_of(targets.items[i]->level, targets.items[i]);
    return found;
}

sc_result sc_item_command(sc_call *call) {
    sc_read_keyword(call, "replace");
    slots into = read_slots(call);
    sc_stack stack = {0};
    if (sc_read_keyword(call, "with from") == 0) {
        stack = sc_parse_item(sc_read_word(call, "an item"),
                              sc_is_live(call) ? &call->source.level->server->components : NULL,
                              call->error);
        stack = sc_stack_counted(
            stack, sc_at_end(call) ? 1
                                   : sc_read_integer(call, "a count", 1,
                                                     call->source.level ? sc_stack_limit(stack)
                                                                        : SC_MAX_STACK));
    } else {
        slots from = read_slots(call);
        if (from.count == 1 && sc_is_live(call))
            stack = *sc_slot(from.containers, from.slot);
        else
            into.count = 0;
    }
    for (size_t i = 0; sc_may_change(call) && i < into.count; i++)
        sc_container_put(&into.containers[i], into.slot, stack);
    return sc_counted((int32_t)into.count);
}
