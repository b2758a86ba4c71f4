"""Lay out the binary's words and figures for a terminal and for a notebook."""

from __future__ import annotations

import base64
import html
import linecache
import os
import textwrap
from typing import TYPE_CHECKING

from ._record import Record

if TYPE_CHECKING:
    from ._result import Cost, Estimate, Measured, Result

SIZES_IN_A_FAILURE = 4
SIZES_IN_A_NOTEBOOK = 8
PLOT_WIDTH = 440
LEFT = 'style="text-align: left"'


def failure(result: Result, estimate: Estimate) -> str:
    """The message of an assertion that has failed."""
    [measured] = result.functions.values()
    # pytest's short summary shows the first line alone.
    headline, _, details = estimate.text.partition("\n")
    if estimate.verdict == "refuted" and estimate.best_fit:
        headline += f"; the best fit is {estimate.best_fit}"
    parts = [headline, details, cost_lines(measured, estimate.metric)]
    if estimate.metric != "space":
        parts += [measured.blame_text or "", culprit(measured)]
    return "\n".join(filter(None, [*parts, *result.notices]))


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
    shown = file[len(os.getcwd()) + 1 :] if file.startswith(os.getcwd() + os.sep) else file  # noqa: PTH109
    return f"{shown}:{line}: {linecache.getline(file, line).strip()}"


def estimates(measured: Measured) -> dict[str, Estimate]:
    """Those that are worth showing."""
    both = {"time": measured.time, "space": measured.space}
    return {name: it for name, it in both.items() if name == "time" or it.claim or it.best_fit}


def as_text(result: Result) -> str:
    blocks = []
    for name, measured in result.functions.items():
        parts = [*map(str, estimates(measured).values()), measured.blame_text]
        blocks.append(name + "\n" + textwrap.indent("\n".join(filter(None, parts)), "  "))
    return "\n\n".join(blocks + result.notices)


def as_html(result: Result, record: Record) -> str:
    functions = list(result.functions.values())
    has_space = any(it.space.claim for it in functions)
    plots = record.plots(["time", "space"] if has_space else ["time"])
    notes = [it for measured in functions for it in notes_on(measured)] + result.notices
    return "".join(
        [
            verdict_table(functions),
            *(f'<p style="white-space: pre-wrap">{html.escape(it)}</p>' for it in notes),
            '<div style="display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1em">',
            *map(image, plots),
            cost_table(functions),
            "</div>",
        ]
    )


def notes_on(measured: Measured) -> list[str]:
    doubted = [it for it in estimates(measured).values() if it.verdict not in (None, "confirmed")]
    notes = [f"{measured.name}: {it.reason}" for it in doubted]
    return notes + (measured.blame_text or "").splitlines()[:1]


def verdict_table(functions: list[Measured]) -> str:
    rows = [
        [measured.name, resource, it.claim, it.verdict, it.best_fit, it.formula]
        for measured in functions
        for resource, it in estimates(measured).items()
    ]
    return table(["function", "cost", "claim", "verdict", "best fit", "formula"], rows, LEFT)


def cost_table(functions: list[Measured]) -> str:
    columns = [{it.size: it.text for it in each.costs.get("seconds", [])} for each in functions]
    # Each function's largest sizes, so that a slow one is not left out beside a fast one.
    share = max(SIZES_IN_A_NOTEBOOK // len(functions), 2)
    shown = [doublings(each.costs.get("seconds", []))[-share:] for each in functions]
    sizes = sorted({it.size for costs in shown for it in costs})
    rows = [[f"{size:,}", *(column.get(size) for column in columns)] for size in sizes]
    return table(["n", *(it.name for it in functions)], rows, "")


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
