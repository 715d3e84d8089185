#include "goldens/sweep/sweep.h"

#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/report.h"

enum { USUAL_POSITIONS = 16, ALL_ROTATIONS = 15 };

static const char *describe_run(sc_case *judged, sc_swept_run run) {
    sc_pos by = run.move.offset;
    return sc_case_text(judged, "offset %d,%d,%d, rotation %d, seed %" G_GINT64_FORMAT, by.x, by.y,
                        by.z, run.move.quarters * 90, run.seed);
}

static void note_unmet(sc_case *judged, const sc_behaviour *behaviour) {
    g_autoptr(GString) lines = g_string_new("");
    for (size_t i = 0; i < MIN(behaviour->unmet_lines.count, SC_MOST_DIFFERENCES); i++)
        g_string_append_printf(lines, "%s%d", i ? ", " : "", behaviour->unmet_lines.items[i]);
    if (lines->len)
        SC_PUSH(judged->notes, sc_case_text(judged, "%zu of its expectations fail: line %s",
                                            behaviour->unmet_lines.count, lines->str));
}

// Each outcome is a case, judged against that of the session as written.
static void add_case(const cli_arguments *arguments, const sc_swept *swept, size_t index,
                     sc_report *report) {
    sc_outcome_group group = swept->groups.items[index];
    const sc_behaviour *own = swept->groups.items[0].behaviour, *behaviour = group.behaviour;
    sc_case *judged = sc_report_add(report, SC_BY_PREVIOUS_RUN, "outcome %zu, in %zu of %zu runs",
                                    index + 1, group.runs, swept->runs.count);
    judged->reason = behaviour->gap ? sc_case_text(judged, "%s", behaviour->gap) : NULL;
    judged->verdict = behaviour->gap                          ? SC_NOT_MEASURED
                      : index || behaviour->unmet_lines.count ? SC_DIFFERS
                                                              : SC_MATCHES;
    sc_difference where;
    if (sc_behaviours_part(own, behaviour, &where))
        sc_case_add_difference(judged, where);
    SC_PUSH(judged->notes,
            index ? sc_case_text(judged, "first at %s; it ends %s",
                                 describe_run(judged, swept->runs.items[group.first_run]),
                                 sc_hash_equal(&own->ending, &behaviour->ending)
                                     ? "with the same blocks and items"
                                     : "with other blocks or items")
                  : "this is what it does as written");
    note_unmet(judged, behaviour);
    if (!arguments->given[CLI_KEEP])
        return;
    g_autoptr(GString) command = g_string_new("simctl replay");
    sc_append_argument(command, sc_case_text(judged, "%s/outcome-%zu.jsonl",
                                             arguments->given[CLI_KEEP], index + 1));
    for (const char *const *pack = arguments->packs.items; *pack; pack++)
        sc_append_argument(g_string_append(command, " --pack"), *pack);
    judged->reproduce = sc_case_text(judged, "%s", command->str);
}

static cJSON *sweep_json(const sc_swept *swept) {
    cJSON *json = cJSON_CreateObject(), *factors = cJSON_AddArrayToObject(json, "depends_on"),
          *unclear = cJSON_AddArrayToObject(json, "may_depend_on"),
          *runs = cJSON_AddArrayToObject(json, "runs");
    for (int factor = 0; factor < SC_SWEPT_FACTORS; factor++)
        if (swept->matters[factor])
            cJSON_AddItemToArray(factor == swept->cause ? factors : unclear,
                                 cJSON_CreateString(sc_factor_names[factor]));
    for (size_t i = 0; i < swept->runs.count; i++) {
        sc_swept_run run = swept->runs.items[i];
        sc_pos by = run.move.offset;
        g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, run.seed);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddItemToObject(entry, "offset", cJSON_CreateIntArray((int[]){by.x, by.y, by.z}, 3));
        cJSON_AddNumberToObject(entry, "rotation", run.move.quarters * 90);
        cJSON_AddStringToObject(entry, "seed", seed);
        cJSON_AddNumberToObject(entry, "outcome", (double)run.group + 1);
        cJSON_AddItemToArray(runs, entry);
    }
    return json;
}

static bool all_end_alike(const sc_swept *swept) {
    for (size_t i = 1; i < swept->groups.count; i++)
        if (!sc_hash_equal(&swept->groups.items[0].behaviour->ending,
                           &swept->groups.items[i].behaviour->ending))
            return false;
    return true;
}

static void print_pretty(const sc_swept *swept, const sc_report *report) {
    static const char *const findings[SC_SWEPT_FACTORS] = {"it depends on chance",
                                                           "it is locational", "it is directional"};
    size_t outcomes = swept->groups.count;
    for (size_t i = 0; i < MIN(outcomes, SC_MOST_DIFFERENCES); i++)
        cli_print_case(report->items[i]);
    if (outcomes > SC_MOST_DIFFERENCES)
        printf("and %zu more; --format json has them all\n", outcomes - SC_MOST_DIFFERENCES);
    for (size_t i = outcomes; i < report->count; i++)
        cli_print_case(report->items[i]);
    printf("%zu %s in %zu runs%s\n", outcomes, outcomes == 1 ? "outcome" : "outcomes",
           swept->runs.count, outcomes > 1 && all_end_alike(swept) ? ", which all end alike" : "");
    for (int factor = 0; factor < SC_SWEPT_FACTORS; factor++) {
        if (swept->tried[factor] < 2)
            continue;
        printf("%zu %ss: ", swept->tried[factor], sc_factor_names[factor]);
        if (swept->matters[factor] && factor != swept->cause)
            printf("it varies, but %s alone may do that\n",
                   swept->cause == SC_BY_SEED ? "chance" : "position");
        else
            puts(swept->matters[factor] ? findings[factor] : "no difference");
    }
}

static sc_exit_code print_outcomes(const cli_arguments *arguments, const sc_swept *swept) {
    sc_report report = {0};
    g_autoptr(cJSON) more = cJSON_CreateObject();
    for (size_t i = 0; i < swept->groups.count; i++)
        add_case(arguments, swept, i, &report);
    if (swept->expectations_past_end) {
        sc_case *later = sc_report_add(&report, SC_BY_AUTHORED_RULE, "the other expectations");
        later->reason = "they come after the tick at which --until stopped the runs";
        SC_PUSH(later->tallies,
                (sc_tally){"expectations", .masked = (int64_t)swept->expectations_past_end});
    }
    cJSON_AddItemToObject(more, "sweep", sweep_json(swept));
    if (arguments->format == CLI_PRETTY)
        print_pretty(swept, &report);
    else
        cli_print_report(arguments, &report, more);
    sc_exit_code code = sc_report_exit_code(&report, false);
    sc_report_clear(&report);
    return code;
}

static sc_exit_code run(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    sc_sweep_options options = {
        .packs = arguments->packs.items,
        .offsets = arguments->offsets.items,
        .offset_count = arguments->offsets.count,
        .position_count = arguments->position_count ? arguments->position_count : USUAL_POSITIONS,
        .seed_count = MAX(arguments->seed_count, 1),
        .rotations = arguments->rotations ? arguments->rotations : ALL_ROTATIONS,
        .until_tick = arguments->until_tick,
        .threads = arguments->threads,
        .keep_folder = arguments->given[CLI_KEEP],
        .rules = rules};
    if (arguments->given[CLI_POSITIONS] && arguments->given[CLI_OFFSET]) {
        sc_fail(error, "give --positions or --offset, not both");
        return SC_EXIT_BAD_INPUT;
    }
    sc_swept swept = {0};
    sc_exit_code code = sc_sweep(arguments->operands.items[0], &options, &swept, error)
                            ? print_outcomes(arguments, &swept)
                            : SC_EXIT_BAD_INPUT;
    sc_swept_clear(&swept);
    return code;
}

const cli_command cli_sweep = {
    .name = "sweep",
    .operands = "SESSION|BUILD",
    .summary = "Run it over positions, rotations and seeds, and group the outcomes.",
    .examples = "sweep door.jsonl --positions 4 --keep outcomes",
    .least_operands = 1,
    .most_operands = 1,
    .options = CLI_TAKES(CLI_PACK) | CLI_TAKES(CLI_UNTIL) | CLI_TAKES(CLI_KEEP) |
               CLI_TAKES(CLI_POSITIONS) | CLI_TAKES(CLI_OFFSET) | CLI_TAKES(CLI_ROTATIONS) |
               CLI_TAKES(CLI_SEEDS) | CLI_TAKES(CLI_OVERWRITE),
    .last_format = CLI_TAP,
    .run = run,
};
