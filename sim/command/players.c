// The give, clear, gamemode, experience and spawnpoint commands.
//
// Unverified: no capture of the real game checks these commands. The evidence is simctl's own
// tests.
#include "sim/command/players.h"

#include "sim/command/selector.h"
#include "sim/entity/player/player.h"
#include "sim/level/broadcasts.h"
#include "sim/level/experience.h"
#include "sim/level/player_drops.h"

// The game gives at most this many stacks at once.
enum { MAX_GIVEN_STACKS = 100 };

// Reads a selector, which is @s if the command has ended, and keeps the players that it finds.
static sc_targets read_players(sc_command_call *call) {
    if (sc_at_end(call))
        call->rest = "@s";
    sc_targets targets = sc_read_targets(call);
    size_t count = 0;
    for (size_t i = 0; i < targets.count; i++)
        if (targets.items[i]->player)
            targets.items[count++] = targets.items[i];
    targets.count = count;
    return targets;
}

sc_stack sc_read_item(sc_command_call *call) {
    sc_stack stack = sc_parse_item(
        sc_read_word(call, "an item"),
        sc_call_is_running(call) ? &call->source.level->server->components : NULL, call->error);
    if (call->source.game)
        sc_require_item(call->source.game, stack.item, call->error);
    return stack;
}

// What fits is shown by an item that nobody can pick up, and that despawns in its first tick. What
// does not fit is dropped for that player alone.
static void give_stack(sc_entity *player, sc_stack stack) {
    enum { NEVER_PICKED_UP = 32767, LAST_AGE = 5999 };
    sc_stack shown = sc_stack_with_count(stack, 1);
    if (!sc_inventory_add(&player->player->inventory, &stack)) {
        sc_entity *left = sc_throw_stack(player, stack, SC_THROW_AHEAD);
        sc_as_item(left)->pickup_delay = 0;
        sc_keep_uuid(left, "Owner", player);
        return;
    }
    sc_item_state *item = sc_as_item(sc_throw_stack(player, shown, SC_THROW_AHEAD));
    item->pickup_delay = NEVER_PICKED_UP;
    item->age = LAST_AGE;
    float first = sc_random_float(&player->random);
    float pitch = ((first - sc_random_float(&player->random)) * 0.7F + 1) * 2;
    sc_send_broadcast(player->level, (sc_broadcast){player->pos, NULL, "entity.item.pickup",
                                                    "player", .volume = 0.2F, .pitch = pitch});
}

sc_command_result sc_give_command(sc_command_call *call) {
    sc_targets players = read_players(call);
    sc_stack stack = sc_read_item(call);
    int32_t size = call->source.level ? MAX(sc_max_stack_size(stack), 1) : SC_MAX_STACK;
    int32_t count =
        sc_at_end(call) ? 1 : sc_read_integer(call, "a count", 1, size * MAX_GIVEN_STACKS);
    for (size_t i = 0; sc_may_change(call) && stack.count && i < players.count; i++)
        for (int32_t left = count; left > 0; left -= size)
            give_stack(players.items[i], sc_stack_with_count(stack, MIN(left, size)));
    return sc_result_of_count((int32_t)players.count);
}

// Takes up to `most` of an item, or of any if that is air, and returns how many. With a `most` of 0
// it only counts them.
static int32_t clear_inventory(sc_inventory *inventory, sc_item item, int32_t most) {
    int32_t count = 0;
    for (int i = 0; i <= SC_INVENTORY_SLOTS + SC_MENU_GRID_SLOTS; i++) {
        sc_stack *slot = &inventory->menu.carried;
        if (i < SC_INVENTORY_SLOTS)
            slot = &inventory->slots[i];
        else if (i < SC_INVENTORY_SLOTS + SC_MENU_GRID_SLOTS &&
                 inventory->menu.kind != SC_MENU_INVENTORY)
            continue;
        else if (i < SC_INVENTORY_SLOTS + SC_MENU_GRID_SLOTS)
            slot = &inventory->menu.grid[i - SC_INVENTORY_SLOTS];
        if (!item || slot->item == item)
            count += most == 0 ? slot->count : sc_stack_split(slot, most - count).count;
    }
    return count;
}

sc_command_result sc_clear_command(sc_command_call *call) {
    sc_targets players = read_players(call);
    if (!sc_at_end(call) && strpbrk(call->rest, "#["))
        sc_fail_unsupported(call->error, "clearing by a tag or by components is not supported");
    sc_item item =
        sc_at_end(call) || sc_take_keyword(call, "*") >= 0 ? SC_ITEM_AIR : sc_read_item(call).item;
    int32_t most = sc_at_end(call) ? INT32_MAX : sc_read_integer(call, "a count", 0, INT32_MAX);
    int32_t count = 0;
    for (size_t i = 0; (most == 0 ? sc_may_read : sc_may_change)(call) && i < players.count; i++)
        count += clear_inventory(&players.items[i]->player->inventory, item, most);
    return sc_result_of_count(count);
}

sc_command_result sc_gamemode_command(sc_command_call *call) {
    int mode = sc_read_keyword(call, "creative survival adventure spectator");
    sc_targets players = read_players(call);
    int32_t count = 0;
    for (size_t i = 0; sc_may_change(call) && i < players.count; i++)
        count += sc_set_game_mode(players.items[i], (sc_game_mode)mode);
    return sc_result_of_count(count);
}

// Returns false for more points than the player's level has.
static bool set_experience(sc_experience *experience, int32_t amount, bool is_levels) {
    float needed = (float)sc_points_for_next_level(experience->level);
    if (!is_levels && (float)amount >= needed)
        return false;
    if (is_levels)
        experience->level = amount;
    else
        experience->progress = (float)amount / needed;
    experience->has_changed = true;
    return true;
}

sc_command_result sc_experience_command(sc_command_call *call) {
    enum { ADD, SET, QUERY };
    int action = sc_read_keyword(call, "add set query");
    sc_targets players = read_players(call);
    int32_t least = action == SET ? 0 : INT32_MIN;
    int32_t amount = action == QUERY ? 0 : sc_read_integer(call, "an amount", least, INT32_MAX);
    bool is_levels =
        (action == QUERY || !sc_at_end(call)) && sc_read_keyword(call, "points levels") == 1;
    if (action == QUERY) {
        if (!sc_may_read(call) || players.count != 1)
            return (sc_command_result){0};
        const sc_experience *experience = &players.items[0]->player->experience;
        int32_t points =
            sc_floor(experience->progress * (float)sc_points_for_next_level(experience->level));
        return (sc_command_result){1, is_levels ? experience->level : points};
    }
    int32_t count = 0;
    for (size_t i = 0; sc_may_change(call) && i < players.count; i++) {
        if (action == ADD)
            (is_levels ? sc_give_levels : sc_give_experience)(players.items[i], amount);
        count += action == ADD ||
                 set_experience(&players.items[i]->player->experience, amount, is_levels);
    }
    return sc_result_of_count(count);
}

sc_command_result sc_spawnpoint_command(sc_command_call *call) {
    sc_targets players = read_players(call);
    if (sc_at_end(call) && !call->source.has_position)
        sc_fail(call->error, "a session has no position of its own: say where");
    sc_pos pos = sc_at_end(call) ? sc_pos_at(call->source.pos) : sc_read_pos(call);
    double yaw = sc_at_end(call) ? 0 : sc_read_number(call, "a yaw");
    double pitch = sc_at_end(call) ? 0 : sc_read_number(call, "a pitch");
    for (size_t i = 0; sc_may_change(call) && i < players.count; i++)
        players.items[i]->player->spawn_point =
            (sc_spawn_point){sc_global_pos_in(call->source.level, pos), (float)sc_wrap_degrees(yaw),
                             (float)sc_clamp(pitch, -90, 90), true};
    return sc_result_of_count((int32_t)players.count);
}
