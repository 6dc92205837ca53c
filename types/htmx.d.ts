// The part of htmx that the site's scripts use. Its script comes with django-htmx, which ships no types.

declare global {
  const htmx: {
    ajax(
      method: string,
      url: string,
      context: {
        source: Element;
        values: Record<string, string> | FormData;
        handler(source: Element, response: { xhr: XMLHttpRequest }): void;
      },
    ): Promise<void>;
    swap(
      target: Element,
      content: string,
      spec: { swapStyle: string; ignoreTitle: boolean },
      options: { contextElement: Element },
    ): void;
    defineExtension(
      name: string,
      extension: { handleSwap(style: string, target: Element, fragment: DocumentFragment): boolean },
    ): void;
  };
}

export {};
