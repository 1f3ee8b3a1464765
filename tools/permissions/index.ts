export { type PermissionOptions, type PermissionPolicy, permissions } from './permissions.js';
