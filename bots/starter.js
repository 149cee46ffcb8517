// A Pacarena bot to build on: it walks to the nearest food that it can reach before any ghost.
//
// Live:      node bots/starter.js http://localhost:7450/r/CODE
// Headless:  pacarena-sim play --bots "exec:node bots/starter.js"

/** @typedef {{x: number, y: number, dir: string}} Actor */
/** @typedef {{phase: string, players: Actor[], ghosts: (Actor & {mode: string})[], dots: number[][], power: number[][]}} View */

const DEFAULT_PORT = "7450";
const STEPS = Object.entries({ up: [0, -1], left: [-1, 0], down: [0, 1], right: [1, 0] });

/**
 * Each direction open from a tile, and where it leads. A tunnel wraps round the border.
 * @param {string[]} rows
 * @param {number} tile Counted in reading order.
 */
function exits(rows, tile) {
  const [width, height] = [rows[0].length, rows.length];
  return STEPS.flatMap(([direction, [dx, dy]]) => {
    const x = ((tile % width) + dx + width) % width;
    const y = (Math.floor(tile / width) + dy + height) % height;
    return "#-".includes(rows[y][x]) ? [] : [{ direction, tile: y * width + x }];
  });
}

/**
 * Floods the maze from the ghosts and from me at once: a tile belongs to whoever is first.
 * @param {string[]} rows
 * @param {View} view
 * @param {number} seat
 */
function choose(rows, view, seat) {
  /** @param {{x: number, y: number}} place */
  const tileOf = ({ x, y }) => Math.round(y) * rows[0].length + Math.round(x);
  const me = view.players[seat];
  const food = new Set([...view.dots, ...view.power].map(([x, y]) => tileOf({ x, y })));
  const hunters = view.ghosts.filter(({ mode }) => mode === "chase" || mode === "scatter");
  const danger = hunters.map(tileOf).flatMap((tile) => [tile, ...exits(rows, tile).map((exit) => exit.tile)]);
  const mine = exits(rows, tileOf(me)).filter(({ tile }) => !danger.includes(tile));
  const queue = [...mine, ...danger.map((tile) => ({ direction: "", tile }))];
  const seen = new Set([tileOf(me), ...queue.map(({ tile }) => tile)]);
  let escape = me.dir;
  for (const { direction, tile } of queue) {
    if (direction && food.has(tile)) {
      return direction;
    }
    escape = direction || escape;
    for (const near of exits(rows, tile).filter((exit) => !seen.has(exit.tile))) {
      seen.add(near.tile);
      queue.push({ direction, tile: near.tile });
    }
  }
  return escape;
}

/**
 * Returns what to do with each message.
 * @param {(text: string) => void} send
 */
function player(send) {
  /** @type {number | null} */
  let seat = null;
  /** @type {string[]} */
  let rows = [];
  return (/** @type {string} */ text) => {
    const { error, welcome, maze, view } = JSON.parse(text);
    if (error) {
      fail(error.message);
    } else if (welcome) {
      seat = welcome.seat;
    } else if (maze) {
      rows = maze.rows;
    } else if (view && seat !== null && view.phase !== "over") {
      send(JSON.stringify({ steer: { dir: choose(rows, view, seat) } }));
    }
  };
}

/**
 * A room's WebSocket, from its link as people paste it.
 * @param {string} link
 */
function socketUrl(link) {
  const url = new URL(link.includes("://") ? link : `ws://${link}`);
  if (!link.includes("://") && !/^[^/]*:\d+\//.test(link)) {
    url.port = DEFAULT_PORT;
  }
  const path = url.pathname.replace(/(\/ws)?[/.]*$/, "");
  return `${url.protocol.replace("http", "ws")}//${url.host}${path}/ws`;
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

async function main() {
  const link = process.argv[2]?.trim();
  if (link) {
    const socket = new WebSocket(socketUrl(link));
    const receive = player((text) => socket.send(text));
    socket.onopen = () => socket.send(JSON.stringify({ join: { protocol: 1, name: "Starter", role: "player" } }));
    socket.onmessage = ({ data }) => receive(data);
    socket.onerror = () => fail(`cannot reach ${socket.url}`);
  } else {
    const readline = await import("node:readline");
    readline.createInterface({ input: process.stdin }).on("line", player(console.log));
  }
}

main();
