"""checker INPUT ANSWER FEEDBACK_DIR < OUTPUT: exits 42 to accept a pass and 43 to reject it."""

import re
import sys
from pathlib import Path
from typing import NoReturn

feedback = Path(sys.argv[3])


def reject(reason: str) -> NoReturn:
    (feedback / "judgemessage.txt").write_text(f"{reason}\n")
    sys.exit(43)


said = sys.stdin.buffer.read().strip().decode(errors="replace")
# The feedback folder lasts from pass to pass, and the solution never sees it.
saved = feedback / "x.txt"
if not saved.exists():
    if not re.fullmatch("[a-z]{1,7}", said):
        reject("expected up to 7 small letters")
    saved.write_text(Path(sys.argv[1]).read_text().split()[-1])
    (feedback / "nextpass.in").write_text(f"decode {said}\n")
else:
    x = saved.read_text()
    if said != x:
        reject(f"expected {x}")
sys.exit(42)
