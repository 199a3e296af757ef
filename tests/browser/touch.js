// Real touches, which the browser may turn into a scroll.
import { openPage, PHONE, settled } from "./support.js";

export const openPhone = (t, options) =>
  openPage(t, { viewport: PHONE, hasTouch: true, isMobile: true, ...options });

/** Puts a finger down, moves it by some pixels, lets it rest so that the page does not glide on, and lifts it. */
export async function swipe(page, [x, y], [right, down]) {
  const session = await page.context().newCDPSession(page);
  const send = (type, share) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x: x + share * right, y: y + share * down }],
    });
  await send("touchStart", 0);
  for (let step = 1; step <= 8; step++) await send("touchMove", step / 8);
  await settled(page);
  await send("touchMove", 1.001);
  await send("touchEnd");
  await session.detach();
  await settled(page);
}

/** A place on an element, by shares of its width and height, once it is in the middle of the screen. */
export async function spotOn(locator, across = 0.5, down = 0.5) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await settled(locator.page());
  const { x, y, width, height } = await locator.boundingBox();
  return [x + across * width, y + down * height];
}

export const scrollOf = (page) => page.evaluate(() => scrollY);

/** Whether an element is on the screen, with nothing over its middle or its top and bottom edges. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, (top + bottom) / 2, bottom - 2].every((y) =>
      element.contains(element.getRootNode().elementFromPoint(left + width / 2, y)),
    );
  });
