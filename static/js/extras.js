// The script of the pages that have no board: Home, packs, the settings and worksheets.

import { byId } from "./page.js";
import { startSharing } from "./share.js";
import { startSpeech } from "./speech.js";
import { offerZone } from "./zone.js";

startSpeech();
startSharing();
offerZone();

const printButton = byId("print");
printButton?.removeAttribute("hidden");
printButton?.addEventListener("click", () => window.print());
