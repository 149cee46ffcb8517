"""A Pacarena bot to build on: it walks to the nearest food that it can reach before any ghost.

Live:      python3 bots/starter.py http://localhost:7450/r/CODE    (needs `websockets` 11+)
Headless:  pacarena-sim play --bots "exec:python3 bots/starter.py"
"""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

Tile = tuple[int, int]
STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


def exits(rows: list[str], tile: Tile) -> Iterable[tuple[str, Tile]]:
    """Each direction open from a tile, and where it leads. Only a tunnel mouth wraps."""
    for direction, (dx, dy) in STEPS.items():
        x, y = (tile[0] + dx) % len(rows[0]), (tile[1] + dy) % len(rows)
        wraps = (x, y) != (tile[0] + dx, tile[1] + dy)
        if rows[y][x] not in "#-" and (not wraps or rows[y][x] == rows[tile[1]][tile[0]] == "="):
            yield direction, (x, y)


def choose(rows: list[str], view: dict[str, Any], seat: int) -> str:
    """Floods the maze from the ghosts and from me at once: a tile belongs to whoever is first."""

    def tile_of(actor: dict[str, Any]) -> Tile:
        return round(actor["x"]) % len(rows[0]), round(actor["y"]) % len(rows)

    me = view["players"][seat]
    food = {(x, y) for x, y in view["dots"] + view["power"]}
    hunters = [tile_of(ghost) for ghost in view["ghosts"] if ghost["mode"] in ("chase", "scatter")]
    danger = hunters + [near for tile in hunters for _, near in exits(rows, tile)]
    seen = {*danger, tile_of(me)}
    mine = [(near, step) for step, near in exits(rows, tile_of(me)) if near not in seen]
    seen.update(tile for tile, _ in mine)
    queue = deque(mine + [(tile, "") for tile in danger])
    escape: str = me["dir"]
    while queue:
        tile, first_step = queue.popleft()
        if first_step and tile in food:
            return first_step
        escape = first_step or escape
        for _, near in exits(rows, tile):
            if near not in seen:
                seen.add(near)
                queue.append((near, first_step))
    return escape


def play(messages: Iterable[str | bytes], send: Callable[[str], None]) -> None:
    seat, rows = None, []
    for message in map(json.loads, messages):
        if "error" in message:
            sys.exit(message["error"]["message"])
        elif "welcome" in message:
            seat = message["welcome"]["seat"]
        elif "maze" in message:
            rows = message["maze"]["rows"]
        elif "view" in message and seat is not None:
            send(json.dumps({"steer": {"dir": choose(rows, message["view"], seat)}}))


if len(sys.argv) > 1:
    from websockets.sync.client import connect

    with connect(sys.argv[1].replace("http", "ws", 1) + "/ws") as socket:
        socket.send(json.dumps({"join": {"protocol": 1, "name": "Starter", "role": "player"}}))
        play(socket, socket.send)
else:
    play(sys.stdin, lambda line: print(line, flush=True))
