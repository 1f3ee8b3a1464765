import type { OfficeHours } from 'countersign';

/** When production may change. */
export const maintenanceWindow: OfficeHours = {
  timeZone: 'Europe/Berlin',
  days: ['tue', 'thu'],
  opens: '22:00',
  closes: '02:00',
};
