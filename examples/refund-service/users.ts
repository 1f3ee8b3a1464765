// Stands in for your own sign-in. Replace it before the service listens on anything but loopback.
export interface User {
  id: string;
  roles: string[];
}

const users = new Map<string, User>([
  ['Bearer customer-1', { id: 'customer-1', roles: [] }],
  ['Bearer customer-2', { id: 'customer-2', roles: [] }],
  ['Bearer support', { id: 'support-1', roles: ['support'] }],
  ['Bearer finance', { id: 'finance-1', roles: ['finance'] }],
]);

export function authenticate(authorization = ''): User | undefined {
  return users.get(authorization);
}
