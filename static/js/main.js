// The script sends the page's own forms by fetch and patches the page in place. It knows no game's
// rules, and the forms work without it.
//
// build.rs joins this file and all that it imports into one scope, with this one last. So a
// top-level name must be unique in the folder, and no other file may do anything as it loads.

import { startClock } from "./clock.js";
import { rememberPage } from "./copy.js";
import { enhance } from "./enhance.js";
import { startForms } from "./forms.js";
import { startGestures } from "./gestures.js";
import { leadFocusIntoBoard, startGrid } from "./grid.js";
import { startKeys } from "./keys.js";
import { launch } from "./launch.js";
import { keepUnsent } from "./leaving.js";
import { startMap } from "./map.js";
import { startPresence } from "./presence.js";
import { startQueue, stepAside } from "./queue.js";
import { startRecall } from "./recall.js";
import { startSharing } from "./share.js";
import { startDroppingSlips } from "./slips.js";
import { startSpeech } from "./speech.js";

function start() {
  rememberPage(document);
  startSpeech();
  startClock();
  startPresence();
  startQueue();
  startGrid();
  startKeys();
  startDroppingSlips();
  startGestures();
  startMap();
  keepUnsent("#command, [name=mark]");
  startSharing();
  startRecall();
  enhance();
  leadFocusIntoBoard();
  startForms();
}

launch(start, stepAside);
