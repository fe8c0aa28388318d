// What wrangler resolves: a compiled module, and Go's loader by its alias in wrangler.json.

declare module '*.wasm' {
  const module: WebAssembly.Module;
  export default module;
}
declare module 'wasm_exec';
