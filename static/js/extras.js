// The script of Home and the settings.

import { startSharing } from "./share.js";
import { startSpeech } from "./speech.js";
import { offerZone } from "./zone.js";

startSpeech();
startSharing();
offerZone();
