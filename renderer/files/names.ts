// Paths come from the service's system, or from inside a file, so either slash may part them.

export const fileNameOf = (path: string): string => path.replace(/^.*[\\/]/, '');

export const folderOf = (path: string): string => path.replace(/[\\/]?[^\\/]*$/, '');
