// The loot command, and `execute if predicate`. A table or a predicate is an id, or is written out
// as SNBT.
//
// Unverified: no capture of the real game checks these commands.
#include "sim/command/loot.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/transfer.h"
#include "sim/command/items.h"
#include "sim/command/selector.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_json.h"
#include "sim/level/drops.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"
#include "sim/loot/rolls.h"

enum { PICKUP_DELAY_TICKS = 10 };

// SNBT spells true and false as bytes.
static void restore_flags(cJSON *json, const sc_nbt *tag) {
    if (tag->type == SC_NBT_BYTE && (tag->integer == 0 || tag->integer == 1))
        json->type = tag->integer ? cJSON_True : cJSON_False;
    cJSON *child = json->child;
    for (const sc_nbt *each = sc_nbt_children(tag); each && child;
         each = each->next, child = child->next)
        restore_flags(child, each);
}

// Reads the id or the definition of something in a folder of the packs. The caller frees it.
static cJSON *read_resource(sc_command_call *call, const char *folder) {
    if (!sc_at_end(call) && (*call->rest == '{' || *call->rest == '[')) {
        const sc_nbt *tag = sc_read_nbt(call, false);
        g_autofree char *text = sc_nbt_to_json(tag);
        cJSON *json = sc_json_parse(text, strlen(text), "the command", 1, call->error);
        if (json)
            restore_flags(json, tag);
        return json;
    }
    const char *id = sc_read_name(call, "an id");
    if (sc_call_is_running(call) && !sc_packs_has(call->source.level->server->packs, folder, id))
        sc_fail(call->error, "no pack has the %s \"%s\"", folder, id);
    return cJSON_CreateString(id);
}

static sc_doc doc_of(const sc_command_call *call, const cJSON *json) {
    return (sc_doc){"the command", json, call->error, call->source.level->server->components.game};
}

static sc_loot_situation situation_of(const sc_command_call *call) {
    return (sc_loot_situation){
        .level = call->source.level, .origin = call->source.pos, .entity = call->source.self};
}

// A query may change nothing, so the draws that it makes are taken back.
bool sc_test_predicate(sc_command_call *call) {
    g_autoptr(cJSON) predicate = read_resource(call, "predicate");
    if (!sc_call_is_running(call))
        return false;
    sc_loot_situation situation = situation_of(call);
    sc_random before = situation.level->random;
    sc_doc doc = doc_of(call, predicate);
    bool holds = sc_predicate_holds(&situation, &doc, predicate);
    if (call->source.is_query)
        situation.level->random = before;
    return holds;
}

static sc_stack read_tool(sc_command_call *call) {
    if (sc_at_end(call))
        return (sc_stack){0};
    int hand = sc_take_keyword(call, "mainhand offhand");
    bool is_running = sc_call_is_running(call);
    if (hand < 0)
        return sc_parse_item(sc_read_word(call, "a tool"),
                             is_running ? &call->source.level->server->components : NULL,
                             call->error);
    if (is_running && !(call->source.self && call->source.self->living))
        sc_fail(call->error, "only a living entity holds a tool");
    return sc_call_is_running(call) ? *sc_equipment(call->source.self, (sc_equipment_slot)hand)
                                    : (sc_stack){0};
}

static void roll_table(sc_command_call *call, bool is_fishing, sc_stacks *loot) {
    g_autoptr(cJSON) table = read_resource(call, "loot_table");
    sc_loot_situation situation = situation_of(call);
    sc_stack tool = {0};
    if (is_fishing) {
        situation.origin = sc_centre_of(sc_read_pos(call));
        tool = read_tool(call);
        situation.tool = &tool;
    }
    if (!sc_may_change(call))
        return;
    sc_doc doc = doc_of(call, table);
    sc_roll_loot_field(&situation, &doc, table, loot);
}

// The executing entity counts as the killer, by magic.
static void roll_kill(sc_command_call *call, sc_stacks *loot) {
    sc_targets victims = sc_read_targets(call);
    if (!sc_may_change(call))
        return;
    if (victims.count != 1 || !victims.items[0]->living) {
        sc_fail(call->error, "expected one living entity");
        return;
    }
    sc_entity *victim = victims.items[0], *killer = call->source.self;
    sc_loot_situation situation = situation_of(call);
    situation.entity = victim;
    situation.last_player = killer && killer->player ? killer : NULL;
    situation.damage = &(sc_damage_source){.type = "magic", .direct = killer, .attacker = killer};
    g_autofree char *own = g_strconcat("entities/", sc_entity_types[victim->type].name, NULL);
    sc_roll_loot(&situation, sc_nbt_text(victim->rest, "DeathLootTable", own), loot);
}

static void roll_block(sc_command_call *call, sc_stacks *loot) {
    sc_pos pos = sc_read_pos(call);
    sc_stack tool = read_tool(call);
    if (!sc_may_change(call) || !sc_check_loaded(call, pos))
        return;
    sc_level *level = call->source.level;
    sc_state state = sc_get_block(level, pos);
    sc_loot_situation situation = situation_of(call);
    situation.origin = sc_centre_of(pos);
    situation.tool = &tool;
    situation.state = &state;
    situation.block_entity = sc_find_block_entity(level, pos);
    sc_roll_block_loot(&situation, loot);
    for (size_t i = loot->count; i-- > 0;)
        if (!loot->items[i].count)
            SC_REMOVE(*loot, i);
}

static void roll_source(sc_command_call *call, sc_stacks *loot) {
    enum { LOOT, FISH, KILL, MINE };
    int kind = sc_read_keyword(call, "loot fish kill mine");
    if (kind == KILL)
        roll_kill(call, loot);
    else if (kind == MINE)
        roll_block(call, loot);
    else
        roll_table(call, kind == FISH, loot);
}

static int32_t spawn(sc_command_call *call) {
    sc_vec pos = sc_read_point(call);
    SC_AUTO sc_stacks loot = {0};
    roll_source(call, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_as_item(sc_spawn_item(call->source.level, pos, loot.items[i]))->pickup_delay =
            PICKUP_DELAY_TICKS;
    return (int32_t)loot.count;
}

static int32_t give(sc_command_call *call) {
    sc_targets players = sc_read_targets(call);
    SC_AUTO sc_stacks loot = {0};
    roll_source(call, &loot);
    int32_t given = 0;
    for (size_t i = 0; i < loot.count; i++) {
        for (size_t n = 0; n < players.count; n++) {
            sc_stack copy = loot.items[i];
            given += players.items[n]->player &&
                     sc_inventory_add(&players.items[n]->player->inventory, &copy);
        }
    }
    return given;
}

// Returns whether any of the stack went into the container.
static bool distribute(sc_container *container, sc_stack stack) {
    int before = stack.count;
    for (int slot = 0; slot < container->size && stack.count; slot++) {
        sc_stack held = *sc_slot(container, slot);
        if (!sc_container_accepts(container, slot, stack, SC_DIRECTIONS))
            continue;
        if (!held.count) {
            sc_container_put(container, slot, sc_stack_split(&stack, stack.count));
        } else if (sc_same_item_and_components(held, stack)) {
            int room = MAX(sc_max_stack_size(held) - held.count, 0);
            *sc_slot(container, slot) =
                sc_stack_with_count(held, held.count + sc_stack_split(&stack, room).count);
        }
    }
    return stack.count < before;
}

static int32_t insert(sc_command_call *call) {
    sc_pos pos = sc_read_pos(call);
    SC_AUTO sc_stacks loot = {0};
    roll_source(call, &loot);
    if (!sc_call_is_running(call) || !sc_check_loaded(call, pos))
        return 0;
    sc_container container = sc_block_container(call->source.level, pos);
    if (!container.size)
        return sc_fail(call->error, "the block at (%d, %d, %d) is no container", pos.x, pos.y,
                       pos.z);
    int32_t inserted = 0;
    for (size_t i = 0; i < loot.count; i++) {
        if (distribute(&container, loot.items[i])) {
            sc_container_changed(&container);
            inserted++;
        }
    }
    return inserted;
}

// Without a count it sets as many slots as there are stacks.
static int32_t replace(sc_command_call *call) {
    sc_slot_targets into = sc_read_slots(call);
    bool has_count = !sc_at_end(call) && g_ascii_isdigit(*call->rest);
    int32_t count = has_count ? sc_read_integer(call, "a count", 0, INT32_MAX) : -1, set = 0;
    SC_AUTO sc_stacks loot = {0};
    roll_source(call, &loot);
    size_t wanted = has_count ? (size_t)count : loot.count;
    for (size_t n = 0; n < into.count && sc_call_is_running(call); n++) {
        sc_container *container = &into.containers[n];
        for (size_t i = 0; i < wanted && into.slot + (int)i < container->size; i++) {
            sc_stack stack = i < loot.count ? loot.items[i] : (sc_stack){0};
            if (container->vehicle ||
                sc_container_accepts(container, into.slot + (int)i, stack, SC_DIRECTIONS)) {
                sc_container_put(container, into.slot + (int)i, stack);
                set++;
            }
        }
    }
    for (size_t n = 0; n < into.holder_count && sc_call_is_running(call); n++)
        for (size_t i = 0; i < MIN(wanted, UINT8_MAX); i++)
            set += sc_set_held_slot(into.holders[n], into.slot + (int)i,
                                    i < loot.count ? loot.items[i] : (sc_stack){0});
    return set;
}

sc_command_result sc_loot_command(sc_command_call *call) {
    static int32_t (*const targets[])(sc_command_call *) = {spawn, give, insert, replace};
    int target = sc_read_keyword(call, "spawn give insert replace");
    int32_t count = targets[MAX(target, 0)](call);
    return (sc_command_result){sc_call_is_running(call), count};
}
