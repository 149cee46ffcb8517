// The address bar, and the Back button.
//
// While the game has something to close, one extra entry lies on top of the history. Back then
// pops that entry, and does not leave the site.

const BACK_CATCHER = "closable";
/** A page that is still out of date after a reload does not try again within this time. */
const RELOAD_PAUSE_MILLISECONDS = 30_000;

let shownLink = location.href;
let catchesBack = false;
let isGoingBack = false;
/** A change to the history would call the reload off. */
let isReloading = false;

function settleHistory() {
  if (isGoingBack || isReloading) {
    return;
  }
  if (location.href !== shownLink) {
    history.replaceState(history.state, "", shownLink);
  }
  const hasCatcher = history.state === BACK_CATCHER;
  if (catchesBack && !hasCatcher) {
    history.pushState(BACK_CATCHER, "");
  } else if (hasCatcher && !catchesBack) {
    isGoingBack = true;
    history.back();
  }
}

// After a reload, nothing tells what lies under that entry, so going back could leave the site.
history.replaceState(null, "");

addEventListener("popstate", () => {
  const wasPressed = !isGoingBack && catchesBack && history.state !== BACK_CATCHER;
  isGoingBack = false;
  if (wasPressed) {
    report("back");
    runFrame();
  }
  settleHistory();
});

lend({
  address_read: () => offer(shownLink),

  /**
   * @param {number} pointer
   * @param {number} length
   */
  address_show(pointer, length) {
    const link = new URL(textAt(pointer, length));
    if (link.href === shownLink) {
      return;
    }
    if (link.origin === location.origin) {
      shownLink = link.href;
      settleHistory();
    } else {
      location.assign(link);
    }
  },

  /** @param {number} on */
  back_catch(on) {
    catchesBack = Boolean(on);
    settleHistory();
  },

  reload_page() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const hasJustTried = visit?.type === "reload" && performance.now() < RELOAD_PAUSE_MILLISECONDS;
    if (!hasJustTried && !isReloading) {
      isReloading = true;
      notice.hidden = false;
      location.reload();
    }
  },
});
