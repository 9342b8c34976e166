"""Bytes to text."""

import re
from itertools import islice

import chardet

from ..messages import TableError

ENCODINGS = ["utf-8", "gb18030", "big5", "cp932", "cp949", "cp874"]
ENCODINGS += [f"cp{page}" for page in range(1250, 1259)]
"""What spreadsheets save. A short table would also pass for many a rarer encoding."""
_UNICODE = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Given a whole table, chardet mostly sees digits, and takes a GBK header for Big5.
_TELLING_WORDS = re.compile(rb"[\x80-\xff][0-9\x40-\xff]*")


def decode(data: bytes, encoding: str | None = None) -> str:
    words = dict.fromkeys(word[0] for word in islice(_TELLING_WORDS.finditer(data), 20_000))
    sample = b" ".join(words) if words and b"\0" not in data[:4096] else data
    encoding = (
        encoding or chardet.detect(sample, include_encodings=ENCODINGS + _UNICODE)["encoding"]
    )
    try:
        return data.decode(encoding or "").lstrip("\ufeff")
    except (LookupError, UnicodeError):
        raise TableError(
            "This file is not a table, or its text is damaged. "
            "Use CSV, text, Excel, ODS or ARFF, or paste the cells."
        ) from None
