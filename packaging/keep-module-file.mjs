/** electron-builder drops each package's `examples` folder, but that of three.js holds the loaders of mesh files. */
export default (path) => /[/\\]three[/\\]examples$/.test(path);
