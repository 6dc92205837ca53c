/** The site's one HTTP client. It sends through htmx, and leaves it to the caller what an answer means. */

const TIMEOUT_MS = 15_000;

export class Answer {
  #xhr;

  /** @param {XMLHttpRequest} xhr */
  constructor(xhr) {
    this.#xhr = xhr;
    this.status = xhr.status;
    this.text = xhr.responseText;
    this.ok = xhr.status >= 200 && xhr.status < 300;
    /** The login has changed since this page was drawn. */
    this.asksForReload = this.header("HX-Refresh") === "true";
    /** Why the server refused, in words fit to show; or "". */
    this.reason = this.header("Content-Type")?.startsWith("text/plain") ? this.text : "";
  }

  /** @param {string} name */
  header(name) {
    return this.#xhr.getResponseHeader(name);
  }

  /** @param {string} selector @returns {HTMLElement | null} */
  find(selector) {
    const template = document.createElement("template");
    template.innerHTML = this.text;
    return template.content.querySelector(selector);
  }
}

/**
 * Always resolves. No handler runs before it does, so none that throws can leave it waiting.
 * @param {"GET" | "POST"} method
 * @param {string} url
 * @param {Record<string, string> | FormData} [values]
 * @param {number} [timeout] In milliseconds.
 * @returns {Promise<Answer | null>} Null after a network error or a timeout.
 */
export async function request(method, url, values = {}, timeout = TIMEOUT_MS) {
  // htmx runs one request at a time for each element, so each request gets its own.
  const source = document.body.appendChild(document.createElement("template"));
  source.setAttribute("hx-request", JSON.stringify({ timeout }));
  const answer = await new Promise((resolve) => {
    htmx
      .ajax(method, url, { source, values, handler: (_, { xhr }) => resolve(new Answer(xhr)) })
      .finally(() => resolve(null))
      .catch(() => {});
  }).catch(reportError);
  source.remove();
  return answer ?? null;
}
