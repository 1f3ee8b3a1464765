export { edit } from './edit.js';
export { fileInfo } from './file-info.js';
export { createFind, find } from './find.js';
export { createGrep, grep } from './grep.js';
export { asOwnChanges } from './journal.js';
export { defaultFileLimits, type FileLimits, fileLimitsSchema } from './limits.js';
export { createLs, ls } from './ls.js';
export { createRead, read } from './read.js';
export { write } from './write.js';
