#!/usr/bin/env python3
"""torch_top_k [FILTER]: times top-k of a language model's logits beside torch.topk, on PyTorch's memory and stream."""

import ctypes
import os
import statistics
import sys
from pathlib import Path

NAME = "top 50 of rows of bf16"
ROWS = (1, 2, 4, 8, 16, 32, 64, 128, 256)
LENGTH, K = 128 * 1024, 50
TARGET_RATIO = 2
BATCHES, BATCH_US = 5, 2000
PRIM_I64, PRIM_BF16 = 4, 10
FOLDER = Path(__file__).resolve().parent


class Array(ctypes.Structure):
    """A prim_array, which only the library looks into. All zeros is PRIM_NONE."""

    _fields_ = [("words", ctypes.c_int64 * 11)]


class Primgen:
    def __init__(self, stream):
        self.library = library = ctypes.CDLL(str(FOLDER.parent / "libprimgen.so"))
        library.prim_error.restype = ctypes.c_char_p
        library.prim_wrap.restype = library.prim_rows.restype = Array
        library.prim_wrap.argtypes = [ctypes.c_void_p, ctypes.c_uint32, ctypes.c_int64]
        library.prim_rows.argtypes = [Array, ctypes.c_int64, ctypes.c_int64]
        self.queue = ctypes.c_void_p()
        self.check(library.prim_attach(ctypes.byref(self.queue), b"cuda", ctypes.c_void_p(stream)))

    def check(self, status):
        if status:
            sys.exit("torch_top_k: " + self.library.prim_error().decode())

    def rows(self, tensor, item_type):
        whole = self.library.prim_wrap(tensor.data_ptr(), item_type, tensor.numel())
        return self.library.prim_rows(whole, tensor.shape[1], tensor.shape[1])

    def top_k(self, logits, top, indices):
        """Gives a function that makes the call."""
        inputs = (Array * 2)(self.rows(logits, PRIM_BF16), Array())
        outputs = (Array * 2)(self.rows(top, PRIM_BF16), self.rows(indices, PRIM_I64))
        return lambda: self.check(self.library.prim_run(self.queue, b"segmented_top_k", inputs, 2, outputs, 2, None))


def time_batch(torch, side, calls):
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    start.record()
    for _ in range(calls):
        side()
    stop.record()
    stop.synchronize()
    return start.elapsed_time(stop) * 1e3 / calls


def time_sides(torch, sides):
    """Microseconds a call for each side: the median of batches that alternate."""
    for side in sides:
        time_batch(torch, side, 1)
    calls = [max(1, int(BATCH_US / time_batch(torch, side, 1))) for side in sides]
    batches = [[time_batch(torch, side, count) for side, count in zip(sides, calls)] for _ in range(BATCHES)]
    return [statistics.median(times) for times in zip(*batches)]


def measure(torch, primgen, rows):
    logits = torch.randn(rows, LENGTH, device="cuda").bfloat16()
    top, indices = logits.new_zeros(rows, K), logits.new_zeros(rows, K, dtype=torch.int64)
    theirs = (top.clone(), indices.clone())
    us, torch_us = time_sides(torch, [primgen.top_k(logits, top, indices), lambda: torch.topk(logits, K, out=theirs)])
    # torch.topk takes any of the keys that tie, so a stable sort is the reference.
    wanted, wanted_indices = torch.sort(logits, descending=True, stable=True)
    right = torch.equal(top, wanted[:, :K]) and torch.equal(indices, wanted_indices[:, :K])
    verdict = "WRONG" if not right else "met" if torch_us / us >= TARGET_RATIO else "MISSED"
    return [str(rows), f"{us:.2f}", f"{torch_us:.2f}", f"{torch_us / us:.2f}", str(TARGET_RATIO), verdict]


def main():
    texts = (sys.argv[1] if len(sys.argv) > 1 else "").split(",")
    if not any(text in NAME or text == "=" + NAME for text in texts):
        return 0
    try:
        import torch
    except ImportError:
        print("Skipping torch.topk: python3 has no PyTorch.")
        return 0
    if not torch.cuda.is_available():
        print("Skipping torch.topk: PyTorch finds no GPU.")
        return 0

    torch.manual_seed(1)
    print(f"{torch.cuda.get_device_name()}: {NAME}, {LENGTH} long, against PyTorch {torch.__version__}\n")
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda.synchronize()  # makes the context current
        primgen = Primgen(torch.cuda.current_stream().cuda_stream)
        table = [["rows", "us", "torch_us", "ratio", "target", "verdict"]]
        table += [measure(torch, primgen, rows) for rows in ROWS]
    for row in table:
        print("".join(cell.rjust(10) for cell in row))
    path = Path(os.environ.get("BENCH_OUT") or FOLDER) / "torch_top_k.tsv"
    path.write_text("".join("\t".join(row) + "\n" for row in table))
    return int(any(row[-1] == "WRONG" for row in table))


if __name__ == "__main__":
    sys.exit(main())
