// The command dispatcher, and the function command, which runs a pack's .mcfunction files.
//
// Unverified: no capture of the real game checks functions, or the limit on the length of a
// sequence of commands. The evidence is simctl's own tests, and whatever use the command blocks of
// other projects' test machines make of them.
#include "sim/base/lines.h"
#include "sim/command/call.h"
#include "sim/command/loot.h"
#include "sim/command/players.h"
#include "sim/command/reads.h"
#include "sim/data/identifier.h"

// simctl's own limits: one protects the C stack, and the other caps max_command_sequence_length.
enum { MAX_DEPTH = 1024, MAX_COMMANDS = 1 << 24 };

static sc_nbt *copy_or_empty(sc_arena *arena, const sc_nbt *compound) {
    return compound ? sc_nbt_copy(arena, compound) : sc_nbt_new(arena, SC_NBT_COMPOUND);
}

void sc_command_data_replace(sc_command_data *command_data, const sc_command_data *from) {
    sc_command_data fresh = {0};
    fresh.scores = copy_or_empty(&fresh.arena, from->scores);
    fresh.objectives = copy_or_empty(&fresh.arena, from->objectives);
    fresh.storage = copy_or_empty(&fresh.arena, from->storage);
    sc_arena_free(&command_data->arena);
    *command_data = fresh;
}

// The message is discarded, since simctl has no chat.
static sc_command_result say(sc_command_call *call) {
    call->rest += strlen(call->rest);
    return sc_result_of_count(sc_may_read(call));
}

// These are in the same order as the table in sc_dispatch_command.
static const char command_names[] =
    "loot enchant fillbiome setblock fill clone forceload tickingarea setworldspawn gamerule time "
    "weather "
    "difficulty function summon effect attribute damage ride kill tag teleport tp data item "
    "execute scoreboard give clear gamemode experience xp spawnpoint defaultgamemode say";

// A command that the game has is reported as unsupported. Any other is bad input.
static void fail_unknown_command(sc_command_call *call) {
    static const char unsupported_names[] =
        "advancement bossbar datapack dialog "
        "locate me msg particle place playsound random "
        "recipe reload return rotate schedule seed spectate "
        "spreadplayers stopsound stopwatch team tell tellraw test tick title trigger waypoint "
        "worldborder";
    sc_command_call lookahead = *call;
    const char *name = sc_read_word(call, "its name");
    if (sc_take_keyword(&lookahead, unsupported_names) >= 0)
        sc_fail_unsupported(call->error, "the command %s is not supported", name);
    sc_guess guess = {.typed = name};
    sc_guess_offer_words(&guess, command_names);
    sc_fail(call->error, "unknown command \"%s\"%s", name, guess.hint);
}

sc_command_result sc_dispatch_command(sc_command_call *call) {
    static sc_command *const commands[] = {sc_loot_command,
                                           sc_enchant_command,
                                           sc_fillbiome_command,
                                           sc_setblock_command,
                                           sc_fill_command,
                                           sc_clone_command,
                                           sc_forceload_command,
                                           sc_tickingarea_command,
                                           sc_setworldspawn_command,
                                           sc_gamerule_command,
                                           sc_time_command,
                                           sc_weather_command,
                                           sc_difficulty_command,
                                           sc_function_command,
                                           sc_summon_command,
                                           sc_effect_command,
                                           sc_attribute_command,
                                           sc_damage_command,
                                           sc_ride_command,
                                           sc_kill_command,
                                           sc_tag_command,
                                           sc_teleport_command,
                                           sc_teleport_command,
                                           sc_data_command,
                                           sc_item_command,
                                           sc_execute_command,
                                           sc_scoreboard_command,
                                           sc_give_command,
                                           sc_clear_command,
                                           sc_gamemode_command,
                                           sc_experience_command,
                                           sc_experience_command,
                                           sc_spawnpoint_command,
                                           sc_defaultgamemode_command,
                                           say};
    if (!sc_at_end(call) && *call->rest == '/')
        call->rest++;
    if (g_ascii_strncasecmp(call->rest, "minecraft:", strlen("minecraft:")) == 0)
        call->rest += strlen("minecraft:");
    int index = sc_take_keyword(call, command_names);
    if (index < 0)
        fail_unknown_command(call);
    if (call->depth > MAX_DEPTH)
        sc_fail_unsupported(call->error, "nesting commands deeper than %d is not supported",
                            MAX_DEPTH);
    if (sc_failed(call->error))
        return (sc_command_result){0};
    // As in the game, the commands past the limit of one sequence are silently left out.
    if (call->source.level && (*call->budget)-- <= 0)
        return (sc_command_result){0};
    return commands[index](call);
}

sc_command_result sc_run_command(const char *text, sc_command_source source, sc_error *error) {
    sc_arena arena = {0};
    int32_t budget = 0;
    if (source.level) {
        int32_t limit = source.level->server->game_rules[SC_RULE_MAX_COMMAND_SEQUENCE_LENGTH];
        budget = CLAMP(limit, 1, MAX_COMMANDS);
    }
    sc_command_reads reads = {0};
    if (!source.reads)
        source.reads = &reads;
    sc_command_result result =
        sc_dispatch_command(&(sc_command_call){text, source, &arena, error, 0, &budget, NULL});
    sc_spread_doubt(source, &reads);
    sc_reach_free(reads.reach);
    sc_arena_free(&arena);
    return result;
}

// Runs one line of a function. It is checked first without a level, because a line with bad syntax
// is an error, whereas one that only fails as it runs is passed over, as in the game.
static void run_line(const sc_command_call *outer, const char *text, bool *has_named_line) {
    sc_arena arena = {0};
    sc_command_call check = {text,          outer->source, &arena, outer->error, outer->depth + 1,
                             outer->budget, has_named_line},
                    run = check;
    sc_error failure = {0};
    check.source.level = NULL;
    run.error = &failure;
    if (*text == '$')
        sc_fail_unsupported(outer->error, "a macro line is not supported");
    sc_dispatch_command(&check);
    if (!sc_failed(outer->error))
        sc_dispatch_command(&run);
    if (failure.kind == SC_UNSUPPORTED || failure.kind == SC_BAD_FUNCTION)
        *outer->error = failure;
    sc_arena_free(&arena);
}

// Only the innermost function is named, however deep the calls are nested.
static void name_function_in_error(const sc_command_call *call, const char *name, int line,
                                   bool has_named_line) {
    if (!has_named_line)
        sc_fail_within(call->error, "function %s:%d", name, line);
    if (call->error->kind == SC_BAD_INPUT)
        call->error->kind = SC_BAD_FUNCTION;
    if (call->has_named_line)
        *call->has_named_line = true;
}

sc_command_result sc_function_command(sc_command_call *call) {
    g_autofree char *name = sc_identifier(sc_read_word(call, "a function"));
    if (strchr(name, '#') || !sc_at_end(call))
        sc_fail_unsupported(call->error,
                            "a function tag, or a function with arguments, is not supported");
    if (!sc_identifier_valid(name))
        sc_fail(call->error, "\"%s\" is not a valid name", name);
    if (!sc_may_read(call))
        return (sc_command_result){0};
    g_autoptr(GString) text =
        sc_packs_read_bytes(call->source.level->server->packs, "function", name, call->error);
    g_autoptr(GString) line = g_string_new("");
    g_autoptr(GString) command = g_string_new("");
    sc_lines lines = sc_lines_of(text ? text->str : "", text ? text->len : 0);
    bool has_named_line = false;
    while (!sc_failed(call->error) && *call->budget > 0 && sc_next_line(&lines, line) &&
           sc_check_no_zero_bytes(line, call->error)) {
        // A backslash at the end of a line joins the next line to it.
        if (line->str[line->len - 1] == '\\') {
            sc_put_bytes(command, line->str, line->len - 1);
            continue;
        }
        sc_put_bytes(command, line->str, line->len);
        if (*command->str != '#')
            run_line(call, command->str, &has_named_line);
        g_string_truncate(command, 0);
    }
    if (sc_failed(call->error))
        name_function_in_error(call, name, lines.number, has_named_line);
    return (sc_command_result){1, 0};
}
