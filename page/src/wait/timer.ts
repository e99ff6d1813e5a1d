// Chrome runs a hidden tab's timers once a second, and after a while once a minute. A worker's it leaves alone.
const nativeStart = setTimeout.bind(globalThis);
const nativeStop = clearTimeout.bind(globalThis);
const ALARM_CLOCK = 'onmessage = ({ data: [id, ms] }) => setTimeout(() => postMessage(id), ms)';

const alarms = new Map<number, () => void>();
/** Null where the page's policy allows no worker. */
let alarmClock: Worker | null | undefined;

function startAlarmClock(): Worker | null {
  try {
    const worker = new Worker(URL.createObjectURL(new Blob([ALARM_CLOCK], { type: 'text/javascript' })));
    worker.onmessage = ({ data }: MessageEvent<number>) => alarms.get(data)?.();
    return worker;
  } catch {
    return null;
  }
}

/** A timer that is on time in a hidden tab too. Gives the function that cancels it. */
export function startTimer(run: () => void, ms: number): () => void {
  const cancel = (): void => {
    nativeStop(id);
    alarms.delete(id);
  };
  const ring = (): void => {
    cancel();
    run();
  };
  const id = nativeStart(ring, ms) as unknown as number;
  if (document.hidden) {
    if (alarmClock === undefined) alarmClock = startAlarmClock();
    alarms.set(id, ring);
    alarmClock?.postMessage([id, ms]);
  }
  return cancel;
}
