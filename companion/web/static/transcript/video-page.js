// The page of `bgref transcribe --page`.

import { h } from "../vendor.js";
import { openLonePage } from "./lone-page.js";
import { VideoFlow } from "./video.js";

await openLonePage("/api/upload", () => h(VideoFlow, { isAlone: true }), "video.gone");
