// The script sends the page's own forms by fetch and patches the page in place. It knows no game's
// rules, and the forms work without it.
//
// build.rs joins the files of this folder into one scope, with this one last. So a top-level name
// must be unique in the folder, and no other file may do anything as it loads.

import { startClock } from "./clock.js";
import { rememberPage } from "./copy.js";
import { enhance } from "./enhance.js";
import { startForms } from "./forms.js";
import { startGestures } from "./gestures.js";
import { leadFocusIntoBoard, startGrid } from "./grid.js";
import { startKeys } from "./keys.js";
import { guarded, onException } from "./listeners.js";
import { startPresence } from "./presence.js";
import { startQueue, stepAside } from "./queue.js";
import { startRecall } from "./recall.js";
import { startSharing } from "./share.js";
import { startSpeech } from "./speech.js";

const NEEDED_FEATURES = [
  "AbortController",
  "DOMParser",
  "FormData",
  "PointerEvent",
  "SubmitEvent",
  "URLSearchParams",
  "fetch",
];

function start() {
  rememberPage(document);
  startSpeech();
  startClock();
  startPresence();
  startQueue();
  startGrid();
  startKeys();
  startGestures();
  startSharing();
  startRecall();
  enhance();
  leadFocusIntoBoard();
  startForms();
}

// A page from the back/forward cache shows the game as it was when the player left.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

if (NEEDED_FEATURES.every((name) => typeof Reflect.get(window, name) === "function")) {
  onException(stepAside);
  guarded(start)();
}
