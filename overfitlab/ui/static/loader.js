// Streamlit sends a component's code with every run, so this stub is all that it is given.
export default function (component) {
  const loaded = import(new URL(component.data.module, location).href);
  loaded.then((module) => module.render(component));
  return () => loaded.then((module) => module.unmount?.(component));
}
