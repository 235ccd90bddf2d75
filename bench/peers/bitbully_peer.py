"""BitBully as a peer of `bench/run solver`, which describes the exchange."""

import json
import sys
import time

from bitbully.bitbully_core import BitBullyCore, BoardCore


def board(moves: str) -> BoardCore:
    """The position after `moves`. BitBully numbers its columns from 0."""
    position = BoardCore()
    if not position.setBoard([int(column) - 1 for column in moves]):
        raise ValueError(f"BitBully refuses {moves}")
    return position


def main() -> None:
    solver = BitBullyCore()
    for line in sys.stdin:
        boards = [board(moves) for moves in line.split()]
        solver.resetTranspositionTable()
        start = time.perf_counter()
        scores = [solver.mtdf(position, 0) for position in boards]
        print(json.dumps([time.perf_counter() - start, scores]), flush=True)


if __name__ == "__main__":
    main()
