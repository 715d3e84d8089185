// execute: as, at, in, positioned, align, if, unless, store and run.
#include "sim/command/data.h"
#include "sim/command/scoreboard.h"
#include "sim/data/identifier.h"

enum { AS, AT, POSITIONED, ALIGN, IN, IF, UNLESS, STORE, RUN };

// Where a chain ends without reaching its command, nothing is stored.
typedef struct {
    sc_result result;
    bool has_run;
} outcome;

static outcome go_on(sc_call call);

// With no level, or no one to go on as, the rest is still checked.
static outcome check_rest(sc_call call) {
    call.source.level = NULL;
    go_on(call);
    return (outcome){0};
}

static outcome for_each(sc_call call, int step) {
    bool becomes = step == AS, moves = step != AS;
    sc_targets targets = sc_read_targets(&call);
    outcome all = {0};
    call.source.has_place |= moves;
    for (size_t i = 0; i < targets.count; i++) {
        call.source.self = becomes ? targets.items[i] : call.source.self;
        call.source.pos = moves ? targets.items[i]->pos : call.source.pos;
        call.source.level = step == AT ? targets.items[i]->level : call.source.level;
        outcome each = go_on(call);
        if (each.has_run)
            all = (outcome){
                {sc_wrap_add32(all.result.successes, each.result.successes), each.result.value},
                true};
    }
    return call.source.level ? all : check_rest(call);
}

static int32_t compare_scores(sc_call *call) {
    enum { LESS, AT_MOST, EQUAL, AT_LEAST, MORE, MATCHES };
    const sc_nbt *score = sc_only_score(call, sc_read_scores(call));
    int relation = sc_read_keyword(call, "< <= = >= > matches");
    if (relation == MATCHES) {
        sc_range range = sc_parse_range(sc_read_word(call, "a range"), call->error);
        return score && sc_range_holds(range, (double)score->integer);
    }
    const sc_nbt *other = sc_only_score(call, sc_read_scores(call));
    int order = score && other ? SC_COMPARE(score->integer, other->integer) : 0;
    return score && other &&
           (order < 0   ? relation <= AT_MOST
            : order > 0 ? relation >= AT_LEAST
                        : relation > LESS && relation < MORE);
}

// How many things match.
static int32_t test(sc_call *call) {
    enum { BLOCK, ENTITY, SCORE, DATA };
    int kind = sc_read_keyword(call, "block entity score data");
    if (kind == ENTITY)
        return (int32_t)sc_read_targets(call).count;
    if (kind == SCORE)
        return compare_scores(call);
    if (kind == BLOCK) {
        sc_pos pos = sc_read_pos(call);
        sc_block_test block = sc_read_block(call, true);
        return sc_is_live(call) && sc_check_loaded(call, pos) &&
               sc_block_passes(call->source.level, &block, pos);
    }
    sc_nbt *data =
        sc_get_data(call, sc_read_holder(call, sc_read_keyword(call, "block entity storage")));
    int32_t count = 0;
    for (const sc_path_end *end =
             sc_follow_path(call, sc_read_word(call, "a path"), data, SC_NBT_END);
         end; end = end->next)
        count++;
    return count;
}

static outcome store(sc_call call) {
    enum { SCORE = SC_IN_STORAGE + 1 };
    bool wants_value = sc_read_keyword(&call, "result success") == 0;
    int kind = sc_read_keyword(&call, "block entity storage score");
    if (call.source.is_query)
        sc_may_change(&call);
    sc_scores scores = kind == SCORE ? sc_read_scores(&call) : (sc_scores){0};
    sc_data_holder holder = kind == SCORE ? (sc_data_holder){0} : sc_read_holder(&call, kind);
    const char *path = kind == SCORE ? "" : sc_read_word(&call, "a path");
    int type = kind == SCORE ? 0 : sc_read_keyword(&call, "byte short int long float double");
    double scale = kind == SCORE ? 1 : sc_read_number(&call, "a scale");
    outcome done = go_on(call);
    int32_t value = !done.result.successes ? 0 : wants_value ? done.result.value : 1;
    bool stores = done.has_run && sc_is_live(&call);
    if (stores)
        sc_set_scores(&call, scores, value);
    sc_nbt *data = stores && kind != SCORE ? sc_get_data(&call, holder) : NULL;
    const sc_path_end *ends = sc_follow_path(&call, path, data, SC_NBT_COMPOUND);
    if (ends && sc_set_ends(&call, ends,
                            sc_nbt_new_number(call.arena, (sc_nbt_type)(SC_NBT_BYTE + type),
                                              value * scale)))
        sc_put_data(&call, holder, data);
    return done;
}

static void align(sc_call *call) {
    for (const char *axis = sc_read_word(call, "some of xyz"); *axis && !sc_failed(call->error);
         axis++) {
        if (*axis < 'x' || *axis > 'z')
            sc_fail(call->error, "expected some of xyz after align");
        else
            call->source.pos.at[*axis - 'x'] = floor(call->source.pos.at[*axis - 'x']);
    }
}

// The position is scaled as it would be by a portal.
static void enter(sc_call *call) {
    g_autofree char *name = sc_identifier(sc_read_name(call, "a dimension"));
    if (!sc_identifier_valid(name))
        sc_fail(call->error, "\"%s\" is not a valid name", name);
    const sc_level *from = call->source.level;
    sc_level *to = sc_is_live(call)
                       ? from->server->open_level(from->server->context, name, call->error)
                       : NULL;
    if (!to)
        return;
    double scale = from->view.dimension.scale / to->view.dimension.scale;
    call->source.pos = sc_vec_multiply(call->source.pos, scale, 1, scale);
    call->source.level = to;
}

static outcome go_on(sc_call call) {
    enum { MOST_STEPS = 2048 };
    if (++call.depth > MOST_STEPS)
        sc_fail(call.error, "execute has more than %d steps", MOST_STEPS);
    int step = sc_read_keyword(&call, "as at positioned align in if unless store run");
    if (sc_failed(call.error) || (call.source.level && step <= AT && (*call.budget)-- <= 0))
        return (outcome){0};
    if (step == RUN)
        return (outcome){sc_dispatch(&call), true};
    if (step == STORE)
        return store(call);
    if (step <= AT || (step == POSITIONED && sc_take_keyword(&call, "as") == 0))
        return for_each(call, step);
    if (step == POSITIONED) {
        call.source.pos = sc_read_point(&call);
        call.source.has_place = true;
    } else if (step == ALIGN) {
        align(&call);
    } else if (step == IN) {
        enter(&call);
    } else {
        int32_t count = test(&call);
        sc_result verdict = sc_counted(step == IF ? count : !count);
        if (sc_at_end(&call))
            return (outcome){verdict, true};
        if (!verdict.successes)
            return call.source.level ? (outcome){0} : check_rest(call);
    }
    return go_on(call);
}

sc_result sc_execute_command(sc_call *call) {
    return go_on(*call).result;
}
