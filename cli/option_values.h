// Parsing the value of one option, from the text that was typed to a member of cli_arguments.
#pragma once

#include "cli/arguments.h"

// Parses `arguments->given[option]`, and stores the result in `arguments`. It does nothing for a
// flag, or for an option such as a path whose text is used as it is. An error does not name the
// option: the caller adds that.
bool cli_parse_value(const cli_command *command, cli_option option, cli_arguments *arguments,
                     sc_error *error);
