"""Lay out the binary's words and figures for a terminal and for a notebook."""

from __future__ import annotations

import base64
import html
import linecache
import re
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from ._record import Record
from ._worst import regression_test

if TYPE_CHECKING:
    from ._result import Cost, Estimate, Measured, Result

SIZES_IN_A_FAILURE = 4
SIZES_IN_A_NOTEBOOK = 8
PLOT_WIDTH = 440
LEFT = 'style="text-align: left"'


def failure(result: Result, estimate: Estimate) -> str:
    """The message of an assertion that has failed."""
    measured = next(it for it in result.measured if estimate is it.time or estimate is it.space)
    # pytest's short summary shows the first line alone.
    headline, _, details = estimate.text.partition("\n")
    if estimate.verdict == "refuted" and estimate.best_fit:
        headline += f"; the best fit is {estimate.best_fit}"
    parts = [headline, details, cost_lines(measured, estimate.metric)]
    if estimate is measured.time:
        parts += [measured.blame_text or "", culprit(measured)]
    if worst := result.worst:
        finding = [worst.text, *result.notices, regression_test(worst)]
        # A crash is the finding, whatever the smaller sizes say of the claim.
        return "\n".join(filter(None, finding if worst.crashes_at else parts + finding))
    return "\n".join(filter(None, parts + result.notices))


def cost_lines(measured: Measured, metric: str) -> str:
    """The largest sizes of the metric that decided, beside the clock's."""
    lines = []
    for name in dict.fromkeys([metric] if metric == "space" else [metric, "seconds"]):
        costs = doublings(measured.costs.get(name, []))[-SIZES_IN_A_FAILURE:]
        lines += [f"  {'n':>12}  {heading(name):>14}"] if costs else []
        lines += [f"  {it.size:>12,}  {it.text:>14}" for it in costs]
    return "\n".join(lines)


def doublings(costs: list[Cost]) -> list[Cost]:
    """The largest size, and those below it that are at least twice apart, if there are enough."""
    kept = costs[-1:]
    for cost in reversed(costs):
        if 2 * cost.size <= kept[0].size + 1 and cost is not kept[0]:
            kept.insert(0, cost)
    return kept if len(kept) >= SIZES_IN_A_FAILURE else costs


def heading(metric: str) -> str:
    return "time" if metric == "seconds" else metric


def culprit(measured: Measured) -> str:
    """The line at fault, in the form that editors and terminals make a link of."""
    if not measured.blame or not measured.blame[0]["line"]:
        return ""
    file, line = measured.blame[0]["location"].rpartition(":")[0], measured.blame[0]["line"]
    shown = Path(file).relative_to(Path.cwd()) if Path.cwd() in Path(file).parents else file
    return f"{shown}:{line}: {linecache.getline(file, line).strip()}"


def with_cell_sources(traceback: str) -> str:
    """The worker cannot read the lines of a notebook's cell, since that is not a file."""

    def add_line(frame: re.Match[str]) -> str:
        line = linecache.getline(frame["file"], int(frame["line"])).strip()
        return f"{frame[0]}\n    {line}" if line and not Path(frame["file"]).exists() else frame[0]

    return re.sub(r'File "(?P<file>.*)", line (?P<line>\d+), in .*', add_line, traceback)


def estimates(measured: Measured) -> dict[str, Estimate]:
    """Those that are worth showing."""
    both = {"time": measured.time, "space": measured.space}
    return {name: it for name, it in both.items() if name == "time" or it.claim or it.best_fit}


def label(result: Result, measured: Measured) -> str:
    return f"{measured.name} on {measured.input}" if result.worst else measured.name


def remarks(result: Result) -> list[str]:
    return [*([result.worst.text] if result.worst else []), *result.notices]


def as_text(result: Result) -> str:
    blocks = []
    for measured in result.measured:
        parts = [*map(str, estimates(measured).values()), measured.blame_text]
        text = textwrap.indent("\n".join(filter(None, parts)), "  ")
        blocks.append(f"{label(result, measured)}\n{text}")
    return "\n\n".join(blocks + remarks(result))


def as_html(result: Result, record: Record) -> str:
    has_space = any(it.space.claim for it in result.measured)
    is_timed = any("seconds" in it.costs for it in result.measured)
    metrics = ["seconds" if is_timed else result.time.metric, *(["space"] if has_space else [])]
    notes = [note for it in result.measured for note in notes_on(result, it)] + remarks(result)
    return "".join(
        [
            # Without these classes, Jupyter would set the text between two dollars as a formula.
            '<div class="tex2jax_ignore mathjax_ignore">',
            verdict_table(result),
            *(f'<p style="white-space: pre-wrap">{html.escape(it)}</p>' for it in notes),
            '<div style="display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1em">',
            *map(image, record.plots([heading(it) for it in metrics])),
            cost_table(result, metrics),
            "</div></div>",
        ]
    )


def notes_on(result: Result, measured: Measured) -> list[str]:
    doubted = [it for it in estimates(measured).values() if it.verdict not in (None, "confirmed")]
    notes = [f"{label(result, measured)}: {it.reason}" for it in doubted]
    return notes + (measured.blame_text or "").splitlines()[:1]


def verdict_table(result: Result) -> str:
    rows = [
        [label(result, measured), resource, it.claim, it.verdict, it.best_fit, it.formula]
        for measured in result.measured
        for resource, it in estimates(measured).items()
    ]
    return table(["function", "cost", "claim", "verdict", "best fit", "formula"], rows, LEFT)


def cost_table(result: Result, metrics: list[str]) -> str:
    columns = {
        f"{label(result, measured)}: {heading(metric)}": measured.costs.get(metric, [])
        for metric in metrics
        for measured in result.measured
    }
    # Each function's largest sizes, so that a slow one is not left out beside a fast one.
    share = max(SIZES_IN_A_NOTEBOOK // len(result.measured), 2)
    sizes = sorted({it.size for costs in columns.values() for it in doublings(costs)[-share:]})
    texts = [{it.size: it.text for it in costs} for costs in columns.values()]
    rows = [[f"{size:,}", *(column.get(size) for column in texts)] for size in sizes]
    return table(["n", *columns], rows, "")


def table(headings: list[str], rows: list[list[str | None]], style: str) -> str:
    """Empty columns are left out."""
    used = [index for index in range(len(headings)) if any(row[index] for row in rows)]

    def line(tag: str, cells: list[str] | list[str | None]) -> str:
        texts = [html.escape(cells[index] or "") for index in used]
        return "<tr>" + "".join(f"<{tag} {style}>{it}</{tag}>" for it in texts) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"


def image(svg: bytes) -> str:
    """As an image, a plot shares no ids with the page or with other plots."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
    return f'<img src="{source}" width="{PLOT_WIDTH}" alt="The cost against n">'
