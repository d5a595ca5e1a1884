// What `npm run vendor` bundles into the page's `vendor.js`.

export { h, render } from "preact";
export { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { createParser } from "eventsource-parser";
