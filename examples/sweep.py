"""A sweep as a pandas DataFrame. Usage: python3 sweep.py [PATH/libwalsim.so]"""

import ctypes
import itertools
import sys
from ctypes import c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import Any

import pandas

PREDICT = 0
lib = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libwalsim.so.0")
SIGNATURES: list[tuple[Any, ...]] = [
    (lib.walsim_open, c_void_p, c_void_p, c_void_p),
    (lib.walsim_question, c_void_p, c_void_p, c_int),
    (lib.walsim_vary, c_bool, c_void_p, c_char_p, c_char_p, c_void_p),
    (lib.walsim_ask, c_void_p, c_void_p, c_void_p),
    (lib.walsim_rows, c_size_t, c_void_p),
    (lib.walsim_column, c_char_p, c_void_p, c_size_t),
    (lib.walsim_number, c_double, c_void_p, c_size_t, c_char_p),
    (lib.walsim_answer_free, None, c_void_p),
    (lib.walsim_question_free, None, c_void_p),
    (lib.walsim_close, None, c_void_p),
]
for function, returns, *takes in SIGNATURES:
    function.restype, function.argtypes = returns, takes


class Error(ctypes.Structure):
    """walsim_error_t"""

    _fields_ = [("kind", c_int), ("message", ctypes.c_char * 1024)]


def sweep(**axes: str) -> pandas.DataFrame:
    """Every combination of the values. Columns of words are NaN: walsim_text reads those."""
    error = Error()
    to_error = ctypes.byref(error)
    walsim = lib.walsim_open(None, to_error)
    question = walsim and lib.walsim_question(walsim, PREDICT)
    varied = walsim and all(
        lib.walsim_vary(question, name.encode(), values.encode(), to_error)
        for name, values in axes.items()
    )
    answer = lib.walsim_ask(question, to_error) if varied else None
    lib.walsim_question_free(question)
    lib.walsim_close(walsim)
    if answer is None:
        raise ValueError(error.message.decode())
    names = itertools.takewhile(bool, (lib.walsim_column(answer, i) for i in itertools.count()))
    rows = range(lib.walsim_rows(answer))
    table = {name.decode(): [lib.walsim_number(answer, r, name) for r in rows] for name in names}
    lib.walsim_answer_free(answer)
    return pandas.DataFrame(table)


if __name__ == "__main__":
    frame = sweep(machine="2", workload="message", clients="2,8", locks="1,8")
    print(frame.pivot(index="clients", columns="locks", values="tps").round().to_csv())
