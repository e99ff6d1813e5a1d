// How the debugger is asked for pictures of a page.
export const PICTURE_FORMAT = { format: 'jpeg', quality: 70, optimizeForSpeed: true } as const;

/** With focus emulated, a hidden tab still draws only a frame or two a second, unless something is capturing it. */
export const TINY_SCREENCAST = { format: 'jpeg', quality: 1, maxWidth: 16, maxHeight: 16, everyNthFrame: 60 } as const;
