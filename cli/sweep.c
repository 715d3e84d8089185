// `simctl sweep`: finding out whether a redstone machine is locational or directional, or depends
// on chance. goldens/sweep runs it at many positions, rotations and seeds and groups the runs by
// outcome. This file turns those groups into a report.
#include "goldens/sweep/sweep.h"

#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/report.h"

enum { DEFAULT_POSITIONS = 16 };

static const char *describe_run(sc_case *judged, sc_sweep_run run) {
    sc_pos offset = run.move.offset;
    return sc_case_text(judged, "offset %d,%d,%d, rotation %d, seed %" G_GINT64_FORMAT, offset.x,
                        offset.y, offset.z, run.move.quarters * 90, run.seed);
}

// Adds a note with the line numbers of the first few expectations that an outcome fails.
static void note_unmet(sc_case *judged, const sc_sweep_outcome *outcome) {
    g_autoptr(GString) lines = g_string_new("");
    for (size_t i = 0; i < MIN(outcome->unmet_lines.count, SC_MAX_DIFFERENCES); i++)
        g_string_append_printf(lines, "%s%d", i ? ", " : "", outcome->unmet_lines.items[i]);
    if (lines->len)
        SC_PUSH(judged->notes, sc_case_text(judged, "%zu of its expectations fail: line %s",
                                            outcome->unmet_lines.count, lines->str));
}

// Returns the command that replays the session which --keep wrote for an outcome.
static const char *replay_command(const cli_arguments *arguments, sc_case *judged, size_t index) {
    g_autoptr(GString) command = g_string_new("simctl replay");
    const char *path =
        sc_case_text(judged, "%s/outcome-%zu.jsonl", arguments->given[CLI_KEEP], index + 1);
    sc_append_argument(command, path);
    for (const char *const *pack = arguments->packs.items; *pack; pack++) {
        g_string_append(command, " --pack");
        sc_append_argument(command, *pack);
    }
    if (arguments->game)
        g_string_append_printf(command, " --game %s", arguments->game->name);
    return sc_case_text(judged, "%s", command->str);
}

// Adds the case for one outcome. The first outcome is that of the session as written, and matches
// if it meets its expectations. Every other one differs from it.
static void add_case(const cli_arguments *arguments, const sc_sweep_result *sweep, size_t index,
                     sc_report *report) {
    sc_outcome_group group = sweep->groups.items[index];
    const sc_sweep_outcome *original = sweep->groups.items[0].outcome, *outcome = group.outcome;
    sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "outcome %zu, in %zu of %zu runs",
                                    index + 1, group.runs, sweep->runs.count);
    if (outcome->unsupported) {
        judged->verdict = SC_NOT_MEASURED;
        judged->reason = sc_case_text(judged, "%s", outcome->unsupported);
    } else {
        judged->verdict = index > 0 || outcome->unmet_lines.count ? SC_DIFFERS : SC_MATCHES;
        judged->reason = NULL; // a new case starts with the reason that it was not measured
    }
    sc_difference where;
    if (sc_find_outcome_difference(original, outcome, &where))
        sc_case_add_difference(judged, where);
    const char *note = "this is what it does as written";
    if (index > 0) {
        const char *first_run = describe_run(judged, sweep->runs.items[group.first_run]);
        bool ends_alike = sc_hash_equal(&original->final_state, &outcome->final_state);
        note = sc_case_text(judged, "first at %s; it ends %s", first_run,
                            ends_alike ? "with the same blocks and items"
                                       : "with other blocks or items");
    }
    SC_PUSH(judged->notes, note);
    note_unmet(judged, outcome);
    if (arguments->given[CLI_KEEP])
        judged->reproduce = replay_command(arguments, judged, index);
}

// Returns the report's "sweep" object. Of the factors that matter, only the first is a certain
// cause, since varying a later one varies the earlier ones too.
static cJSON *sweep_json(const sc_sweep_result *sweep) {
    cJSON *json = cJSON_CreateObject();
    cJSON *causes = cJSON_AddArrayToObject(json, "depends_on");
    cJSON *possible_causes = cJSON_AddArrayToObject(json, "may_depend_on");
    cJSON *runs = cJSON_AddArrayToObject(json, "runs");
    for (int factor = 0; factor < SC_SWEEP_FACTORS; factor++)
        if (sweep->matters[factor])
            cJSON_AddItemToArray(factor == sweep->cause ? causes : possible_causes,
                                 cJSON_CreateString(sc_factor_names[factor]));
    for (size_t i = 0; i < sweep->runs.count; i++) {
        sc_sweep_run run = sweep->runs.items[i];
        sc_pos offset = run.move.offset;
        g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, run.seed);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddItemToObject(entry, "offset",
                              cJSON_CreateIntArray((int[]){offset.x, offset.y, offset.z}, 3));
        cJSON_AddNumberToObject(entry, "rotation", run.move.quarters * 90);
        cJSON_AddStringToObject(entry, "seed", seed);
        cJSON_AddNumberToObject(entry, "outcome", (double)run.group + 1);
        cJSON_AddItemToArray(runs, entry);
    }
    return json;
}

// Tells whether all outcomes end with the same blocks and items, and differ only on the way there.
static bool all_end_alike(const sc_sweep_result *sweep) {
    for (size_t i = 1; i < sweep->groups.count; i++)
        if (!sc_hash_equal(&sweep->groups.items[0].outcome->final_state,
                           &sweep->groups.items[i].outcome->final_state))
            return false;
    return true;
}

// Prints the first few outcomes and any case that follows them, and then a conclusion for each
// factor that was varied.
static void print_pretty(const sc_sweep_result *sweep, const sc_report *report) {
    static const char *const findings[SC_SWEEP_FACTORS] = {"it depends on chance",
                                                           "it is locational", "it is directional"};
    size_t outcomes = sweep->groups.count;
    for (size_t i = 0; i < MIN(outcomes, SC_MAX_DIFFERENCES); i++)
        cli_print_case(report->items[i]);
    if (outcomes > SC_MAX_DIFFERENCES)
        printf("and %zu more; --format json has them all\n", outcomes - SC_MAX_DIFFERENCES);
    for (size_t i = outcomes; i < report->count; i++)
        cli_print_case(report->items[i]);
    printf("%zu %s in %zu runs%s\n", outcomes, outcomes == 1 ? "outcome" : "outcomes",
           sweep->runs.count, outcomes > 1 && all_end_alike(sweep) ? ", which all end alike" : "");
    for (int factor = 0; factor < SC_SWEEP_FACTORS; factor++) {
        if (sweep->tried[factor] < 2)
            continue;
        printf("%zu %ss: ", sweep->tried[factor], sc_factor_names[factor]);
        if (sweep->matters[factor] && factor != sweep->cause)
            printf("it varies, but %s alone may do that\n",
                   sweep->cause == SC_BY_SEED ? "chance" : "position");
        else
            puts(sweep->matters[factor] ? findings[factor] : "no difference");
    }
}

static sc_exit_code print_outcomes(const cli_arguments *arguments, const sc_sweep_result *sweep) {
    sc_report report = {0};
    g_autoptr(cJSON) extra = cJSON_CreateObject();
    for (size_t i = 0; i < sweep->groups.count; i++)
        add_case(arguments, sweep, i, &report);
    if (sweep->expectations_past_end) {
        sc_case *later = sc_report_add(&report, SC_BY_AUTHORED_RULE, "the other expectations");
        later->reason = "they come after the tick at which --until stopped the runs";
        SC_PUSH(later->tallies,
                (sc_tally){"expectations", .masked = (int64_t)sweep->expectations_past_end});
    }
    cJSON_AddItemToObject(extra, "sweep", sweep_json(sweep));
    if (arguments->format == CLI_PRETTY)
        print_pretty(sweep, &report);
    else
        cli_print_report(arguments, &report, extra);
    sc_exit_code code = sc_report_exit_code(&report, false);
    sc_report_clear(&report);
    return code;
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    sc_sweep_options options = {
        .packs = arguments->packs.items,
        .game = arguments->given[CLI_GAME],
        .offsets = arguments->offsets.items,
        .offset_count = arguments->offsets.count,
        .position_count = arguments->position_count ? arguments->position_count : DEFAULT_POSITIONS,
        .seed_count = MAX(arguments->seed_count, 1),
        .rotations = arguments->rotations ? arguments->rotations : CLI_ALL_ROTATIONS,
        .until_tick = arguments->until_tick,
        .threads = arguments->threads,
        .keep_folder = arguments->given[CLI_KEEP],
        .rules = rules};
    if (arguments->given[CLI_POSITIONS] && arguments->given[CLI_OFFSET]) {
        sc_fail(error, "give --positions or --offset, not both");
        return SC_EXIT_BAD_INPUT;
    }
    sc_sweep_result sweep = {0};
    sc_exit_code code = sc_sweep(arguments->operands.items[0], &options, &sweep, error)
                            ? print_outcomes(arguments, &sweep)
                            : SC_EXIT_BAD_INPUT;
    sc_sweep_result_clear(&sweep);
    return code;
}

const cli_command cli_sweep = {
    .name = "sweep",
    .operands = "SESSION|BUILD",
    .summary = "Run it over positions, rotations and seeds, and group the outcomes.",
    .examples = "sweep door.jsonl --positions 4 --keep outcomes",
    .min_operands = 1,
    .max_operands = 1,
    .options = CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_GAME) | CLI_TAKES(CLI_UNTIL) |
               CLI_TAKES(CLI_KEEP) | CLI_TAKES(CLI_POSITIONS) | CLI_TAKES(CLI_OFFSET) |
               CLI_TAKES(CLI_ROTATIONS) | CLI_TAKES(CLI_SEEDS) | CLI_TAKES(CLI_OVERWRITE),
    .last_format = CLI_TAP,
    .run = run,
};
