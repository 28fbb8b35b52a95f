import zlib
from functools import partial

import pytest
from readers.pdf_support import COLUMNS, draw
from readers.reader_support import read_bytes, refusal

from bankdedup.errors import ReadError
from bankdedup.readers.isolation import MAX_MEMORY_BYTES, isolated

FAILURE = ReadError("it failed", "Try another.")


def test_work_that_outgrows_the_cap_on_memory_fails_alone():
    with pytest.raises(ReadError, match="it failed"):
        list(isolated(partial(zlib.decompress, bufsize=MAX_MEMORY_BYTES), zlib.compress(b"x"), FAILURE))
    assert list(isolated(zlib.decompress, zlib.compress(b"ok"), FAILURE)) == list(b"ok")


def test_work_that_outlasts_its_time_is_ended():
    with pytest.raises(ReadError, match="it failed"):
        list(isolated(exec, b"import time; time.sleep(600)", FAILURE, seconds=0.5))


def test_a_refused_file_leaves_nothing_behind_for_the_next():
    refusal(draw(COLUMNS, password="larkspur"))
    assert len(read_bytes(draw(COLUMNS)).rows) == 4
