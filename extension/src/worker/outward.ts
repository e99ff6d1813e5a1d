// What the worker keeps in step with its state: the toolbar icon, and the alarm that wakes it.
import type { PanelState } from '../state.ts';

/** With a grant, a stopped worker must be back before a waiting call gives up. Chrome allows this when unpacked. */
const BUSY_ALARM_S = 3;
const IDLE_ALARM_S = 20;

let shownBadge: string | undefined;
let alarmSeconds: number | undefined;

export function showBadge({ grants, questions }: PanelState): void {
  const shared = new Set(grants.map(({ tabId }) => tabId)).size;
  const text = questions.length > 0 ? '?' : shared > 0 ? String(shared) : '';
  if (text === shownBadge) return;
  shownBadge = text;
  const title = text === '?' ? 'badgeQuestion' : text ? 'badgeShared' : 'badgeIdle';
  void chrome.action.setBadgeText({ text });
  void chrome.action.setBadgeBackgroundColor({ color: text === '?' ? '#b45309' : '#15803d' });
  void chrome.action.setBadgeTextColor({ color: '#ffffff' });
  void chrome.action.setTitle({ title: chrome.i18n.getMessage(title, text) });
}

export function setAlarm({ connection, grants }: PanelState): void {
  const seconds = grants.length > 0 ? BUSY_ALARM_S : connection.status === 'unpaired' ? 0 : IDLE_ALARM_S;
  if (seconds === alarmSeconds) return;
  alarmSeconds = seconds;
  void (seconds > 0 ? chrome.alarms.create({ periodInMinutes: seconds / 60 }) : chrome.alarms.clearAll());
}
