// The script of the pages that have no board: Home, packs, the settings, worksheets and uploads.

import { byId } from "./page.js";
import { startSharing } from "./share.js";
import { startSpeech } from "./speech.js";
import { startUploading } from "./upload.js";
import { offerZone } from "./zone.js";

startSpeech();
startSharing();
startUploading();
offerZone();

const printButton = byId("print");
printButton?.removeAttribute("hidden");
printButton?.addEventListener("click", () => window.print());
