// Every test, in one process, so that they share a browser.

import "./playing.js";
import "./files.js";
import "./links.js";
import "./trouble.js";
