// Readers for the argument types that commands share.
//
// Unverified: no capture of the real game checks how arguments are parsed. The evidence is simctl's
// own tests, and whatever use the command blocks of other projects' test machines make of them.
#include "sim/command/call.h"

#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/data/snbt.h"
#include "sim/level/block_entities.h"
#include "sim/level/foreign.h"
#include "sim/level/tickets.h"

bool sc_at_end(sc_command_call *call) {
    while (g_ascii_isspace(*call->rest))
        call->rest++;
    return *call->rest == '\0';
}

bool sc_may_read(sc_command_call *call) {
    if (!sc_at_end(call))
        sc_fail(call->error, "unexpected \"%s\" at the end of the command", call->rest);
    return sc_call_is_running(call);
}

bool sc_may_change(sc_command_call *call) {
    if (call->source.is_query)
        sc_fail(call->error,
                "an expectation may only ask, and this command would change something");
    return sc_may_read(call);
}

char *sc_read_word(sc_command_call *call, const char *what) {
    if (sc_at_end(call))
        sc_fail(call->error, "the command ends where %s should be", what);
    const char *end = call->rest;
    char quote = 0;
    for (int depth = 0; *end && (depth > 0 || quote || !g_ascii_isspace(*end)); end++) {
        if (quote) {
            if (*end == '\\' && end[1])
                end++;
            else if (*end == quote)
                quote = 0;
        } else if (*end == '"' || *end == '\'') {
            quote = *end;
        } else if (*end == '[' || *end == '{') {
            depth++;
        } else if (*end == ']' || *end == '}') {
            depth--;
        }
    }
    char *word = memcpy(sc_arena_alloc(call->arena, (size_t)(end - call->rest) + 1), call->rest,
                        (size_t)(end - call->rest));
    call->rest = end;
    return word;
}

const char *sc_read_name(sc_command_call *call, const char *what) {
    enum { MAX_NAME_BYTES = 1024 };
    const char *word = sc_read_word(call, what);
    if (strlen(word) > MAX_NAME_BYTES)
        sc_fail(call->error, "%s is longer than %d bytes", what, MAX_NAME_BYTES);
    return word;
}

int sc_take_keyword(sc_command_call *call, const char *keywords) {
    size_t length = sc_at_end(call) ? 0 : strcspn(call->rest, " \t\r\n");
    for (int index = 0; *keywords; index++) {
        size_t keyword_length = strcspn(keywords, " ");
        if (keyword_length == length && g_ascii_strncasecmp(keywords, call->rest, length) == 0) {
            call->rest += length;
            return index;
        }
        keywords += keyword_length;
        if (*keywords == ' ')
            keywords++;
    }
    return -1;
}

int sc_read_keyword(sc_command_call *call, const char *keywords) {
    int index = sc_take_keyword(call, keywords);
    if (index < 0)
        sc_fail_unsupported(call->error, "\"%s\" in place of one of \"%s\" is not supported",
                            sc_read_word(call, "another word"), keywords);
    return index;
}

int32_t sc_read_integer(sc_command_call *call, const char *what, int32_t low, int32_t high) {
    const char *word = sc_read_word(call, what);
    gint64 value = low;
    if (!g_ascii_string_to_signed(word, 10, low, high, &value, NULL))
        sc_fail(call->error, "expected %s, a whole number from %d to %d, not \"%s\"", what, low,
                high, word);
    return sc_failed(call->error) ? low : (int32_t)value;
}

static double parse_number(const char *text, const char *what, sc_error *error) {
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (!*text || *end || text[strspn(text, "0123456789-.")])
        sc_fail(error, "expected %s, a number, not \"%s\"", what, text);
    return sc_failed(error) ? 0 : value;
}

double sc_read_number(sc_command_call *call, const char *what) {
    return parse_number(sc_read_word(call, what), what, call->error);
}

double sc_read_coordinate(sc_command_call *call, int axis, bool is_of_a_block) {
    const char name[] = {(char)('x' + axis), 0}, *word = sc_read_word(call, name);
    bool is_relative = *word == '~';
    if (*word == '^')
        sc_fail_unsupported(call->error, "a local coordinate such as %s is not supported", word);
    if (is_relative && !call->source.has_position)
        sc_fail(call->error,
                "\"%s\" is relative, and a session has no position to start from: use \"execute "
                "positioned\"",
                word);
    if (is_of_a_block && !is_relative && strchr(word, '.'))
        sc_fail(call->error, "expected %s, a whole number, not \"%s\"", name, word);
    const char *digits = is_relative ? word + 1 : word;
    double value = is_relative && !*digits ? 0 : parse_number(digits, name, call->error);
    double offset = 0;
    if (is_relative)
        offset = call->source.pos.at[axis];
    else if (axis != SC_Y && !is_of_a_block && !strchr(word, '.'))
        offset = 0.5;
    value += offset; // adding even 0 matters, since it turns -0 into 0
    if (value < -SC_MAX_BLOCK_COORDINATE || value >= SC_MAX_BLOCK_COORDINATE)
        sc_fail(call->error, "%s = %s is outside the world", name, word);
    return sc_failed(call->error) ? 0 : value;
}

static sc_vec read_coordinates(sc_command_call *call, bool is_of_a_block) {
    sc_vec point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = sc_read_coordinate(call, axis, is_of_a_block);
    return point;
}

sc_pos sc_read_pos(sc_command_call *call) {
    return sc_pos_at(read_coordinates(call, true));
}

sc_vec sc_read_point(sc_command_call *call) {
    return read_coordinates(call, false);
}

sc_nbt *sc_read_nbt(sc_command_call *call, bool must_be_compound) {
    sc_nbt *tag =
        sc_failed(call->error) ? NULL : sc_snbt_read(call->arena, &call->rest, call->error);
    if (tag && must_be_compound && tag->type != SC_NBT_COMPOUND)
        sc_fail(call->error, "expected data in braces");
    return sc_failed(call->error) ? sc_nbt_new(call->arena, SC_NBT_COMPOUND) : tag;
}

sc_range sc_parse_range(const char *text, sc_error *error) {
    const char *dots = strstr(text, ".."), *high = dots ? dots + 2 : text;
    g_autofree char *low = g_strndup(text, dots ? (size_t)(dots - text) : strlen(text));
    sc_range range = {-INFINITY, INFINITY};
    // With both ends left out, parsing the empty low end gives the error.
    if (*low || !*high)
        range.low = parse_number(low, "a range", error);
    if (*high)
        range.high = parse_number(high, "a range", error);
    return range;
}

sc_block_argument sc_read_block(sc_command_call *call, bool may_be_tag) {
    const char *word = sc_read_word(call, "a block");
    g_autofree char *name = g_strndup(word, strcspn(word, "{"));
    sc_block_argument test = {.is_tag = may_be_tag && *word == '#'};
    sc_command_call data = *call;
    data.rest = word + strlen(name);
    test.data = *data.rest ? sc_read_nbt(&data, true) : NULL;
    sc_may_read(&data);
    if (test.is_tag && strchr(name, '['))
        sc_fail_unsupported(call->error, "a tag with properties is not supported");
    else if (!test.is_tag && may_be_tag)
        test.foreign_name = sc_parse_block_test(call->arena, &test.pattern, name, call->error);
    else if (!test.is_tag)
        sc_pattern_parse(&test.pattern, name, call->error);
    else if (sc_call_is_running(call))
        test.tagged = sc_block_tag(call->source.level->server->packs, name + 1, call->error);
    if (!test.is_tag && call->source.game && !sc_failed(call->error) &&
        sc_require_state(call->source.game, test.pattern.state, call->error))
        test.pattern.state = sc_pattern_state_in(call->source.game, test.pattern);
    return test;
}

// Which tags a foreign block is in is not known.
static bool foreign_block_matches(sc_level *level, const sc_block_argument *test, sc_pos pos) {
    if (test->is_tag) {
        sc_note_foreign_block(level, pos, pos);
        return false;
    }
    g_autoptr(GString) wanted = g_string_new(test->foreign_name);
    g_autoptr(GString) name = g_string_new("");
    if (!test->foreign_name)
        sc_pattern_append_name(wanted, test->pattern);
    sc_append_block_name(name, level, pos, SC_STAND_IN);
    return sc_state_name_matches(wanted->str, name->str);
}

bool sc_block_argument_matches(sc_level *level, const sc_block_argument *test, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    bool passes = test->is_tag ? sc_block_set_contains(&test->tagged, state)
                               : sc_pattern_matches(test->pattern, state);
    if (state == SC_STAND_IN)
        passes = foreign_block_matches(level, test, pos);
    if (!passes || !test->data)
        return passes;
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    sc_arena arena = {0};
    passes =
        entity && sc_nbt_contains(sc_block_entity_save(level, entity, &arena, false), test->data);
    sc_arena_free(&arena);
    return passes;
}

// Parses the [name=value,...] after an item's name into a compound. `text` is empty if there is no
// such part.
static const sc_nbt *parse_components(sc_arena *arena, const char *text, sc_error *error) {
    sc_nbt *components = sc_nbt_new(arena, SC_NBT_COMPOUND);
    while (*text && *text != ']' && !sc_failed(error)) {
        text++;
        size_t length = strcspn(text, "=]");
        char *name = g_strstrip(memcpy(sc_arena_alloc(arena, length + 1), text, length));
        text += length;
        if (!*name && *text == ']')
            break;
        if (*text == '=')
            text++;
        sc_nbt *value = sc_snbt_read(arena, &text, error);
        if (value)
            sc_nbt_set(components, name, value);
        text += strspn(text, " ");
        if (*text != ',' && *text != ']')
            sc_fail(error, "expected , or ] after the component %s", name);
    }
    if (*text && text[1])
        sc_fail(error, "unexpected \"%s\" after the item", text + 1);
    return components;
}

sc_stack sc_parse_item(const char *text, sc_component_pool *components, sc_error *error) {
    g_autofree char *name = g_strndup(text, strcspn(text, "["));
    sc_arena arena = {0};
    const sc_nbt *listed = parse_components(&arena, text + strlen(name), error);
    int item = sc_item_find(g_strstrip(name));
    if (item < 0)
        sc_fail(error, "unknown item \"%s\"%s", name, sc_guess_item(name).hint);
    sc_stack stack = sc_stack_of((sc_item)MAX(item, 0), 1);
    if (components && sc_require_item(components->game, stack.item, error))
        stack = sc_stack_with_components(components, stack, listed);
    sc_arena_free(&arena);
    return stack;
}

bool sc_check_loaded(sc_command_call *call, sc_pos pos) {
    const sc_level *level = call->source.level;
    sc_dimension_type dimension = level->view.dimension;
    if (!sc_level_contains_y(level, pos.y))
        return sc_fail(call->error, "y = %d is outside this dimension, which runs from %d to %d",
                       pos.y, dimension.min_y, dimension.min_y + dimension.height - 1);
    return sc_ticket_level(level, sc_chunk_of(pos)) <= SC_LOADED_LEVEL ||
           sc_fail(call->error, "(%d, %d, %d) is not loaded: run \"forceload add %d %d\" first",
                   pos.x, pos.y, pos.z, pos.x, pos.z);
}
