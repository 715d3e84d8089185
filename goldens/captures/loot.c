// Reads two tables of loot that the game rolled from a known table and seed. Each is recognised by
// its header, and has tabs between its columns.
//
// - `table seed stacks` gives the stacks in the order in which they were rolled, without
// components.
// - `data_version table seed slots_found slots_rolled slots_that_agree contents` gives what was
// left
//   in a chest minecart of a save after players had opened it. Only the slots that still hold
//   something can be compared. Where `slots_that_agree` is short of `slots_found`, that many slots
//   may hold an item that the roll has nowhere, which a player put there.
#include "goldens/captures/readers.h"

#include "replay/session/session.h"
#include "replay/simulation/input.h"
#include "replay/simulation/simulation.h"
#include "sim/base/lines.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_json.h"
#include "sim/data/snbt.h"
#include "sim/loot/rolls.h"

#define ROLLS_HEADER "table\tseed\tstacks"
#define CARTS_HEADER                                                                               \
    "data_version\ttable\tseed\tslots_found\tslots_rolled\tslots_that_agree\tcontents"

// The state of one check.
typedef struct {
    const sc_capture *capture;
    sc_simulation *simulation;
    sc_case *judged;
    sc_tally tally;
    int line;
} checker;

static void fail_line(const checker *self, const char *expected) {
    sc_fail(self->capture->error, "%s:%d: expected %s", self->capture->path, self->line, expected);
}

static void compare(checker *self, const char *subject, const char *expected, const char *actual) {
    self->tally.compared++;
    if (g_str_equal(expected, actual))
        return;
    self->tally.differ++;
    sc_case *judged = self->judged;
    if (judged->differences.count < SC_MAX_DIFFERENCES)
        sc_case_add_difference(
            judged,
            (sc_difference){.subject = sc_case_text(judged, "%s (line %d)", subject, self->line),
                            .expected = sc_case_text(judged, "%s", expected),
                            .actual = sc_case_text(judged, "%s", actual)});
}

// Returns false after an error. A seed of 0 would not be used.
static bool read_table_and_seed(const checker *self, char **columns, int64_t *seed) {
    g_autofree char *id = sc_identifier(columns[0]);
    gint64 number = 0;
    if (!sc_identifier_valid(id) ||
        !g_ascii_string_to_signed(columns[1], 10, INT64_MIN, INT64_MAX, &number, NULL) || !number)
        fail_line(self, "the id of a loot table, and a seed other than 0");
    else if (!sc_packs_has(self->simulation->server->packs, "loot_table", id))
        sc_fail_unsupported(self->capture->error,
                            "no pack has %s: pass the vanilla data pack with --pack or SIMCTL_PACK",
                            id);
    *seed = number;
    return !sc_failed(self->capture->error);
}

static void check_roll(checker *self, char **columns) {
    sc_loot_situation situation = {.level = self->simulation->level};
    if (!read_table_and_seed(self, columns, &situation.seed))
        return;
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&situation, columns[0], &loot);
    g_autoptr(GString) rolled = g_string_new("");
    for (size_t i = 0; i < loot.count; i++)
        g_string_append_printf(rolled, "%s%s %d", i ? "," : "", sc_items[loot.items[i].item].name,
                               loot.items[i].count);
    compare(self, columns[0], columns[2], rolled->str);
}

static void run(const checker *self, const char *command) {
    sc_apply_input(self->simulation, &(sc_input){.kind = SC_INPUT_COMMAND, .command = command},
                   self->capture->error);
}

// Summons the minecart, and opens it by reading one of its slots. Returns its slots.
static const sc_stack *open_minecart(const checker *self, const char *table, int64_t seed) {
    g_autofree char *summon = g_strdup_printf(
        "summon chest_minecart 0 64 0 {LootTable:'%s',LootTableSeed:%" G_GINT64_FORMAT "L}", table,
        seed);
    sc_simulation_reset(self->simulation);
    run(self, "forceload add 0 0");
    run(self, summon);
    run(self, "item replace entity @e container.0 from entity @e container.0");
    return sc_failed(self->capture->error)
               ? NULL
               : sc_as_vehicle(self->simulation->level->entities->all.items[0])->slots;
}

static bool holds_item(const sc_stack *slots, sc_item item) {
    for (int slot = 0; slot < SC_MAX_SLOTS; slot++)
        if (slots[slot].item == item)
            return true;
    return false;
}

static char *describe(sc_component_pool *pool, sc_stack stack) {
    g_autofree char *components =
        stack.components ? sc_nbt_to_json(sc_stack_components(pool, stack)) : NULL;
    return g_strdup_printf("%s %d%s", sc_items[stack.item].name, stack.count,
                           components ? components : "");
}

static void compare_slots(checker *self, const sc_stack *slots, const sc_nbt *contents,
                          int64_t foreign) {
    sc_component_pool *pool = &self->simulation->server->components;
    SC_NBT_EACH (each, contents) {
        int64_t slot = sc_nbt_integer(each, "Slot", -1);
        sc_stack saved = sc_stack_from_nbt(pool, each, self->capture->error);
        if (slot < 0 || slot >= SC_MAX_SLOTS) {
            fail_line(self, "stacks that each have a Slot");
        } else if (foreign > 0 && !holds_item(slots, saved.item)) {
            foreign--;
            self->tally.masked++;
        } else {
            g_autofree char *subject = g_strdup_printf("slot %d", (int)slot);
            g_autofree char *expected = describe(pool, saved),
                            *actual = describe(pool, slots[slot]);
            compare(self, subject, expected, actual);
        }
    }
}

static void check_minecart(checker *self, char **columns) {
    enum { VERSION, TABLE, SEED, FOUND, ROLLED, AGREE, CONTENTS };
    int64_t seed;
    const sc_stack *slots = read_table_and_seed(self, columns + TABLE, &seed)
                                ? open_minecart(self, columns[TABLE], seed)
                                : NULL;
    sc_arena arena = {0};
    sc_error cause = {0};
    const char *text = columns[CONTENTS];
    const sc_nbt *contents = sc_snbt_read(&arena, &text, &cause);
    gint64 agreeing = 0;
    if (!sc_nbt_children(contents))
        fail_line(self, "a list of stacks in SNBT");
    else if (!g_ascii_string_to_signed(columns[AGREE], 10, 0, contents->count, &agreeing, NULL))
        agreeing = contents->count;
    if (!sc_failed(self->capture->error))
        compare_slots(self, slots, contents, contents->count - agreeing);
    sc_arena_free(&arena);
}

static bool is_loot(const sc_capture *capture) {
    return g_str_equal(capture->first_line, ROLLS_HEADER) ||
           g_str_equal(capture->first_line, CARTS_HEADER);
}

static void check_loot(const sc_capture *capture) {
    enum { ROLL_COLUMNS = 3, CART_COLUMNS = 7 };
    bool has_rolls = g_str_equal(capture->first_line, ROLLS_HEADER);
    g_autoptr(sc_session) session = sc_session_create(capture->path);
    g_autoptr(sc_simulation) simulation = sc_simulation_open(
        session, capture->options->packs, capture->options->game, 1, capture->error);
    if (!simulation)
        return;
    checker self = {capture,
                    simulation,
                    sc_report_add(capture->report, SC_BY_VANILLA, "%s", capture->path),
                    {.unit = has_rolls ? "rolls" : "slots"},
                    0};
    sc_lines lines = sc_lines_of(capture->text->str, capture->text->len);
    g_autoptr(GString) line = g_string_new("");
    while (sc_simulation_is_sound(simulation, capture->error) && sc_next_line(&lines, line)) {
        g_auto(GStrv) columns = g_strsplit(line->str, "\t", -1);
        self.line = lines.number;
        if (g_str_equal(line->str, capture->first_line))
            continue;
        if (g_strv_length(columns) != (has_rolls ? ROLL_COLUMNS : CART_COLUMNS))
            fail_line(&self, "the columns that the header names");
        else if (has_rolls)
            check_roll(&self, columns);
        else
            check_minecart(&self, columns);
        if (simulation->server->unsupported.count > 0)
            sc_fail_unsupported(capture->error, "%s is not supported",
                                simulation->server->unsupported.items[0].what);
    }
    SC_PUSH(self.judged->tallies, self.tally);
    sc_capture_finish_case(capture, self.judged);
}

const sc_capture_reader sc_loot_reader = {is_loot, check_loot};
