// The execute command: as, at, in, positioned, align, if, unless, store and run.
//
// The subcommands are run by recursion. Each takes the call by value, changes the command source in
// its own copy, and hands the rest of the text to run_subcommands. One that forks, such as `as`,
// does that once for each entity, so the rest is parsed again for each branch, and one branch runs
// to its end before the next begins.
//
// Unverified: no capture of the real game checks this command. The evidence is simctl's own tests,
// and whatever use the command blocks of other projects' test machines make of it.
#include "sim/command/data.h"
#include "sim/command/loot.h"
#include "sim/command/reads.h"
#include "sim/command/scoreboard.h"
#include "sim/data/identifier.h"

// These are in the order of the keywords in run_subcommands.
enum { AS, AT, POSITIONED, ALIGN, IN, IF, UNLESS, STORE, RUN };

// What the rest of a chain gave. If it stopped before its end, at a failed condition or for want of
// entities, `has_run` is false and `store` stores nothing.
typedef struct {
    sc_command_result result;
    bool has_run;
} chain_result;

static chain_result run_subcommands(sc_command_call call);

// Checks the syntax of the rest of a chain without running it.
static chain_result check_rest(sc_command_call call) {
    call.source.level = NULL;
    run_subcommands(call);
    return (chain_result){0};
}

// Forks for `as`, `at` and `positioned as`. The branches' successes add up, and the value is that
// of the last branch that ran.
static chain_result fork_over_targets(sc_command_call call, int subcommand) {
    bool sets_entity = subcommand == AS, sets_position = subcommand != AS;
    sc_targets targets = sc_read_targets(&call);
    chain_result all = {0};
    call.source.has_position |= sets_position;
    for (size_t i = 0; i < targets.count; i++) {
        if (sets_entity)
            call.source.self = targets.items[i];
        if (sets_position) {
            sc_note_entity_read(&call, targets.items[i], true);
            call.source.pos = targets.items[i]->pos;
        }
        if (subcommand == AT)
            call.source.level = targets.items[i]->level;
        chain_result each = run_subcommands(call);
        if (each.has_run)
            all = (chain_result){
                {sc_wrap_add32(all.result.successes, each.result.successes), each.result.value},
                true};
    }
    return call.source.level ? all : check_rest(call);
}

// A comparison with a score that is not set is false.
static bool compare_scores(sc_command_call *call) {
    enum { LESS, AT_MOST, EQUAL, AT_LEAST, MORE, MATCHES };
    const sc_nbt *score = sc_single_score(call, sc_read_scores(call));
    int relation = sc_read_keyword(call, "< <= = >= > matches");
    if (relation == MATCHES) {
        sc_range range = sc_parse_range(sc_read_word(call, "a range"), call->error);
        return score && sc_range_contains(range, (double)score->integer);
    }
    const sc_nbt *other = sc_single_score(call, sc_read_scores(call));
    if (!score || !other)
        return false;
    switch (relation) {
    case LESS: return score->integer < other->integer;
    case AT_MOST: return score->integer <= other->integer;
    case EQUAL: return score->integer == other->integer;
    case AT_LEAST: return score->integer >= other->integer;
    default: return score->integer > other->integer;
    }
}

// Reads the condition of `if` or `unless`, and returns how many things match it.
static int32_t test_condition(sc_command_call *call) {
    enum { BLOCK, ENTITY, SCORE, DATA, PREDICATE };
    int kind = sc_read_keyword(call, "block entity score data predicate");
    if (kind == PREDICATE)
        return sc_test_predicate(call);
    if (kind == ENTITY)
        return (int32_t)sc_read_targets(call).count;
    if (kind == SCORE)
        return compare_scores(call);
    if (kind == BLOCK) {
        sc_pos pos = sc_read_pos(call);
        sc_block_argument block = sc_read_block(call, true);
        sc_note_block_read(call, pos);
        if (block.is_tag)
            sc_note_tags_read(call, pos);
        return sc_call_is_running(call) && sc_check_loaded(call, pos) &&
               sc_block_argument_matches(call->source.level, &block, pos);
    }
    sc_data_target target =
        sc_read_data_target(call, sc_read_keyword(call, "block entity storage"));
    const char *path = sc_read_word(call, "a path");
    int32_t count = 0;
    for (const sc_nbt_path_match *match = sc_read_data_at(call, target, path); match;
         match = match->next)
        count++;
    return count;
}

// Runs the rest of the chain, and stores its result or its success in scores or in NBT.
static chain_result store(sc_command_call call) {
    enum { SCORE = SC_IN_STORAGE + 1 };
    bool wants_value = sc_read_keyword(&call, "result success") == 0;
    int kind = sc_read_keyword(&call, "block entity storage score");
    if (call.source.is_query)
        sc_may_change(&call);
    sc_scores scores = kind == SCORE ? sc_read_scores(&call) : (sc_scores){0};
    sc_data_target target = kind == SCORE ? (sc_data_target){0} : sc_read_data_target(&call, kind);
    const char *path = kind == SCORE ? "" : sc_read_word(&call, "a path");
    // These keywords are in the order of NBT's number types.
    int type = kind == SCORE ? 0 : sc_read_keyword(&call, "byte short int long float double");
    double scale = kind == SCORE ? 1 : sc_read_number(&call, "a scale");
    chain_result done = run_subcommands(call);
    int32_t value = 0;
    if (done.result.successes)
        value = wants_value ? done.result.value : 1;
    bool stores = done.has_run && sc_call_is_running(&call);
    if (stores)
        sc_set_scores(&call, scores, value);
    sc_nbt *data = stores && kind != SCORE ? sc_get_data(&call, target) : NULL;
    const sc_nbt_path_match *matches =
        sc_follow_nbt_path(call.arena, path, data, SC_NBT_COMPOUND, call.error);
    if (!matches)
        return done;
    sc_nbt *number =
        sc_nbt_new_number(call.arena, (sc_nbt_type)(SC_NBT_BYTE + type), value * scale);
    if (sc_set_nbt_path_matches(call.arena, matches, number, call.error))
        sc_put_data(&call, target, data);
    return done;
}

static void align(sc_command_call *call) {
    for (const char *axis = sc_read_word(call, "some of xyz"); *axis && !sc_failed(call->error);
         axis++) {
        if (*axis < 'x' || *axis > 'z')
            sc_fail(call->error, "expected some of xyz after align");
        else
            call->source.pos.at[*axis - 'x'] = floor(call->source.pos.at[*axis - 'x']);
    }
}

// `execute in` scales x and z by the two dimensions' coordinate scales, as a portal would.
static void enter_dimension(sc_command_call *call) {
    g_autofree char *name = sc_identifier(sc_read_name(call, "a dimension"));
    if (!sc_identifier_valid(name))
        sc_fail(call->error, "\"%s\" is not a valid name", name);
    const sc_level *from = call->source.level;
    sc_level *to = sc_call_is_running(call)
                       ? from->server->open_level(from->server->context, name, call->error)
                       : NULL;
    if (!to)
        return;
    double scale = from->view.dimension.scale / to->view.dimension.scale;
    call->source.pos = sc_vec_multiply(call->source.pos, scale, 1, scale);
    call->source.level = to;
}

static chain_result run_subcommands(sc_command_call call) {
    enum { MAX_SUBCOMMANDS = 2048 };
    if (++call.depth > MAX_SUBCOMMANDS)
        sc_fail(call.error, "execute has more than %d steps", MAX_SUBCOMMANDS);
    int subcommand = sc_read_keyword(&call, "as at positioned align in if unless store run");
    if (sc_failed(call.error))
        return (chain_result){0};
    // `as` and `at` count against the limit on commands, since nested forks multiply the work.
    if (call.source.level && subcommand <= AT && (*call.budget)-- <= 0)
        return (chain_result){0};
    if (subcommand == RUN)
        return (chain_result){sc_dispatch_command(&call), true};
    if (subcommand == STORE)
        return store(call);
    if (subcommand <= AT || (subcommand == POSITIONED && sc_take_keyword(&call, "as") == 0))
        return fork_over_targets(call, subcommand);
    if (subcommand == POSITIONED) {
        call.source.pos = sc_read_point(&call);
        call.source.has_position = true;
    } else if (subcommand == ALIGN) {
        align(&call);
    } else if (subcommand == IN) {
        enter_dimension(&call);
    } else {
        int32_t count = test_condition(&call);
        sc_command_result verdict = sc_result_of_count(subcommand == IF ? count : !count);
        if (sc_at_end(&call))
            return (chain_result){verdict, true};
        if (!verdict.successes)
            return call.source.level ? (chain_result){0} : check_rest(call);
    }
    return run_subcommands(call);
}

sc_command_result sc_execute_command(sc_command_call *call) {
    return run_subcommands(*call).result;
}
