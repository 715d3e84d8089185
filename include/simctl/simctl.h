// The whole API. docs/library.md is the manual.
#pragma once

#include <simctl/report.h>
#include <simctl/simulation.h>
#include <simctl/version.h>
