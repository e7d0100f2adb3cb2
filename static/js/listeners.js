// Listeners and timers are all set through this file, so that every exception is caught and the
// script can be switched off.

/** @type {(() => void)[]} */
const cleanUps = [];
let exceptionHandler = () => {};

/** @param {() => void} handler */
export function onException(handler) {
  exceptionHandler = handler;
}

/**
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} action
 * @returns {(...values: Arguments) => void}
 */
export function guarded(action) {
  return (...values) => {
    try {
      action(...values);
    } catch (error) {
      console.error(error);
      exceptionHandler();
    }
  };
}

/**
 * @template {keyof (WindowEventMap & DocumentEventMap)} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: (WindowEventMap & DocumentEventMap)[Type]) => void} handler
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, type, handler, options) {
  const listener = /** @type {EventListener} */ (guarded(handler));
  target.addEventListener(type, listener, options);
  cleanUps.push(() => target.removeEventListener(type, listener, options));
}

/**
 * @param {number} ms
 * @param {() => void} action
 */
export function repeatEvery(ms, action) {
  const timer = setInterval(guarded(action), ms);
  cleanUps.push(() => clearInterval(timer));
}

/**
 * @param {number} ms
 * @param {() => void} action
 */
export function runAfter(ms, action) {
  return setTimeout(guarded(action), ms);
}

export function stopListening() {
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
}
