// A service worker, because phones show notifications only through one. It caches nothing.

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const tabs = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(
    tabs.then((all) => (all.find((tab) => tab.url === event.notification.data) ?? all[0])?.focus()),
  );
});
