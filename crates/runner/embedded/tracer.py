"""What a traced Python program calls; src/trace.rs describes the file that it writes."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable
from operator import eq, ge, gt, le, lt, ne
from typing import Any

BRANCHES, COMPARISONS, WIDEST_GAP = 4096, 1024, 2**62

counts: "defaultdict[int, int]" = defaultdict(int)
closest: "dict[int, int]" = {}
last_gaps: "dict[int, int]" = {}


def count(site: int) -> bool:
    """Counts a branch inside an expression."""
    counts[site] += 1
    return True


def traced(test: "Callable[[Any, Any], Any]") -> "Callable[[int, Any, Any], Any]":
    """A comparison that notes how far apart its sides are, if they are integers."""

    def compare(site: int, left: Any, right: Any) -> Any:
        if type(left) is int and type(right) is int:
            gap = last_gaps[site] = left - right
            if abs(gap) < closest.get(site, WIDEST_GAP):
                closest[site] = abs(gap)
        return test(left, right)

    return compare


# These are the names of the operators in a syntax tree.
Lt, LtE, Gt, GtE, Eq, NotEq = map(traced, (lt, le, gt, ge, eq, ne))


def write() -> None:
    """Called when the main module ends, which may have left its work to a thread."""
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else []:
        if threading and thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    records = array("q")
    for site, times in counts.items():
        records.extend((site % BRANCHES, times, 0))
    for site, distance in closest.items():
        gap = max(-WIDEST_GAP, min(last_gaps[site], WIDEST_GAP))
        records.extend((BRANCHES + site % COMPARISONS, distance, gap))
    with open(".trace", "wb") as file:
        file.write(records.tobytes())
