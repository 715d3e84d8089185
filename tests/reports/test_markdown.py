"""The summary, as GitHub's own parser renders it."""

import html
import re

import pytest
from cmarkgfm import Options, github_flavored_markdown_to_html
from report_support import HOSTILE, build, case, report, write_results


def summary_of(tmp_path, *cases):
    results = write_results(tmp_path / "results", {"row.json": report(*cases)})
    return (build(results, tmp_path / "site") / "summary.md").read_text()


def rendered(tmp_path, text):
    difference = {"position": [1, 2, 3], "expected": text, "actual": "air"}
    failing = case(text, "differs", differences=[difference], reproduce=f"simctl {text}")
    return github_flavored_markdown_to_html(summary_of(tmp_path, failing), Options.CMARK_OPT_UNSAFE)


@pytest.mark.parametrize(
    "text",
    [
        HOSTILE,
        "a | b \\| c \\",
        "`` ` <b>x</b> `",
        "[link](x) ![image](y) **bold** www.example.com @someone #1 :tada:",
        "one\n\n# two\r<b>three</b>\n```",
    ],
)
def test_text_stays_text(tmp_path, text):
    page = rendered(tmp_path, text)
    assert re.findall("<[^>]*>", page) == re.findall("<[^>]*>", rendered(tmp_path, "plain"))
    spans = [html.unescape(span) for span in re.findall("<code>(.*?)</code>", page)]
    assert spans.count(" ".join(text.split())) == 2


def test_many_long_failures_fit_in_a_comment(tmp_path):
    cases = [case(f"{'x' * 5000}{i}", "defect" if i % 2 else "error") for i in range(100)]
    summary = summary_of(tmp_path, *cases)
    assert len(summary) < 65536
    assert "…and 38 more." in summary
    assert "| 0 | 0 | 50 | 0 | 50 |" in summary


@pytest.mark.parametrize(
    ("verdicts", "headline"),
    [
        (["match"], "Everything compared matches"),
        (["match", "not measured"], "1 case could not be measured"),
        (["not measured"], "Nothing was compared"),
        ([], "Nothing was compared"),
        (["match", "defect"], "Nothing differs but known defects"),
        (["match", "error"], "1 of 1 row fails"),
    ],
)
def test_the_headline(tmp_path, verdicts, headline):
    assert headline in summary_of(tmp_path, *(case("same name", each) for each in verdicts))


def test_a_case_that_was_declared_unmeasured_leaves_the_headline_green(tmp_path):
    skipped = case("b", "not measured", declared=True)
    assert "Everything compared matches" in summary_of(tmp_path, case("a"), skipped)
