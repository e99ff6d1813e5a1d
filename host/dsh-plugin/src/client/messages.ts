const en = {
  currentTab: 'Current tab',
  currentDevPage: 'Current dev page',
  tabs: 'Browser tabs',
  devPages: 'Dev pages',
  purpose: 'Let DSH see and operate this page, for this prompt only',
  openPanel: 'To attach a tab, click the dsh-bridge icon in the browser’s toolbar and use DSH in the side panel.',
  noTab: 'This tab can’t be attached. Switch to an http(s) page other than DSH.',
  noDevPage: 'This page is not connected to dsh-bridge. Check that its dev server runs, and reload it.',
  busy: 'The composer is busy. Try again.',
  notSent: '“{title}” was not attached, so nothing was sent. {reason}',
  pageGone: 'It has closed or moved to another site. Remove it, and attach it again.',
  noConversation: 'Remove it, and attach it again.',
};

const zh: typeof en = {
  currentTab: '当前标签页',
  currentDevPage: '当前开发页',
  tabs: '浏览器标签页',
  devPages: '开发页面',
  purpose: '允许 DSH 查看并操作此页面，仅对这一条提示词有效',
  openPanel: '要附加标签页，请点击浏览器工具栏中的 dsh-bridge 图标，在侧边栏里使用 DSH。',
  noTab: '无法附加此标签页。请切换到 DSH 以外的 http(s) 页面。',
  noDevPage: '此页面未连接到 dsh-bridge。请确认开发服务器正在运行，然后刷新页面。',
  busy: '输入框正忙，请重试。',
  notSent: '未能附加“{title}”，提示词没有发送。{reason}',
  pageGone: '它已关闭或跳转到其他站点。请移除后重新附加。',
  noConversation: '请移除后重新附加。',
};

export const NAMESPACE = 'dsh-bridge';
export const DICTIONARIES = { en, zh };

export type Translate = (key: keyof typeof en, values?: Record<string, string>) => string;
