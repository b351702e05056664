// A signal that ends a fetch after this long. AbortSignal.timeout would need iOS 16.
export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
