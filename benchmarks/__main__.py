"""Print the tables of docs/speed.md: `python -m benchmarks [growing] [page]`."""

import sys

from . import growing, page

for name, part in {"growing": growing, "page": page}.items():
    if name in sys.argv[1:] or len(sys.argv) == 1:
        part.main()
