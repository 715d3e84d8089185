// The entry point. It finds the command, parses its arguments and runs it, and is the one place
// where an error becomes a message and an exit code.
#include "cli/arguments.h"
#include "cli/print.h"
#include "goldens/process/program.h"
#include "sim/base/guess.h"

#include <openssl/crypto.h>
#include <simctl/version.h>
#include <stdio.h>

// The commands, in the order in which `simctl --help` lists them.
static const cli_command *const commands[] = {&cli_gen,   &cli_replay, &cli_digest, &cli_diff,
                                              &cli_check, &cli_accept, &cli_bisect, &cli_shrink,
                                              &cli_sweep, &cli_merge,  &cli_show};

static void print_overview(FILE *stream) {
    (void)fputs("usage: simctl COMMAND [OPTION]...\nA deterministic simulator and parity harness "
                "for Minecraft " SC_GAME_NAMES ".\n\n",
                stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        (void)fprintf(stream, "  %-7s %-16s %s\n", commands[i]->name, commands[i]->operands,
                      commands[i]->summary);
    (void)fputs("\n`simctl COMMAND --help` lists a command's options.\nExit: 0 done or matching, 1 "
                "a difference, 2 bad usage or input, 3 something was not measured.\n",
                stream);
}

static sc_exit_code run_command(const cli_command *command, const char *const *argv,
                                sc_error *error) {
    cli_arguments arguments = {0};
    sc_exit_code code = SC_EXIT_OK;
    if (cli_parse(command, argv, &arguments, error)) {
        if (arguments.given[CLI_HELP])
            cli_print_help(command);
        else
            code = command->run(&arguments, error);
    }
    cli_arguments_clear(&arguments);
    return code;
}

static sc_exit_code dispatch(const char *const *argv, sc_error *error) {
    sc_guess guess = {.typed = argv[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(argv[0], commands[i]->name) == 0)
            return run_command(commands[i], argv + 1, error);
        sc_guess_offer(&guess, commands[i]->name);
    }
    if (strcmp(argv[0], "--version") == 0)
        puts("simctl " SC_VERSION " (Minecraft " SC_GAME_VERSION ")");
    else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[0]))
        print_overview(stdout);
    else
        sc_fail(error, "unknown command \"%s\"; see `simctl --help`%s", argv[0], guess.hint);
    return SC_EXIT_OK;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return SC_EXIT_BAD_INPUT;
    }
    // This is the default time zone anyway. But while TZ is unset, glibc checks that file again for
    // every entry of a zip that is opened.
    g_setenv("TZ", ":/etc/localtime", false);
    // Skip OpenSSL's clean-up at exit. It is slow, because freeing its tables makes glibc go
    // through all the memory that a pack has freed.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    sc_error error = {0};
    sc_exit_code code = dispatch((const char *const *)argv + 1, &error);
    if (fflush(stdout) != 0 || ferror(stdout))
        sc_fail_errno(&error, "standard output");
    // A signal that came while another program ran was held back until everything was cleaned up.
    sc_deliver_stop_signal();
    if (!sc_failed(&error))
        return (int)code;
    cli_line(stderr, "simctl: %s", error.message);
    return error.kind == SC_UNSUPPORTED ? SC_EXIT_NOT_MEASURED : SC_EXIT_BAD_INPUT;
}
