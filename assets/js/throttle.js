/** `action` at once, then at most once every `delay` milliseconds, ending with the last call. */
export function throttled(action, delay = 300) {
  let [timer, again] = [null, false];
  return function run() {
    again = timer !== null;
    if (again) return;
    action();
    timer = setTimeout(() => {
      timer = null;
      if (again) run();
    }, delay);
  };
}
