// Streamlit sends a component's code with every run, so this stub is all that it is given.
export default function (component) {
  const [address, data] = component.data;
  const loaded = import(new URL(address, location).href);
  const parent = Object.assign(component.parentElement, { latest: data }); // Imports can end out of order.
  loaded.then((module) => parent.latest === data && module.render({ ...component, data }));
  return () => loaded.then((module) => module.unmount?.(component));
}
