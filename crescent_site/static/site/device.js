// @ts-check
// Runs before first paint: tells the styles that scripts work, and the server where the day begins.
// It also keeps a double click from sending a form twice.
{
  // What the board needs last arrived in Firefox 128 (@property), Safari 17 (popovers) and Chrome 120 (sqrt).
  const isRecent =
    "registerProperty" in CSS &&
    "showPopover" in HTMLElement.prototype &&
    CSS.supports("width", "calc(1px * sqrt(2))");

  /** Makes the page work as it does with JavaScript off, on a board that needs no recent CSS. */
  const usePlainForms = () => {
    const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
    document.head.insertAdjacentHTML(
      "beforeend",
      `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
      <link rel="stylesheet" href="${new URL("css/plain.css", src)}">`,
    );
    addEventListener("DOMContentLoaded", () => {
      for (const link of document.querySelectorAll("link")) {
        if (/\/(play\/css\/|table\/css\/(?!cards|marks)|tables\/traditional)/.test(link.href)) link.remove();
      }
      for (const each of document.querySelectorAll("noscript")) each.outerHTML = `${each.textContent}`;
      // Popovers and dialogs may be missing too. Menus then lie open, and a dialog opens in the page.
      for (const each of document.querySelectorAll("[popover]")) each.removeAttribute("popover");
      for (const button of document.querySelectorAll("[popovertarget]")) {
        const dialog = document.querySelector(`dialog#${button.getAttribute("popovertarget")}`);
        if (!dialog) continue;
        button.addEventListener("click", () => dialog.toggleAttribute("open") && dialog.scrollIntoView());
      }
    });
  };

  if (isRecent) document.documentElement.classList.add("js");
  else usePlainForms();

  // A second click would cancel the first one's answer, cookies and all. The wait ends, in case that one was stopped.
  const sentAt = new Map();
  addEventListener("pageshow", () => sentAt.clear());
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < 5000) event.preventDefault();
    else sentAt.set(form, event.timeStamp);
  });

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const cookie = `time_zone=${zone}`;
  const isStored = () => document.cookie.split("; ").includes(cookie);

  /** @param {string} timeZone */
  const today = (timeZone) => new Date().toLocaleDateString("en", { timeZone });

  /** A page that depends on the date names the zone it was drawn for. */
  const reloadIfDrawnForAnotherDay = () => {
    const drawnFor = document.querySelector("meta[name=time-zone]")?.getAttribute("content");
    if (drawnFor && today(drawnFor) !== today(zone)) location.reload();
  };

  if (zone && !isStored()) {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${cookie}; Path=/; Max-Age=34560000; SameSite=Lax${secure}`;
    // With cookies blocked, a reload would never end.
    if (isStored()) addEventListener("DOMContentLoaded", reloadIfDrawnForAnotherDay);
  }
}
