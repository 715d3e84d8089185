"""Just enough reading of C for the rules that the compiler cannot enforce."""

import re

COMMENT_OR_LITERAL = re.compile(r"""//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'""")


def code_of(text):
    """The text without comments, strings and characters. Its lines keep their numbers."""
    return COMMENT_OR_LITERAL.sub("", text)


def nested_conditionals(text):
    """The lines with a `?` inside the second or third part of another conditional."""
    # For each bracket that is open, whether the expression being read there has had a `?`.
    is_conditional, lines = [False], []
    for number, line in enumerate(code_of(text).splitlines(), 1):
        for mark in re.findall(r"[?,;()\[\]{}]|^#|^$", line):
            if mark == "?":
                lines += [number] * any(is_conditional)
                is_conditional[-1] = True
            elif mark in ("(", "[", "{"):
                is_conditional.append(False)
            elif mark in (")", "]", "}"):
                is_conditional.pop()
            else:
                is_conditional[-1] = False
    return lines
