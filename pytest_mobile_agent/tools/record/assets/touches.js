"use strict";
// Tells gestures apart. Points are shares of the picture's width and height.

const SLOP_PX = 8;
const HOLD_MS = 500;
const WHEEL_PAUSE_MS = 250;

function watchTouches(picture, onGesture) {
  let down = null, lastWheel = -Infinity;
  const share = (value) => Math.min(Math.max(value, 0), 1);

  function pointOf(event) {
    const box = picture.getBoundingClientRect();
    return { x: share((event.clientX - box.left) / box.width), y: share((event.clientY - box.top) / box.height) };
  }

  picture.oncontextmenu = (event) => event.preventDefault();
  picture.onpointerdown = (event) => {
    down = { event, movedAt: null };
    picture.setPointerCapture(event.pointerId);
  };
  picture.onpointermove = (event) => {
    if (down && Math.hypot(event.clientX - down.event.clientX, event.clientY - down.event.clientY) > SLOP_PX) {
      down.movedAt ??= event.timeStamp;
    }
  };
  picture.onpointercancel = () => (down = null);
  picture.onpointerup = (event) => {
    if (!down) return;
    const { event: first, movedAt } = down, end = pointOf(event);
    const held = (movedAt ?? event.timeStamp) - first.timeStamp >= HOLD_MS;
    down = null;
    if (movedAt !== null) onGesture({ kind: held ? "drag" : "swipe", ...pointOf(first), x2: end.x, y2: end.y });
    else onGesture({ kind: held || first.button === 2 ? "long_press" : first.shiftKey ? "double_tap" : "tap", ...pointOf(first) });
  };
  // One turn of the wheel is many events, and one scroll.
  picture.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { deltaX, deltaY, timeStamp } = event, isNew = timeStamp - lastWheel > WHEEL_PAUSE_MS;
    lastWheel = timeStamp;
    const finger = Math.abs(deltaX) > Math.abs(deltaY) ? (deltaX > 0 ? "left" : "right") : deltaY > 0 ? "up" : "down";
    if (isNew) onGesture({ kind: "scroll", finger, ...pointOf(event) });
  }, { passive: false });
}
