#include "sim/command/scoreboard.h"

static sc_scores read_holders(sc_call *call) {
    bool is_selector = !sc_at_end(call) && *call->rest == '@';
    sc_targets targets = is_selector ? sc_read_targets(call) : (sc_targets){0};
    sc_scores scores = {sc_arena_alloc(call->arena, (targets.count + 1) * sizeof(char *)),
                        is_selector ? targets.count : 1, NULL};
    for (size_t i = 0; i < scores.count; i++)
        scores.holders[i] = is_selector ? sc_holder_of(call->arena, targets.items[i])
                                        : sc_read_name(call, "a score's holder");
    if (!is_selector && strcmp(scores.holders[0], "*") == 0)
        sc_fail_unsupported(call->error, "the holder * is not supported");
    return scores;
}

sc_scores sc_read_scores(sc_call *call) {
    sc_scores scores = read_holders(call);
    scores.objective = sc_read_name(call, "an objective");
    if (sc_is_live(call) &&
        !sc_nbt_get(call->source.command_data->scores, scores.objective, SC_NBT_COMPOUND))
        sc_fail(call->error, "there is no objective \"%s\"", scores.objective);
    return scores;
}

const sc_nbt *sc_only_score(sc_call *call, sc_scores scores) {
    return scores.count == 1 && sc_is_live(call)
               ? sc_find_score(call->source.command_data, scores.objective, scores.holders[0])
               : NULL;
}

// A score that is not there starts at 0. NULL if the objective has been removed meanwhile.
static sc_nbt *score_of(sc_call *call, sc_scores scores, size_t index) {
    sc_command_data *command_data = call->source.command_data;
    sc_nbt *score = sc_find_score(command_data, scores.objective, scores.holders[index]),
           *objective = sc_nbt_get_to_edit(command_data->scores, scores.objective, SC_NBT_COMPOUND);
    return score || !objective
               ? score
               : sc_nbt_set(objective, sc_arena_text(&command_data->arena, scores.holders[index]),
                            sc_nbt_new(&command_data->arena, SC_NBT_INT));
}

void sc_set_scores(sc_call *call, sc_scores scores, int32_t value) {
    for (size_t i = 0; i < scores.count && score_of(call, scores, i); i++)
        score_of(call, scores, i)->integer = value;
}

static sc_result objectives(sc_call *call) {
    bool adds = sc_read_keyword(call, "add remove") == 0;
    const char *name = sc_read_name(call, "an objective");
    if (adds && sc_read_keyword(call, "dummy") == 0)
        call->rest += strlen(call->rest); // its display name
    sc_command_data *command_data = call->source.command_data;
    if (!sc_may_change(call) || adds == (sc_nbt_child(command_data->scores, name) != NULL))
        return (sc_result){0};
    if (adds)
        sc_nbt_set(command_data->scores, sc_arena_text(&command_data->arena, name),
                   sc_nbt_new(&command_data->arena, SC_NBT_COMPOUND));
    else
        sc_nbt_remove(command_data->scores, sc_nbt_child(command_data->scores, name));
    return (sc_result){1, (int32_t)command_data->scores->count};
}

enum { ASSIGN, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LEAST, GREATEST, SWAP };

// Division rounds down, as the game's does.
static int32_t combined(int operation, int64_t a, int64_t b) {
    int64_t rest = b ? (a % b + b) % b : 0;
    const int64_t results[] = {
        b, a + b, a - b, a * b, b ? (a - rest) / b : a, b ? rest : a, MIN(a, b), MAX(a, b), b};
    return (int32_t)(uint32_t)results[operation];
}

static sc_result operate(sc_call *call, sc_scores targets) {
    int operation = sc_read_keyword(call, "= += -= *= /= %= < > ><");
    sc_scores sources = sc_read_scores(call);
    int32_t sum = 0;
    for (size_t i = 0; sc_may_change(call) && i < targets.count; i++) {
        sc_nbt *target = score_of(call, targets, i);
        for (size_t j = 0; j < sources.count; j++) {
            sc_nbt *source = score_of(call, sources, j);
            int64_t old = target->integer;
            if ((operation == DIVIDE || operation == REMAINDER) && source->integer == 0)
                return (sc_result){0};
            target->integer = combined(operation, old, source->integer);
            if (operation == SWAP)
                source->integer = old;
        }
        sum = sc_wrap_add32(sum, (int32_t)target->integer);
    }
    return (sc_result){targets.count > 0 && sources.count > 0, sum};
}

static sc_result reset(sc_call *call) {
    sc_scores scores = read_holders(call);
    const char *only = sc_at_end(call) ? NULL : sc_read_name(call, "an objective");
    if (!sc_may_change(call))
        return (sc_result){0};
    for (sc_nbt *objective = call->source.command_data->scores->first; objective;
         objective = objective->next)
        for (size_t i = 0; i < scores.count && (!only || strcmp(only, objective->name) == 0); i++)
            sc_nbt_remove(objective, sc_nbt_child(objective, scores.holders[i]));
    return sc_counted((int32_t)scores.count);
}

sc_result sc_scoreboard_command(sc_call *call) {
    enum { GET = SUBTRACT + 1, OPERATION, RESET };
    if (sc_read_keyword(call, "objectives players") == 0)
        return objectives(call);
    int action = sc_read_keyword(call, "set add remove get operation reset");
    if (action == RESET)
        return reset(call);
    sc_scores scores = sc_read_scores(call);
    if (action == OPERATION)
        return operate(call, scores);
    if (action == GET) {
        const sc_nbt *score = sc_may_read(call) ? sc_only_score(call, scores) : NULL;
        return score ? (sc_result){1, (int32_t)score->integer} : (sc_result){0};
    }
    int32_t amount = sc_read_integer(call, "a score", action == ASSIGN ? INT32_MIN : 0, INT32_MAX),
            sum = 0;
    for (size_t i = 0; sc_may_change(call) && i < scores.count; i++) {
        sc_nbt *score = score_of(call, scores, i);
        score->integer = combined(action, score->integer, amount);
        sum = sc_wrap_add32(sum, (int32_t)score->integer);
    }
    return (sc_result){scores.count > 0, sum};
}
