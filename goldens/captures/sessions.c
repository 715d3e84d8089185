// Reads sessions and Flint tests, both of which hold timed inputs and expectations.
//
// A session is recognised by "simctl_session" in its first line, and a Flint test by the fields of
// its JSON (see replay/session/flint.h). A Flint test is converted to a session. Either is then
// replayed, and its expectations are judged just as `simctl replay` judges them.
#include "goldens/captures/readers.h"
#include "goldens/judge_run.h"
#include "replay/session/flint.h"

// `verb` is the simctl command that can run this kind of file again.
static void replay_and_judge(const sc_capture *capture, const sc_session *session,
                             const char *verb) {
    sc_replay_options options = {.packs = capture->options->packs,
                                 .game = capture->options->game,
                                 .until_tick = -1,
                                 .threads = capture->options->threads};
    sc_replay_result result = {0};
    g_autoptr(GString) command = sc_capture_command(capture, verb);
    if (sc_replay(session, &options, &result, capture->error))
        sc_judge_run(session, &result, command->str, capture->report);
    sc_replay_result_clear(&result);
}

static bool is_session(const sc_capture *capture) {
    g_autofree char *header = g_ascii_strdown(capture->first_line, -1);
    return *header == '{' && strstr(header, "\"simctl_session\"");
}

static void check_session(const sc_capture *capture) {
    g_autoptr(sc_session) session = sc_session_read(capture->path, capture->error);
    if (!session)
        return;
    if (session->save_path)
        g_ptr_array_add(capture->session_inputs, g_strdup(session->save_path));
    for (size_t i = 0; i < session->build_paths.count; i++)
        g_ptr_array_add(capture->session_inputs, g_strdup(session->build_paths.items[i]));
    replay_and_judge(capture, session, "replay");
}

static bool is_flint_test(const sc_capture *capture) {
    return sc_is_flint_test(capture->doc.root);
}

static void check_flint_test(const sc_capture *capture) {
    g_autoptr(sc_session) session = sc_flint_session(&capture->doc);
    if (session)
        replay_and_judge(capture, session, "check");
}

const sc_capture_reader sc_session_reader = {is_session, check_session};
const sc_capture_reader sc_flint_reader = {is_flint_test, check_flint_test};
