// The scoreboard command.
//
// Unverified: no capture of the real game checks this command. The evidence is simctl's own tests,
// and whatever use the command blocks of other projects' test machines make of it.
#include "sim/command/scoreboard.h"

#include "sim/data/nbt_tables.h"
#include "sim/data/snbt.h"

static sc_scores read_score_holders(sc_command_call *call) {
    bool is_selector = !sc_at_end(call) && *call->rest == '@';
    sc_targets targets = is_selector ? sc_read_targets(call) : (sc_targets){0};
    sc_scores scores = {sc_arena_alloc(call->arena, (targets.count + 1) * sizeof(char *)),
                        is_selector ? targets.count : 1, NULL};
    for (size_t i = 0; i < scores.count; i++)
        scores.holders[i] = is_selector ? sc_score_holder_of(call->arena, targets.items[i])
                                        : sc_read_name(call, "a score's holder");
    if (!is_selector && strcmp(scores.holders[0], "*") == 0)
        sc_fail_unsupported(call->error, "the holder * is not supported");
    return scores;
}

sc_scores sc_read_scores(sc_command_call *call) {
    sc_scores scores = read_score_holders(call);
    scores.objective = sc_read_name(call, "an objective");
    if (sc_call_is_running(call) &&
        !sc_nbt_get(call->source.command_data->scores, scores.objective, SC_NBT_COMPOUND))
        sc_fail(call->error, "there is no objective \"%s\"", scores.objective);
    return scores;
}

const sc_nbt *sc_single_score(sc_command_call *call, sc_scores scores) {
    if (scores.count != 1 || !sc_call_is_running(call))
        return NULL;
    return sc_read_score(call, scores.objective, scores.holders[0]);
}

// Returns one holder's score, which is created as 0 if it is not set. Returns NULL if the objective
// has been removed since it was read.
static sc_nbt *get_or_create_score(sc_command_call *call, sc_scores scores, size_t index) {
    sc_command_data *command_data = call->source.command_data;
    sc_nbt *score = sc_find_score(command_data, scores.objective, scores.holders[index]),
           *objective = sc_nbt_get_to_edit(command_data->scores, scores.objective, SC_NBT_COMPOUND);
    if (score || !objective)
        return score;
    return sc_nbt_set(objective, sc_arena_text(&command_data->arena, scores.holders[index]),
                      sc_nbt_new(&command_data->arena, SC_NBT_INT));
}

void sc_set_scores(sc_command_call *call, sc_scores scores, int32_t value) {
    for (size_t i = 0; i < scores.count && get_or_create_score(call, scores, i); i++)
        get_or_create_score(call, scores, i)->integer = value;
}

sc_nbt *sc_add_objective(sc_command_data *command_data, const char *name) {
    sc_arena *arena = &command_data->arena;
    name = sc_arena_text(arena, name);
    sc_nbt_ensure(arena, command_data->scores, name, SC_NBT_COMPOUND);
    sc_nbt *saved = sc_nbt_set(command_data->objectives, name, sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt_set(saved, "Name", sc_nbt_new_text(arena, name));
    sc_nbt_set(saved, "DisplayName", sc_nbt_new_text(arena, name));
    return saved;
}

// A display name is only kept for a save, so one that is not a text component is passed over.
static const sc_nbt *read_display_name(sc_command_call *call) {
    const sc_nbt *text =
        sc_at_end(call) ? NULL : sc_snbt_read(call->arena, &call->rest, &(sc_error){0});
    call->rest += strlen(call->rest);
    return text && text->type >= SC_NBT_STRING && text->type <= SC_NBT_COMPOUND ? text : NULL;
}

static sc_command_result change_objectives(sc_command_call *call) {
    bool adds = sc_read_keyword(call, "add remove") == 0;
    const char *name = sc_read_name(call, "an objective");
    const sc_nbt *shown =
        adds && sc_read_keyword(call, "dummy") == 0 ? read_display_name(call) : NULL;
    sc_command_data *command_data = call->source.command_data;
    if (!sc_may_change(call))
        return (sc_command_result){0};
    bool exists = sc_nbt_child(command_data->scores, name) != NULL;
    if (adds ? exists : !exists)
        return (sc_command_result){0};
    if (adds) {
        sc_nbt *saved = sc_add_objective(command_data, name);
        if (shown)
            sc_nbt_set(saved, "DisplayName", sc_nbt_copy(&command_data->arena, shown));
    } else {
        sc_nbt_remove(command_data->scores, sc_nbt_child(command_data->scores, name));
        sc_nbt_remove(command_data->objectives, sc_nbt_child(command_data->objectives, name));
    }
    return (sc_command_result){1, (int32_t)command_data->scores->count};
}

// These are in the order of the operators of `scoreboard players operation`. The first three are
// also the subcommands set, add and remove.
enum { ASSIGN, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, MINIMUM, MAXIMUM, SWAP };

// Returns the target's new score, which wraps as a Java int does. Division and remainder round down
// (floorDiv and floorMod). The caller has ruled out dividing by zero.
static int32_t apply_operation(int operation, int64_t target, int64_t source) {
    int64_t remainder = source ? (target % source + source) % source : 0;
    int64_t result;
    switch (operation) {
    case ADD: result = target + source; break;
    case SUBTRACT: result = target - source; break;
    case MULTIPLY: result = target * source; break;
    case DIVIDE: result = source ? (target - remainder) / source : target; break;
    case REMAINDER: result = source ? remainder : target; break;
    case MINIMUM: result = MIN(target, source); break;
    case MAXIMUM: result = MAX(target, source); break;
    default: result = source; // ASSIGN and SWAP
    }
    return (int32_t)(uint32_t)result;
}

// Applies the operation to each target with each source in turn. The result is the sum of the
// targets' new scores.
static sc_command_result players_operation(sc_command_call *call, sc_scores targets) {
    int operation = sc_read_keyword(call, "= += -= *= /= %= < > ><");
    sc_scores sources = sc_read_scores(call);
    int32_t sum = 0;
    for (size_t i = 0; sc_may_change(call) && i < targets.count; i++) {
        sc_nbt *target = get_or_create_score(call, targets, i);
        for (size_t j = 0; j < sources.count; j++) {
            sc_read_score(call, sources.objective, sources.holders[j]);
            sc_nbt *source = get_or_create_score(call, sources, j);
            int64_t old = target->integer;
            if ((operation == DIVIDE || operation == REMAINDER) && source->integer == 0)
                return (sc_command_result){0};
            target->integer = apply_operation(operation, old, source->integer);
            if (operation == SWAP)
                source->integer = old;
        }
        sum = sc_wrap_add32(sum, (int32_t)target->integer);
    }
    return (sc_command_result){targets.count > 0 && sources.count > 0, sum};
}

static sc_command_result players_reset(sc_command_call *call) {
    sc_scores scores = read_score_holders(call);
    const char *only = sc_at_end(call) ? NULL : sc_read_name(call, "an objective");
    if (!sc_may_change(call))
        return (sc_command_result){0};
    for (sc_nbt *objective = call->source.command_data->scores->first; objective;
         objective = objective->next)
        for (size_t i = 0; i < scores.count && (!only || strcmp(only, objective->name) == 0); i++)
            sc_nbt_remove(objective, sc_nbt_child(objective, scores.holders[i]));
    return sc_result_of_count((int32_t)scores.count);
}

sc_command_result sc_scoreboard_command(sc_command_call *call) {
    enum { GET = SUBTRACT + 1, OPERATION, RESET };
    if (sc_read_keyword(call, "objectives players") == 0)
        return change_objectives(call);
    int action = sc_read_keyword(call, "set add remove get operation reset");
    if (action == RESET)
        return players_reset(call);
    sc_scores scores = sc_read_scores(call);
    if (action == OPERATION)
        return players_operation(call, scores);
    if (action == GET) {
        const sc_nbt *score = sc_may_read(call) ? sc_single_score(call, scores) : NULL;
        return score ? (sc_command_result){1, (int32_t)score->integer} : (sc_command_result){0};
    }
    int32_t amount = sc_read_integer(call, "a score", action == ASSIGN ? INT32_MIN : 0, INT32_MAX),
            sum = 0;
    for (size_t i = 0; sc_may_change(call) && i < scores.count; i++) {
        sc_nbt *score = get_or_create_score(call, scores, i);
        score->integer = apply_operation(action, score->integer, amount);
        sum = sc_wrap_add32(sum, (int32_t)score->integer);
    }
    return (sc_command_result){scores.count > 0, sum};
}
