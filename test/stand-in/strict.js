// Names that promises, serialisers and test runners look for on any object.
const PROBES = /^(then|toJSON|asymmetricMatch|nodeType|tagName|hasAttribute|_isMockFunction|\$\$typeof|@@.*|__.*)$/;

/** Makes reading an unknown member an error. Adding members and testing with `in` still work. */
export function strict(name, target) {
  return new Proxy(target, {
    get(object, key) {
      if (key in object || typeof key === "symbol" || PROBES.test(key)) return object[key];
      throw new Error(`${name}.${key} is not an API that the stand-in knows`);
    },
  });
}
