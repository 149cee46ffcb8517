// WebSockets and HTTP requests, which the game knows by number and polls once a frame.

const PENDING = 0;
const FAILED = -1;
/** A normal close would give up the seat, which only the session may decide. */
const DROPPED = 4000;

/** @type {Map<number, {socket: WebSocket, messages: Uint8Array[], polled: number}>} */
const sockets = new Map();
/** @type {Map<number, {status: number, body?: Uint8Array}>} */
const fetches = new Map();
let lastHandle = 0;

lend({
  /**
   * @param {number} pointer
   * @param {number} length
   * @param {number} unattendedMilliseconds How long the game may go without polling.
   */
  socket_open(pointer, length, unattendedMilliseconds) {
    const socket = new WebSocket(textAt(pointer, length));
    const entry = { socket, messages: /** @type {Uint8Array[]} */ ([]), polled: performance.now() };
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) {
        entry.messages.push(new Uint8Array(data));
      }
      if (performance.now() - entry.polled > unattendedMilliseconds) {
        socket.close(DROPPED);
      }
    };
    sockets.set(++lastHandle, entry);
    return lastHandle;
  },

  /**
   * @param {number} handle
   * @param {number} pointer
   * @param {number} length
   */
  socket_send(handle, pointer, length) {
    const socket = sockets.get(handle)?.socket;
    if (socket?.readyState === WebSocket.OPEN) {
      socket.send(bytesAt(pointer, length));
    }
  },

  /** @param {number} handle */
  socket_state: (handle) => sockets.get(handle)?.socket.readyState,

  /** @param {number} handle */
  socket_receive(handle) {
    const entry = sockets.get(handle);
    if (entry) {
      entry.polled = performance.now();
    }
    return offer(entry?.messages.shift());
  },

  /** @param {number} handle */
  socket_drop(handle) {
    sockets.get(handle)?.socket.close(DROPPED);
    sockets.delete(handle);
  },

  /**
   * @param {number} pointer
   * @param {number} length
   */
  fetch_start(pointer, length) {
    /** @type {[string, string | null, number]} */
    const [url, json, limitMilliseconds] = JSON.parse(textAt(pointer, length));
    const post = { method: "POST", headers: { "content-type": "application/json" }, body: json };
    const entry = { status: PENDING };
    fetch(url, { ...(json === null ? {} : post), signal: AbortSignal.timeout(limitMilliseconds) })
      .then(async (response) => {
        const body = new Uint8Array(await response.arrayBuffer());
        Object.assign(entry, { status: response.status, body });
      })
      .catch(() => (entry.status = FAILED));
    fetches.set(++lastHandle, entry);
    return lastHandle;
  },

  /** @param {number} handle */
  fetch_status: (handle) => fetches.get(handle)?.status,

  /** @param {number} handle */
  fetch_body: (handle) => offer(fetches.get(handle)?.body),

  /** @param {number} handle */
  fetch_drop: (handle) => fetches.delete(handle),
});
