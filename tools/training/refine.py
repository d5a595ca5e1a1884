"""`python -m training.refine` trains the shipped reader further, on new pictures."""

import argparse
from dataclasses import replace
from pathlib import Path

from training.fit import COURSES, fit
from training.networks import export
from training.pool import load_pool, write_shard
from training.restoring import going_on_from

SEED = 3
SHARDS = 14
STEPS = 6500
_RATE = 0.005
_SHIPPED = Path(__file__).parents[2] / "vision" / "weights" / "reader.onnx"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.refine", description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("runs/refine"))
    parser.add_argument("--start", type=Path, default=_SHIPPED, help="the weights to start from")
    parser.add_argument("--output", type=Path, default=_SHIPPED)
    parser.add_argument("--bfloat16", action="store_true", help="faster, on a CPU that has it")
    args = parser.parse_args()
    for number in range(SHARDS):
        write_shard(args.work / "pool", SEED, number)
    pool = load_pool(args.work / "pool")
    course = replace(COURSES["reader"], bfloat16=args.bfloat16)
    course = going_on_from(args.start, course, pool, _RATE)
    export(fit(course, pool, args.work / "reader.pt", SEED, STEPS), args.output)


if __name__ == "__main__":
    main()
