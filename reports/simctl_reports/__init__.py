"""Turns simctl's result files into a static dashboard. Nothing here simulates or runs simctl.

`inputs` reads the files into the `Results` of one commit, `history` compares those with earlier
commits, `site` and `markdown` render them, and `outputs` writes the files. docs/dashboard.md is the
manual.
"""
