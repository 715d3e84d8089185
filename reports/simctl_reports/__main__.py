"""Runs the command for `python -m simctl_reports`."""

import sys

from .command import main

sys.exit(main())
