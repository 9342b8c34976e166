"""Print the tables of docs/speed.md: `python -m benchmarks [part ...]`."""

import sys

from . import classroom, growing, limits, page

PARTS = {"page": page, "growing": growing, "limits": limits, "classroom": classroom}

for name in sys.argv[1:] or PARTS:
    PARTS[name].main()
