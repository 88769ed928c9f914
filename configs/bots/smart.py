"""A battleship shooter that makes the same shots as the built-in `smart`."""
import json
import sys

UNSHOT, OPEN_HIT = "~", "H"


def choose(view, moves):
    board, size = view["board"], view["board_size"]

    def mark(row, col):
        return board[row][col] if 0 <= row < size and 0 <= col < size else None

    # Finish a ship that has been hit: look north, south, east and west, past other hits.
    for hit in view["open_hits"]:
        for down, across in (-1, 0), (1, 0), (0, 1), (0, -1):
            row, col = hit
            while mark(row, col) == OPEN_HIT:
                row, col = row + down, col + across
            if mark(row, col) == UNSHOT:
                return [row, col]

    # Otherwise search every third diagonal, and then the rest.
    return next((m for m in moves if (m[1] - m[0]) % 3 == 0), moves[0])


for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "move":
        answer["move"] = choose(message["view"], message["moves"])
    print(json.dumps(answer), flush=True)
