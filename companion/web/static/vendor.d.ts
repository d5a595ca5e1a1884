// The types of vendor.js. `h` checks an element's attributes against its tag.

import type { ComponentChildren, FunctionComponent, JSX, VNode } from "preact";

type Extras = { key?: unknown; [name: `data-${string}`]: unknown };

export function h<Tag extends keyof JSX.IntrinsicElements>(
  tag: Tag,
  attributes?: JSX.IntrinsicElements[Tag] & Extras,
  ...children: ComponentChildren[]
): VNode;
export function h<Props>(component: FunctionComponent<Props>, props: NoInfer<Props> & { key?: unknown }): VNode;

export { render } from "preact";
export { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { createParser } from "eventsource-parser";
