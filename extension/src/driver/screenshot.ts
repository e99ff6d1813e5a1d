// Screenshots. Secrets are painted over in the picture, so the page itself is never changed.
import type { Box } from '@dsh-bridge/page/src/act/geometry.ts';
import { MAX_IMAGE_SIDE, type Picture, type ScreenshotOperation, type ScreenshotOutcome } from '@dsh-bridge/protocol';
import type { Call } from './call.ts';
import { PICTURE_FORMAT } from './capture.ts';
import { within } from './cdp.ts';
import { failure } from './failure.ts';
import { Frames } from './frames.ts';
import type { View } from './messages.ts';
import type { Session } from './session.ts';
import { DocumentGone, type World } from './worlds.ts';

/** A long page is cut rather than shrunk further, since its text could not be read. */
const MIN_SCALE = 0.4;
const COVER_MARGIN = 2;
const FRAME_ANSWER_MS = 1000;

function sizeOf(box: Box): { width: number; height: number } {
  return { width: box.right - box.left, height: box.bottom - box.top };
}

/** What must be hidden, in the world's viewport. A frame that can't be looked into is hidden whole. */
async function coversIn(session: Session, call: Call, world: World): Promise<{ boxes: Box[]; view: View }> {
  const { worlds } = session;
  const { boxes, frames, view } = await worlds.ask(call, world, 'covers');
  const inFrames = frames.map(async ({ handle, box }) => {
    const inner = await new Frames(session, call).enter(world, handle);
    const held = inner && (await within(FRAME_ANSWER_MS, coversIn(session, call, inner)));
    if (!held) return [box];
    return held.boxes.length === 0 ? [] : worlds.ask(call, world, 'liftBoxes', handle, held.boxes);
  });
  return { boxes: boxes.concat(...(await Promise.all(inFrames))), view };
}

async function boxOfTarget(
  session: Session,
  call: Call,
  main: World,
  { target }: ScreenshotOperation,
): Promise<Box | undefined> {
  if (!target) return undefined;
  const world = (await new Frames(session, call).holding(main, target)) ?? main;
  let boxes = [await session.worlds.ask(call, world, 'reveal', target)];
  for (let { parent } = world; parent; parent = parent.world.parent) {
    await session.worlds.ask(call, parent.world, 'reveal', { ref: parent.handle });
    boxes = await session.worlds.ask(call, parent.world, 'liftBoxes', parent.handle, boxes);
  }
  return boxes[0];
}

/** Cuts `area` out of a picture of `shown`, scales it, and paints over the covers. */
async function retouch(data: string, shown: Box, area: Box, scale: number, covers: Box[]): Promise<Picture> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  const width = Math.max(1, Math.round(sizeOf(area).width * scale));
  const height = Math.max(1, Math.round(sizeOf(area).height * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.setTransform(scale, 0, 0, scale, -area.left * scale, -area.top * scale);
  pen.drawImage(image, shown.left, shown.top, sizeOf(shown).width, sizeOf(shown).height);
  image.close();
  pen.fillStyle = '#444';
  for (const box of covers) {
    const size = sizeOf(box);
    pen.fillRect(
      box.left - COVER_MARGIN,
      box.top - COVER_MARGIN,
      size.width + 2 * COVER_MARGIN,
      size.height + 2 * COVER_MARGIN,
    );
  }
  const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: PICTURE_FORMAT.quality / 100 });
  const url = await new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
  return { mediaType: 'image/jpeg', data: url.slice(url.indexOf(',') + 1), width, height };
}

/** A capture that a navigation overtakes is never answered. */
async function unlessGone<T>({ cdp }: Session, call: Call, world: World, capture: Promise<T>): Promise<T> {
  let isOver = false;
  const gone = cdp.until(() => isOver || world.gone, call.timeLeft);
  try {
    const result = await Promise.race([capture, gone]);
    if (typeof result === 'boolean') throw new DocumentGone();
    return result;
  } finally {
    isOver = true;
    cdp.notify();
  }
}

/** A capture beyond the viewport leaves the page without scrollbars until its size next changes. */
async function bringScrollbarsBack(session: Session, { width, height }: View): Promise<void> {
  const { viewport } = session;
  await session.cdp.send('Emulation.setDeviceMetricsOverride', {
    width,
    height: height + 1,
    deviceScaleFactor: 0,
    mobile: false,
  });
  await (viewport ? session.resize(viewport) : session.cdp.send('Emulation.clearDeviceMetricsOverride'));
}

export function screenshot(session: Session, call: Call, operation: ScreenshotOperation): Promise<ScreenshotOutcome> {
  return session.read(call, (main) => shoot(session, call, main, operation));
}

async function shoot(
  session: Session,
  call: Call,
  main: World,
  operation: ScreenshotOperation,
): Promise<ScreenshotOutcome> {
  const { cdp } = session;
  const target = await boxOfTarget(session, call, main, operation);
  const early = target || operation.fullPage ? undefined : cdp.send('Page.captureScreenshot', PICTURE_FORMAT);
  early?.catch(() => {});
  const { boxes, view } = await coversIn(session, call, main);
  const viewport = { left: 0, top: 0, right: view.width, bottom: view.height };
  const [left, top] = [-view.scroll.x, -view.scroll.y];
  const page = { left, top, right: left + view.document.width, bottom: top + view.document.height };
  const wanted = target ?? (operation.fullPage ? page : viewport);
  const reach = MAX_IMAGE_SIDE / MIN_SCALE;
  const area = early
    ? viewport
    : {
        ...wanted,
        right: Math.min(wanted.right, wanted.left + reach),
        bottom: Math.min(wanted.bottom, wanted.top + reach),
      };
  const { width, height } = sizeOf(area);
  if (width < 1 || height < 1) throw failure('element_not_visible', 'The target has no size.');
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(width, height));
  const isInView = area.left > -1 && area.top > -1 && area.right < view.width + 1 && area.bottom < view.height + 1;

  let capture = early;
  if (!capture && isInView) capture = cdp.send('Page.captureScreenshot', PICTURE_FORMAT);
  if (!capture) {
    const zoom = (await cdp.send('Page.getLayoutMetrics')).cssVisualViewport.zoom ?? 1;
    const place = {
      x: (area.left - left) * zoom,
      y: (area.top - top) * zoom,
      width: width * zoom,
      height: height * zoom,
    };
    const clip = { ...place, scale: scale / view.pixelRatio };
    capture = cdp.send('Page.captureScreenshot', { ...PICTURE_FORMAT, clip, captureBeyondViewport: true });
  }
  const { data } = await unlessGone(session, call, main, capture);
  // A field may have moved or appeared while the picture was taken, and the page may have left.
  const covers = [...boxes, ...(await coversIn(session, call, main)).boxes].filter(
    (box) => box.right > area.left && box.left < area.right && box.bottom > area.top && box.top < area.bottom,
  );
  if (!isInView) await bringScrollbarsBack(session, view);
  const isExact = covers.length === 0 && (!isInView || (area === viewport && scale === 1 && view.pixelRatio === 1));
  const picture: Picture = isExact
    ? { mediaType: 'image/jpeg', data, width: Math.round(width * scale), height: Math.round(height * scale) }
    : await retouch(data, isInView ? viewport : area, area, scale, covers);
  const notes = [
    area.bottom < wanted.bottom &&
      `Only the top ${Math.round(height)} of ${Math.round(sizeOf(wanted).height)} px; scroll for the rest.`,
    area.right < wanted.right && `Only the left ${Math.round(width)} of ${Math.round(sizeOf(wanted).width)} px.`,
    covers.length > 0 && 'Grey boxes hide secret fields and frames that may not be read.',
  ].filter(Boolean);
  return { kind: 'screenshot', picture: notes.length > 0 ? { ...picture, note: notes.join(' ') } : picture };
}
