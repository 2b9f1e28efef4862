// The log and the chat follow their newest line, unless the reader has scrolled up from it.

const NEAR_THE_END = 8;

for (const list of document.querySelectorAll(".side .scroll")) {
  let lastEnd = 0;
  const follow = () => {
    const end = list.scrollHeight - list.clientHeight;
    if (list.scrollTop >= Math.min(lastEnd, end) - NEAR_THE_END) list.scrollTop = end;
    lastEnd = end;
  };
  new MutationObserver(follow).observe(list, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  new ResizeObserver(follow).observe(list);
}
